"""Reduce a DuckDB relation, a Spark DataFrame or a Polars LazyFrame to counted patterns.

The frame's own engine counts equal items. Labels are grouped as they are stored and reach
hragree's engine untouched, so that its rules on blanks and spellings still decide.
"""

from typing import Any

import narwhals as nw
import numpy as np
import pandas as pd

from ._columns import is_instance
from ._engine import Wire, call
from ._tables import named_columns

Frame = nw.LazyFrame[Any]
Rows = nw.DataFrame[Any]

# Up to this many items the bootstrap follows their order, so their rows are collected.
_ORDERED_ITEMS = 1000
# A result this short is collected in one pass; a longer one is counted first.
_FEW_ROWS = 100_000
# The most coders, or labels where there are no coders, that become the columns of a pattern.
_MOST_KEYS = 200


def collect(data: Any) -> Wire:
    """Collect a table that has no patterns to count."""
    return _Source(data).table()


def reduce(data: Any, request: Wire) -> Wire:
    """Give a request for ratings that equals `request` on the whole of `data`."""
    source = _Source(data)
    if request.get("repeats") in ("first", "last"):
        call("refuse", {"repeats": request["repeats"]})
    layout = request.get("layout", "wide")
    roles = {role: source.find(request.get(role)) for role in ("item", "coder", "label", "count")}
    named = [column for columns in roles.values() for column in columns]
    item, coder, label, count = roles.values()
    if layout == "long":
        sound = len(item) == len(label) == 1 and len(coder) <= 1
    else:
        sound = layout in ("wide", "counts", "table") and not label
    if not sound or len(item) > 1 or len(count) > 1 or not source.has_each_once(named):
        # The engine words the error, for which it needs no more than the header and a row.
        return {**request, "data": source.table(source.frame.head(1))}

    others = [] if layout == "long" or coder else [c for c in source.names if c not in named]
    source.frame = source.frame.select(*named, *others)
    counted = None
    if layout == "long" and not count:
        counted = _count_long(source, item[0], label[0], coder[0] if coder else None)
    elif layout in ("wide", "counts") and (coder or others):
        counted = _count_rows(source, coder or others, item, count)
    if counted is None:
        counted = {"data": source.table(labels_a_row=1 if layout == "long" else None)}
    return {**request, **counted}


class _Source:
    """A lazy frame under plain column names. Each backend reads some names as patterns or paths."""

    def __init__(self, data: Any) -> None:
        is_polars = is_instance(data, "polars", "LazyFrame")
        given = list(data.collect_schema() if is_polars else data.columns)
        self.names = {f"c{i}": name for i, name in enumerate(given)}
        if is_polars:
            data = data.rename(dict(zip(given, self.names, strict=True)))
        elif is_instance(data, "duckdb", "DuckDBPyRelation"):
            data = data.project(", ".join(f"#{i + 1} AS c{i}" for i in range(len(given))))
        else:
            data = data.toDF(*self.names)
        self.frame: Frame = nw.from_native(data)
        self.schema = self.frame.collect_schema()

    def find(self, names: Any) -> list[str]:
        """Give the plain name of each named column, or "" where not exactly one has the name."""
        names = [] if names is None else names if isinstance(names, list) else [names]
        found = [[c for c, given in self.names.items() if given == name] for name in names]
        return [columns[0] if len(columns) == 1 else "" for columns in found]

    @staticmethod
    def has_each_once(columns: list[str]) -> bool:
        return "" not in columns and len(set(columns)) == len(columns)

    def spare(self, name: str) -> str:
        """Add a column name that the user's own do not clash with."""
        given = name
        while given in self.names.values():
            given += "_"
        self.names[name] = given
        return given

    def key(self, column: str) -> nw.Expr:
        """An id as it is compared: trimmed, and null where it is blank."""
        ids = nw.col(column)
        if self.schema[column] == nw.String:
            return nw.when(ids.str.strip_chars() != "").then(ids.str.strip_chars()).alias(column)
        return ids.fill_nan(None) if self.schema[column].is_float() else ids

    def table(self, frame: Frame | None = None, labels_a_row: int | None = None) -> Wire:
        frame = self.frame if frame is None else frame
        rows = _collect(frame, labels_a_row or len(frame.collect_schema()))
        return self.encode({series.name: series for series in rows.iter_columns()})

    def encode(self, columns: dict[str, Any]) -> Wire:
        def native(column: str, cells: Any) -> Any:
            dtype = self.schema.get(column)
            if isinstance(dtype, nw.Enum) and cells.dtype != nw.Enum:  # Arrow has no such type
                return pd.Categorical(cells.to_list(), dtype.categories)
            return nw.to_native(cells, pass_through=True)

        return named_columns((self.names[c], native(c, cells)) for c, cells in columns.items())


def _collect(frame: Frame, labels_a_row: int) -> Rows:
    rows = frame.head(_FEW_ROWS + 1).collect()
    if len(rows) <= _FEW_ROWS:
        return rows
    length = frame.select(nw.len()).collect().item()
    call("refuse", {"rows": length, "labels": length * labels_a_row})
    return frame.collect()


def _patterns(items: Frame, columns: list[str]) -> Rows:
    """Count equal rows, and number them in an order that no backend's threads can change."""
    rows = _collect(items.group_by(columns).agg(items=nw.len().cast(nw.Int64)), len(columns))
    sortable = [c for c in columns if rows.schema[c].is_numeric() or rows.schema[c] == nw.String]
    rows = rows.sort("items", *sortable, descending=True).with_row_index("pattern")
    number = (nw.col("pattern") + 1).cast(nw.String)
    return rows.with_columns(pattern=nw.concat_str(nw.lit("pattern "), number))


def _count_rows(
    source: _Source, columns: list[str], item: list[str], count: list[str]
) -> Wire | None:
    """Count the layouts that have a row per item."""
    if count and not source.schema[count[0]].is_integer():
        return None
    rows = _patterns(source.frame, columns + count)
    if rows["items"].sum() <= _ORDERED_ITEMS:
        return None
    if item:
        _refuse_repeats(source, item)
    if count:
        rows = rows.with_columns(nw.col("items") * nw.col(count[0]).cast(nw.Int64))
    roles = {"item": source.spare("pattern")}
    columns = [*columns, "pattern"]
    if count or rows["items"].max() > 1:  # else the engine looks for a forgotten `count`
        roles["count"] = source.spare("items")
        columns.append("items")
    return {**roles, "data": source.encode({column: rows[column] for column in columns})}


def _count_long(source: _Source, item: str, label: str, coder: str | None) -> Wire | None:
    """Turn each item into one row, count equal rows, and turn those back into long data.

    A row holds how often each key occurs. The keys are the coders, each with its label beside it,
    or else the labels.
    """
    key = coder or label
    if source.schema[label].is_nested() or source.schema[key].is_nested():
        return None
    frame = source.frame.with_columns(source.key(c) for c in (item, coder) if c)
    keys = frame.select(key).unique().head(_MOST_KEYS + 1).collect()[key]
    if not 0 < len(keys) <= _MOST_KEYS:
        return None
    keys = keys[np.argsort([str(value) for value in keys.to_list()]).tolist()]

    cells = {}
    for j, value in enumerate(keys.to_list()):
        if value is None or value != value:
            is_key = nw.col(key).is_null() if value is None else nw.col(key).is_nan()
        else:
            is_key = nw.col(key) == nw.lit(value)
        cells[f"times{j}"] = nw.when(is_key).then(nw.lit(1, nw.Int8))
        if coder:
            cells[f"label{j}"] = nw.when(is_key).then(nw.col(label))
    totals = [nw.col(c).count() if c.startswith("times") else nw.col(c).max() for c in cells]
    items = frame.select(item, **cells).group_by(item).agg(totals, size=nw.len())
    rows = _patterns(items.with_columns(blank=nw.col(item).is_null()), [*cells, "size", "blank"])
    times = np.column_stack([rows[f"times{j}"].to_numpy() for j in range(len(keys))])
    # A key of an unusual type may not equal itself after its way through Python.
    every_row_has_its_key = np.array_equal(times.sum(axis=1), rows["size"].to_numpy())
    if rows["items"].sum() <= _ORDERED_ITEMS or not every_row_has_its_key:
        return None

    if coder and times.max() > 1:
        _refuse_repeats(source, [item, coder])
    pattern, position = np.nonzero(times)
    ids = rows.select(nw.when(~nw.col("blank")).then(nw.col("pattern")))["pattern"]
    columns: dict[str, Any] = {item: ids[pattern], key: keys[position]}
    columns["items"] = rows["items"][pattern]
    roles = {"item_count": source.spare("items")}
    if coder:
        labels = nw.concat(rows.select(label=f"label{j}") for j in range(len(keys)))
        columns[label] = labels["label"][position * len(rows) + pattern]
    else:
        columns["times"], roles["count"] = times[pattern, position], source.spare("times")
    del source.schema[item]  # its cells are now the patterns' names
    return {**roles, "data": source.encode(columns)}


def _refuse_repeats(source: _Source, columns: list[str]) -> None:
    """Raise the engine's error if an item, or an item and a coder, occurs twice."""
    ids = source.frame.select(source.key(column) for column in columns).drop_nulls()
    repeated = ids.group_by(columns).agg(rows=nw.len()).filter(nw.col("rows") > 1)
    if number := repeated.select(nw.len()).collect().item():
        first = repeated.select(columns).sort(columns).head(1).collect().row(0)
        call("refuse", {"repeated": [str(part) for part in first], "others": number - 1})
