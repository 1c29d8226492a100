"""The public operations. Each encodes its arguments and calls the engine."""

import math
import warnings
from collections.abc import Hashable, Iterable, Mapping
from functools import partial
from typing import Any, Literal

from . import _encode as encode
from ._columns import paired
from ._decode import decode
from ._engine import HragreeWarning, Wire, call
from ._result import Result
from ._snapshot import snapshot

Level = Literal["nominal", "ordinal", "interval", "ratio"]
Names = str | Iterable[str]


def hr_agreement(
    x: Any = None,
    y: Any = None,
    coders: Any = None,
    level: Level = "nominal",
    positive: Any = None,
    B: int = 2000,
    conf: float = 0.95,
    seed: int = 1,
) -> Result:
    """Measure agreement between two raters, or among any number of coders.

    Two raters' nominal labels give Cohen's kappa, AC1, PABAK and their companions. A table of
    coders, or any other level, gives Krippendorff's alpha.

    Args:
        x, y: Two raters' labels, paired by position. Without `y`, `x` is read as `coders`.
        coders: A table with a row per item and a column per coder, or `hr_ratings()`.
        level: The level of measurement.
        positive: The label that counts as positive. Adds sensitivity, specificity, PPV and NPV,
            with `y` as the reference.
        B: Bootstrap resamples; 0 for none.
        conf: The confidence level of every interval.
        seed: The bootstrap's seed. Python's and NumPy's random states are not touched.

    Returns:
        Members `type`, `level`, `n`, `dropped`, `categories`, `table`, `stats`, `po`, `kappa`,
        `alpha`, `paradox_flag`, `positive`, `notes`, `conf` and `bootstrap`.
    """
    data = {"x": encode.ratings(x)} if y is None else _raters(x=x, y=y)
    data["coders"] = encode.ratings(coders)
    return _run("agreement", data, level=level, positive=positive, B=B, conf=conf, seed=seed)


def gr_extract_agreement(
    x: Any,
    y: Any,
    fields: Names | Mapping[str, Any] | None = None,
    levels: Level | Mapping[str, Level] | None = None,
    by: Names | None = "document",
    B: int = 2000,
    conf: float = 0.95,
    seed: int = 1,
) -> Result:
    """Compare two tables extracted from the same documents, field by field.

    Args:
        x, y: Data frames, dicts of columns or lists of dicts, or extractions: dicts with
            `table`, `fields` and `answers`.
        fields: Column names, `gr_fields()` or `gr_protocol()`. By default an extraction's own
            schema, or else the columns that both tables have.
        levels: One level of measurement, or a dict of them by field. By default numbers are
            interval and the rest nominal.
        by: The column or columns that identify a row. None pairs rows by position.
        B, conf, seed: As in `hr_agreement()`.

    Returns:
        Members `table` (agreement and alpha by field), `pairs` (every compared cell),
        `unmatched`, `unreadable`, `notes`, `conf` and `bootstrap`.
    """
    by = encode.setting(by)
    data = {"x": encode.extraction(x, by), "y": encode.extraction(y, by), "by": by}
    request = snapshot(_request(data, fields=fields, levels=levels, B=B, conf=conf, seed=seed))
    summary = _warned(call("extract_agreement", request | {"pairs": False}), stacklevel=3)
    return Result(summary, partial(call, "extract_agreement", request | {"B": 0}))


def hr_ratings(
    data: Any,
    layout: Literal["wide", "long", "table", "counts"] = "wide",
    item: Hashable | None = None,
    coder: Hashable | Iterable[Hashable] | None = None,
    label: Hashable | None = None,
    count: Hashable | None = None,
    categories: Iterable[Any] | None = None,
    sep: str | None = None,
    repeats: Literal["error", "first", "last"] = "error",
) -> Result:
    """Read ratings in any layout, for use wherever a table of coders is accepted.

    Args:
        data: A table, or a DuckDB relation, Spark DataFrame or Polars LazyFrame.
        layout: "wide" has a row per item and a column per coder; "long" a row per label; "table"
            is two raters' count table; "counts" has a row per item and a column per category.
        item: The column of item ids.
        coder: In the long layout the column of coder ids; in the wide layout the coders' columns.
        label: In the long layout the column of labels.
        count: A column of frequencies.
        categories: Every label of the scale, in order.
        sep: Splits each label into a set of labels.
        repeats: What to do where an item and a coder occur together twice.
    """
    names = {"item": item, "coder": coder, "label": label, "count": count}
    request = {key: encode.column_names(value, data) for key, value in names.items()}
    request |= encode.setting({"layout": layout, "sep": sep, "repeats": repeats})
    request["categories"] = encode.setting(categories)
    return _run("ratings", encode.ratings_request(data, request))


def hr_coefficients(
    ratings: Any, weights: Any = "identity", conf: float = 0.95, population: float = math.inf
) -> Result:
    """Give the kappas, Gwet's AC and alpha side by side, with standard errors, in `stats`.

    Args:
        ratings: A table of coders, `hr_ratings()`, or a result of `gr_extract_agreement()`.
        weights: "identity", "linear", "quadratic", "ordinal", "radical", "ratio", "circular",
            "bipolar", "jaccard", "masi", or a DataFrame with the labels as index and columns.
        conf: The confidence level.
        population: The number of items that the rated ones were drawn from.
    """
    named = weights is None or isinstance(weights, str)
    data = {
        "ratings": encode.ratings(ratings),
        "weights": weights if named else encode.matrix(weights),
    }
    return _run("coefficients", data, conf=conf, population=population)


def hr_icc(ratings: Any, conf: float = 0.95) -> Result:
    """Give the six intraclass correlations and Kendall's W of numeric ratings, in `stats`.

    Two raters also get Lin's concordance and the Bland-Altman bias and limits. Items that lack a
    rating are left out.
    """
    return _run("icc", {"ratings": encode.ratings(ratings)}, conf=conf)


def hr_diagnose(ratings: Any, level: Level = "nominal") -> Result:
    """Show where the disagreement is, worst first.

    Ratings give the tables `coders`, `categories`, `confusions` and `items`. A result of
    `gr_extract_agreement()` gives `cells`, the cells to adjudicate.
    """
    data = {"ratings": encode.with_row_names(encode.ratings(ratings), ratings)}
    return _run("diagnose", data, level=level)


def hr_compare(
    a: Any,
    b: Any,
    reference: Any,
    level: Level = "nominal",
    positive: Any = None,
    B: int = 2000,
    conf: float = 0.95,
    seed: int = 1,
) -> Result:
    """Tell whether rater `a` or rater `b` agrees better with `reference`.

    `stats` holds each one's values, their difference and its paired bootstrap interval, over the
    items that all three labelled. The other arguments are as in `hr_agreement()`.
    """
    data = _raters(a=a, b=b, reference=reference)
    return _run("compare", data, level=level, positive=positive, B=B, conf=conf, seed=seed)


def hr_sample_size(
    ratings: Any, width: float, level: Level = "nominal", conf: float = 0.95
) -> Result:
    """From pilot ratings, give `n`: the items needed for a kappa or alpha interval this wide."""
    return _run(
        "sample_size", {"ratings": encode.ratings(ratings)}, width=width, level=level, conf=conf
    )


def _raters(**labels: Any) -> Wire:
    return dict(zip(labels, paired(list(labels.values())), strict=True))


def _request(data: Wire, **settings: Any) -> Wire:
    return data | {key: encode.setting(value) for key, value in settings.items()}


def _warned(result: Wire, stacklevel: int) -> Wire:
    for message in decode(result["warnings"]):
        warnings.warn(message, HragreeWarning, stacklevel=stacklevel)
    return result


def _run(operation: str, data: Wire, **settings: Any) -> Result:
    return Result(_warned(call(operation, _request(data, **settings)), stacklevel=4))
