"""The members of a result as Python values."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd


def decode(value: Any) -> Any:
    """Tables and matrices become DataFrames, columns lists, and a missing number NaN."""
    if isinstance(value, list):
        return [decode(member) for member in value]
    if not isinstance(value, dict):
        return value
    match value.get("shape"):
        case "na":
            return math.nan
        case "column":
            return _texts(value) if value["type"] == "utf8" else _cells(value).tolist()
        case "table":
            return pd.DataFrame({name: _cells(c) for name, c in value["columns"].items()})
        case "matrix":
            rows = pd.Index(decode(value["rows"]), name=value.get("row_title") or None)
            columns = pd.Index(decode(value["columns"]), name=value.get("column_title") or None)
            cells = _cells(value["values"]).reshape(len(rows), len(columns))
            return pd.DataFrame(cells, index=rows, columns=columns, copy=True)
    return {name: decode(member) for name, member in value.items()}


def _texts(column: dict[str, Any]) -> list[str | None]:
    data, offsets = bytes(column["buffer"]), memoryview(column["offsets"]).cast("q")
    return [data[start:end].decode() or None for start, end in pairwise(offsets)]


def _cells(column: dict[str, Any]) -> Any:
    kind = column["type"]
    if kind == "utf8":
        # With this dtype a comparison with a gap is a gap, so `x != y` selects no unknown cell.
        return pd.array(_texts(column), dtype="string")
    numbers = np.frombuffer(column["buffer"], f"{kind[0]}{int(kind[1:]) // 8}")
    if "dictionary" in column:
        return _cells(column["dictionary"]).take(numbers, allow_fill=True)
    return numbers.astype(np.int64) if kind[0] == "i" else numbers
