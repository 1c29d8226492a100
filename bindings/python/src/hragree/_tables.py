"""Rows and columns, however they are held, as a table."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ._cells import as_mapping, name, unsupported
from ._columns import column, is_instance, paired
from ._engine import Wire

Pairs = Iterable[tuple[Any, Any]]


class _Name(str):
    """A key that equals no other, so that a column name used twice reaches the engine twice."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def table(data: Any, named: Container[Any] = (), *, rest: bool = True) -> Wire:
    """Encode a table. `named` may hold levels of an index; without `rest` only they are read."""
    pairs: Pairs
    if isinstance(data, pd.DataFrame):
        levels = [
            (key, data.index.get_level_values(level))
            for level, key in enumerate(data.index.names)
            if key is not None and key in named and key not in data.columns
        ]
        pairs = chain(levels, ((key, values.array) for key, values in data.items()))
    elif isinstance(data, Mapping):
        pairs = data.items()
    elif is_instance(data, "polars", "DataFrame"):
        pairs = ((series.name, series) for series in data)
    elif is_instance(data, "pyarrow", "Table", "RecordBatch"):
        pairs = zip(data.column_names, data.columns, strict=True)
    elif isinstance(data, np.ndarray) and data.dtype.names:
        pairs = ((key, data[key]) for key in data.dtype.names)
    elif getattr(data, "ndim", None) == 2 and hasattr(data, "__array__"):
        pairs = enumerate((data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)).T, 1)
    elif isinstance(data, list | tuple | Iterator):
        rows = data if isinstance(data, list) else list(data)
        split = _splitter(rows[0]) if rows else None
        if split is None:
            return column(rows)
        if (columns := split(rows)) is None:
            return unsupported("list whose rows differ in kind or length")
        pairs = columns
    else:
        return column(data)
    # A column that is not read keeps its name, which errors may list.
    return named_columns(
        (key, cells if rest or name(key) in named else None) for key, cells in pairs
    )


def named_columns(pairs: Pairs) -> Wire:
    """Encode a table from pairs of a name and its cells."""
    pairs = list(pairs)
    names = [_Name(name(key)) for key, _ in pairs]
    columns = paired([cells for _, cells in pairs])
    return {"shape": "table", "columns": dict(zip(names, columns, strict=True))}


def _splitter(row: Any) -> Callable[[list[Any]], Pairs | None] | None:
    if as_mapping(row) is not None:
        return _split_records
    return _split_rows if isinstance(row, list | tuple | np.ndarray) else None


def _split_records(rows: list[Any]) -> Pairs | None:
    members = (row if type(row) is dict else as_mapping(row) for row in rows)
    records = [record for record in members if record is not None]
    if len(records) < len(rows):
        return None
    keys = dict.fromkeys(chain.from_iterable(records))
    return ((key, [record.get(key) for record in records]) for key in keys)


def _split_rows(rows: list[Any]) -> Pairs | None:
    are_rows = all(issubclass(kind, list | tuple | np.ndarray) for kind in set(map(type, rows)))
    if not are_rows or len(set(map(len, rows))) > 1:
        return None
    cells, width = list(chain.from_iterable(rows)), len(rows[0])
    return ((position + 1, cells[position::width]) for position in range(width))
