"""Measure how well raters agree."""

from ._engine import HragreeError, HragreeWarning, version
from ._operations import (
    gr_extract_agreement,
    hr_agreement,
    hr_coefficients,
    hr_compare,
    hr_diagnose,
    hr_icc,
    hr_ratings,
    hr_sample_size,
)
from ._result import Result, as_json
from ._schema import gr_field, gr_fields, gr_protocol

__all__ = [
    "HragreeError",
    "HragreeWarning",
    "Result",
    "as_json",
    "gr_extract_agreement",
    "gr_field",
    "gr_fields",
    "gr_protocol",
    "hr_agreement",
    "hr_coefficients",
    "hr_compare",
    "hr_diagnose",
    "hr_icc",
    "hr_ratings",
    "hr_sample_size",
]
__version__: str = version()
