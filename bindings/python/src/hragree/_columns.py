"""Sequences of labels as columns, in the memory that they already have where that is possible."""

import sys
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ._cells import cell, unsupported
from ._engine import Wire, utf8

Array = NDArray[Any]
Objects = list[Any] | tuple[Any, ...] | Array

_SAMPLE = 1000  # cells looked at to tell whether a column repeats its objects
_NUMBER_TYPES = {int: "i8", np.int64: "i8", float: "f8", np.float64: "f8", bool: "?"}
_LAZY_FRAMES = (
    ("duckdb", "DuckDBPyRelation"),
    ("polars", "LazyFrame"),
    ("pyspark.sql", "DataFrame"),
    ("pyspark.sql.connect.dataframe", "DataFrame"),
)


def is_instance(value: object, module: str, *classes: str) -> bool:
    """isinstance() for an optional library, without importing it."""
    loaded = sys.modules.get(module)
    return loaded is not None and any(isinstance(value, getattr(loaded, c)) for c in classes)


def is_lazy(value: object) -> bool:
    """Tell a frame that another engine has yet to compute."""
    return any(is_instance(value, module, name) for module, name in _LAZY_FRAMES)


def column(values: Any) -> Wire:
    """Encode one rater's labels, or one column of a table."""
    if isinstance(values, np.ndarray):
        return _from_numpy(values)
    if isinstance(values, list | tuple):
        return _from_objects(values)
    if isinstance(values, pd.MultiIndex):
        return _from_objects([", ".join(str(cell(part)) for part in key) for key in values])
    if isinstance(values, pd.Series | pd.Index):
        return _from_pandas(values.array)
    if isinstance(values, pd.api.extensions.ExtensionArray):
        return _from_pandas(values)
    if is_instance(values, "polars", "Series"):
        return _from_polars(values)
    if is_instance(values, "pyarrow", "Array", "ChunkedArray"):
        return _from_arrow(values)
    if hasattr(type(values), "columns") or isinstance(
        values, str | bytes | Mapping | Set | np.generic
    ):
        return unsupported(type(values).__name__)
    if hasattr(values, "__array__"):
        return _from_numpy(np.asarray(values))
    if isinstance(values, Iterable):
        return _from_objects(list(values))
    return unsupported(type(values).__name__)


def paired(columns: list[Any]) -> list[Wire]:
    """Encode columns that pair by position, with their indexes where those differ."""
    encoded = [column(values) for values in columns]
    indexes = {i: c.index for i, c in enumerate(columns) if isinstance(c, pd.Series)}
    first = next(iter(indexes.values()), None)
    if not all(index.equals(first) for index in indexes.values()):
        for i, index in indexes.items():
            encoded[i]["index"] = column(index)
    return encoded


def _masked(encoded: Wire, gaps: Array) -> Wire:
    if gaps.any():
        encoded["mask"] = np.ascontiguousarray(gaps)
    return encoded


def _coded(codes: Wire, dictionary: Any, *, factor: bool = False) -> Wire:
    return {**codes, "dictionary": column(dictionary), "factor": factor}


def _text(data: bytes | Array, offsets: Array) -> Wire:
    length = len(offsets) - 1
    return {"shape": "column", "type": "utf8", "length": length, "buffer": data, "offsets": offsets}


def _from_numpy(array: Array) -> Wire:
    if array.ndim != 1:
        return unsupported(f"{array.ndim}-dimensional array")
    if isinstance(array, np.ma.MaskedArray):
        gaps = np.ma.getmaskarray(array)
        if array.dtype.kind in "biufU":
            return _masked(_from_numpy(array.data), gaps)
        return _from_objects([None if gap else v for v, gap in zip(array.data, gaps, strict=True)])
    kind = array.dtype.kind
    if kind == "M":
        return _from_pandas(pd.array(array))
    if kind == "m":
        return unsupported(array.dtype.name)
    if kind not in "biufU" or not array.itemsize:
        return _from_objects(array.astype(object, copy=False))
    if kind == "f" and array.itemsize not in (4, 8):
        array = array.astype(np.float32 if array.itemsize < 4 else np.float64)
    stride = array.strides[0]
    if not (array.dtype.isnative and array.flags.aligned and stride >= array.itemsize):
        array = array.astype(array.dtype.newbyteorder("="))
    encoded: Wire = {"shape": "column", "length": len(array), "buffer": array}
    if kind == "U":
        encoded.update(type="utf32", width=array.itemsize // 4, buffer=np.ascontiguousarray(array))
    elif kind == "b":
        encoded.update(type="u8", logical=True)
    else:
        encoded["type"] = f"{kind}{8 * array.itemsize}"
    if not encoded["buffer"].flags.c_contiguous:
        encoded["stride"] = array.strides[0]
    return encoded


def _from_objects(values: Objects) -> Wire:
    length = len(values)
    if length > 2 * _SAMPLE and len(set(map(id, values[:: length // _SAMPLE]))) < _SAMPLE // 4:
        # Group by address, which is quicker than by value and keeps True apart from 1.
        array = _object_array(values)
        codes, addresses = pd.factorize(np.frombuffer(array.tobytes(), np.intp), size_hint=_SAMPLE)
        example = np.empty(len(addresses), np.intp)
        example[codes] = np.arange(length)
        return {**_from_numpy(codes), "dictionary": _from_distinct_objects(array[example])}
    return _from_distinct_objects(values)


def _from_distinct_objects(values: Objects) -> Wire:
    if (encoded := _of_one_type(values)) is not None:
        return encoded
    array = _object_array(values)
    gaps = pd.isna(array)
    if gaps.any():
        filled = array.copy()
        filled[gaps] = array[[gaps.argmin()]]  # any label will do under the mask
        if (encoded := _of_one_type(filled)) is not None:
            return _masked(encoded, gaps)
    return {"shape": "column", "values": [cell(value) for value in array]}


def _of_one_type(values: Objects) -> Wire | None:
    """Pack cells that are all text, all integers, all floats or all booleans."""
    cells = values.tolist() if isinstance(values, np.ndarray) else values
    try:
        return _from_strings(cells)
    except TypeError:
        kinds = set(map(type, cells))
    if len(kinds) == 1 and (kind := _NUMBER_TYPES.get(kinds.pop())):
        with suppress(OverflowError):
            return _from_numpy(np.fromiter(cells, kind, len(cells)))
    return None


def _object_array(values: Objects) -> Array:
    return values if isinstance(values, np.ndarray) else np.fromiter(values, object, len(values))


def _from_strings(strings: list[str] | tuple[str, ...]) -> Wire | None:
    """Pack text in a few passes of C code. Raises TypeError at the first cell that is not text."""
    joined = utf8("\0".join(strings))
    ends = np.flatnonzero(np.frombuffer(joined, np.uint8) == 0)
    if len(ends) != len(strings) - 1:  # no cells, or NUL within one
        return None
    data = joined.translate(None, b"\0")
    return _text(data, np.concatenate(([0], ends - np.arange(len(ends)), [len(data)])))


def _from_pandas(array: Any) -> Wire:
    if isinstance(array, pd.Categorical):
        return _coded({**_from_numpy(array.codes), "missing": -1}, array.categories, factor=True)
    if isinstance(array, pd.arrays.ArrowExtensionArray):
        return _from_arrow(array.__arrow_array__())
    if isinstance(array, pd.arrays.IntegerArray | pd.arrays.FloatingArray | pd.arrays.BooleanArray):
        filled = array.to_numpy(array.dtype.type, na_value=0)
        return _masked(_from_numpy(filled), np.asarray(array.isna()))
    if array.dtype.kind == "M":
        codes, dates = array.factorize()
        return _coded({**_from_numpy(codes), "missing": -1}, list(dates))
    return _from_numpy(np.asarray(array))


def _from_polars(series: Any) -> Wire:
    import polars as pl

    series, dtype = series.alias("cells"), series.dtype  # Polars takes "^a$" for a pattern
    if dtype == pl.Enum:
        return _coded(_from_polars(series.to_physical()), dtype.categories, factor=True)
    if dtype in (pl.String, pl.Categorical) and len(series) > _SAMPLE:  # else a list is quicker
        text = series.cast(pl.String).fill_null("")
        offsets = np.zeros(len(text) + 1, np.int64)
        np.cumsum(text.str.len_bytes().to_numpy(), dtype=np.int64, out=offsets[1:])
        return _text(text.str.join("").cast(pl.Binary).item(), offsets)
    if dtype.is_float() or dtype in (pl.Date, pl.Datetime):
        return _from_numpy(series.to_numpy())
    if dtype == pl.Boolean or (dtype.is_integer() and "128" not in str(dtype)):
        if not series.has_nulls():
            return _from_numpy(series.to_numpy())
        filled = series.fill_null(strategy="zero").to_numpy()
        return _masked(_from_numpy(filled), series.is_null().to_numpy())
    return _from_objects(series.to_list())


def _from_arrow(array: Any) -> Wire:
    import pyarrow as pa

    if array.type == pa.string():
        array = array.cast(pa.large_string())  # so that chunks can be joined past 2 GB
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    kind = array.type
    if pa.types.is_dictionary(kind):
        return _coded(_from_arrow(array.indices), array.dictionary, factor=kind.ordered)
    if kind == pa.large_string() and len(array):
        _, offsets, data = array.buffers()
        offsets = np.frombuffer(offsets, np.int64, len(array) + 1, 8 * array.offset)
        data = np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]]
        encoded = _text(data, offsets - offsets[0] if offsets[0] else offsets)
    elif pa.types.is_integer(kind) or pa.types.is_boolean(kind):
        filled = array.fill_null(pa.scalar(0).cast(kind)) if array.null_count else array
        encoded = _from_numpy(filled.to_numpy(zero_copy_only=False))
    elif pa.types.is_floating(kind) or pa.types.is_date(kind) or pa.types.is_timestamp(kind):
        return _from_numpy(array.to_numpy(zero_copy_only=False))
    else:
        return _from_objects(array.to_pylist())
    if array.null_count:
        bitmap = np.frombuffer(array.buffers()[0], np.uint8)[array.offset // 8 :]
        valid = np.unpackbits(bitmap, count=array.offset % 8 + len(array), bitorder="little")
        return _masked(encoded, valid[array.offset % 8 :] == 0)
    return encoded
