"""Arguments as the values of a request: settings, ratings, matrices and extractions."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._cells import as_mapping, cell, name, unsupported
from ._columns import column, is_lazy
from ._engine import Wire
from ._result import Result
from ._tables import table


def setting(value: Any) -> Any:
    """Encode an argument that is not data: a number, a name, a list of names, a schema."""
    if value is None or isinstance(value, str | int):
        return value
    if (members := as_mapping(value)) is not None:
        return {name(key): setting(member) for key, member in members.items()}
    if isinstance(value, set | frozenset):  # the order of names and levels matters
        return unsupported("set")
    is_scalar = isinstance(value, float | bytes) or getattr(value, "ndim", None) == 0
    if not is_scalar and isinstance(value, Iterable):
        return [cell(member) for member in value]
    return {"shape": "na"} if (scalar := cell(value)) is None else scalar


def column_names(value: Any, data: Any) -> Any:
    """Encode an argument that names columns. A number is a name only where `data` has it as one."""
    keys = data.keys() if isinstance(data, pd.DataFrame | Mapping) else ()
    encoded = setting(value)
    if any(isinstance(key, int) and key not in keys for key in _listed(encoded)):
        return unsupported("column number")
    if isinstance(encoded, list):
        return [name(key) if isinstance(key, int) else key for key in encoded]
    return name(encoded) if isinstance(encoded, int) else encoded


def ratings(data: Any) -> Wire | None:
    """Encode an argument that takes ratings."""
    if isinstance(data, Result):
        return data._whole()
    if is_lazy(data):
        return ratings_request(data, {})
    if isinstance(data, pd.DataFrame) and len(data) == data.shape[1]:  # it may be a count table
        return with_row_names(table(data), data)
    return None if data is None else table(data)


def ratings_request(data: Any, request: Wire) -> Wire:
    """Add `data` to the other arguments of hr_ratings()."""
    if is_lazy(data):
        from ._lazy import reduce

        return reduce(data, request)
    if request["layout"] == "table" and request["item"] is None:
        return {**request, "data": _count_table(data)}
    named = [n for role in ("item", "coder", "label", "count") for n in _listed(request[role])]
    encoded = table(data, named, rest=request["layout"] != "long" and request["coder"] is None)
    return {**request, "data": encoded if request["item"] else with_row_names(encoded, data)}


def with_row_names(encoded: Wire | None, data: Any) -> Wire | None:
    """Add a DataFrame's index to its encoded table, for results that name items."""
    if encoded and isinstance(data, pd.DataFrame):
        return {**encoded, "rows": column(data.index)}
    return encoded


def matrix(data: Any) -> Wire:
    """Encode a two-way table whose rows have names in a DataFrame's index, or have none."""
    if isinstance(data, pd.DataFrame):
        titles = {"row_title": data.index.name, "column_title": data.columns.name}
        sides: Wire = {key: name(title) for key, title in titles.items() if title is not None}
        sides.update(rows=column(data.index), columns=column(data.columns))
        cells = data.to_numpy()
    else:
        cells = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data, object)
        if cells.ndim != 2:
            return unsupported(f"{type(data).__name__} that is not a matrix")
        sides = {"columns": [str(position + 1) for position in range(cells.shape[1])]}
    return {"shape": "matrix", **sides, "values": column(cells.ravel())}


def extraction(data: Any, by: Any) -> Wire:
    """Encode a table, or a table together with its `fields` and `answers`."""
    if is_lazy(data):
        from ._lazy import collect

        return collect(data)
    members = as_mapping(data)
    if members is None and not hasattr(type(data), "columns"):
        members = {k: getattr(data, k) for k in ("table", "fields", "answers") if hasattr(data, k)}
    if members and "table" in members:
        rows = extraction(members["table"], by)
        if rows.get("shape") == "table":  # else one of the columns is named "table"
            facts = {key: setting(members[key]) for key in ("fields", "answers") if key in members}
            return {"table": rows, **facts}
    return table(data, _listed(by))


def _count_table(data: Any) -> Wire:
    """Encode two raters' counts. The row names are a DataFrame's index, or its first column."""
    if isinstance(data, pd.DataFrame):
        numbered = data.index.name is None and pd.api.types.is_integer_dtype(data.index)
        has_header = len(data.columns) > 0 and isinstance(data.columns[0], str)
        return table(data) if numbered and has_header else matrix(data)
    if isinstance(data, np.ndarray | list | tuple) and len(data) and as_mapping(data[0]) is None:
        return matrix(data)
    return table(data)


def _listed(names: Any) -> list[Any]:
    return names if isinstance(names, list) else [names]
