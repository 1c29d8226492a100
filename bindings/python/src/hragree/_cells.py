"""Single Python values as JSON values."""

import dataclasses
import datetime
import enum
import math
from collections.abc import Mapping, Set
from decimal import Decimal
from numbers import Real
from pathlib import PurePath
from typing import Any
from uuid import UUID

import numpy as np
import pandas as pd

from ._engine import Wire

_WRITTEN_AS_TEXT = (datetime.date, datetime.time, pd.Interval, pd.Period, PurePath, UUID)


def unsupported(description: str) -> Wire:
    """Stand in for a value with no JSON form. The engine words the error."""
    return {"shape": "unsupported", "type": description}


def cell(value: Any) -> Any:
    """Encode a label or a set of labels. Every spelling of a gap becomes None."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        if math.isfinite(value):
            return value
        return None if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    if value is pd.NA or value is pd.NaT or value is np.ma.masked:
        return None
    if isinstance(value, np.datetime64):
        return cell(pd.Timestamp(value))
    if isinstance(value, np.floating):
        return cell(float(str(value)))  # a float32's 0.1 is 0.1
    if isinstance(value, np.generic | np.ndarray) and value.dtype.kind != "m":
        return cell(value.tolist())
    if isinstance(value, list | tuple):
        return [cell(member) for member in value]
    if isinstance(value, Set):
        return sorted(map(cell, value), key=repr)
    if isinstance(value, bytes):
        return value.decode("utf-8", "surrogateescape")
    if isinstance(value, enum.Enum):
        return cell(value.value)
    if isinstance(value, datetime.datetime):
        if value.tzinfo is not None:
            value = value.astimezone(datetime.timezone.utc).replace(tzinfo=None)
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, _WRITTEN_AS_TEXT):
        return str(value)
    if isinstance(value, Decimal | Real) and not isinstance(value, np.timedelta64):
        number = float(value)
        return int(Decimal(str(value))) if number.is_integer() else cell(number)
    return unsupported(type(value).__name__)


def as_mapping(value: Any) -> Mapping[Any, Any] | None:
    """Give the members of a dict, a named tuple, a dataclass or a Pydantic model."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    if dataclasses.is_dataclass(type(value)):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return dict(value) if hasattr(type(value), "model_dump") else None


def name(key: Any) -> str:
    """Give a column's name as text. The levels of a MultiIndex are joined."""
    if isinstance(key, tuple):
        return " ".join(name(part) for part in key if part != "")
    text = cell(key)
    if isinstance(text, bool):  # a header may hold labels, which the engine spells so
        return str(text).upper()
    return text if isinstance(text, str) else str(key)
