"""Answers in one form, and the check that they agree."""

import math
from collections.abc import Iterator
from typing import Any

# By statistic: its estimate, then its lower and upper limits where there are any.
Answer = dict[str, list[float]]

# The members of each operation's result that hold its answer.
MEMBERS = {
    "extract_agreement": ["table"],
    "diagnose": ["alpha", "coders"],
    "sample_size": ["n", "estimate"],
}
COUNTS = ("n", "percent_agreement", "not_reported_x", "not_reported_y", "unknown")
_TOLERANCE = 1e-8


def members(operation: str) -> list[str]:
    return MEMBERS.get(operation, ["stats"])


def of_result(operation: str, result: dict[str, Any]) -> Answer:
    if operation == "sample_size":
        return {"n": [result["n"]], "kappa": [result["estimate"]]}
    if operation == "diagnose":
        rows = _rows(result["coders"])
        without = {f"without {row['coder']}": [row["alpha_without"]] for row in rows}
        return {"alpha": [result["alpha"]], **without}
    answer = {}
    if operation == "extract_agreement":
        for row in _rows(result["table"]):
            part = f"{row['field']} {row['part']}"
            answer[part] = _with_limits(row, "alpha")
            answer |= {f"{part} {count}": [row[count]] for count in COUNTS}
        return answer
    for row in _rows(result["stats"]):
        name = "alpha" if row["statistic"].endswith("alpha") else row["statistic"]
        answer[name] = _with_limits(row, "difference" if operation == "compare" else "estimate")
    return answer


def _rows(table: Any) -> list[dict[str, Any]]:
    if isinstance(table, list):
        return table
    return [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]


def _with_limits(row: dict[str, Any], estimate: str) -> list[float]:
    return [math.nan if row[key] is None else row[key] for key in (estimate, "lower", "upper")]


def differences(ours: Answer, theirs: Answer, resamples: int) -> Iterator[str]:
    """Check all that `theirs` gives. `resamples` is 0 unless it drew its own."""
    if not theirs:
        yield "no answer"
    for name, values in theirs.items():
        if name not in ours:
            yield f"no {name} to compare"
            continue
        allowed = [_TOLERANCE] * 3
        if resamples and len(values) == 3:
            if values[1] == values[2]:  # hragree gives no interval of zero width
                values = [values[0], math.nan, math.nan]
            # About seven standard errors of a 2.5% quantile of that many draws.
            width = max(upper - lower for _, lower, upper in (values, ours[name]))
            allowed[1:] = [5 * width / math.sqrt(resamples)] * 2
        if not all(map(_is_close, ours[name], values, allowed)):
            yield f"{name} is {values}, against {ours[name]}"


def _is_close(a: float, b: float, allowed: float) -> bool:
    return abs(a - b) <= allowed or (math.isnan(a) and math.isnan(b))
