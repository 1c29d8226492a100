"""One row's inputs, written in the form that each interface reads."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from .synthetic import Inputs

PARQUET_REPEATS = 100


class Files:
    """Each property writes its files on first use."""

    def __init__(self, inputs: Inputs, folder: Path) -> None:
        self.inputs, self.folder = inputs, folder

    @cached_property
    def pickle(self) -> str:
        path = self.folder / "inputs.pickle"
        pd.to_pickle(self.inputs, path)
        return str(path)

    @cached_property
    def columns(self) -> dict[str, Any]:
        """A file for each column, named for its R type."""
        paths: dict[str, Any] = {}
        for name, value in self.inputs.items():
            if isinstance(value, pd.Series):
                paths[name] = _write_for_r(value, self.folder / name)
            else:
                paths[name] = {
                    c: _write_for_r(value[c], self.folder / f"{name}-{c}") for c in value
                }
        return paths

    @cached_property
    def json(self) -> dict[str, str]:
        """The JSON text of each input."""
        return {name: _json(value) for name, value in self.inputs.items()}

    @cached_property
    def csv(self) -> list[str]:
        """A file for each table, or one file of the raters' columns."""
        tables = list(self.inputs.values())
        if isinstance(tables[0], pd.Series):
            tables = [pd.DataFrame(self.inputs)]
        paths = [str(self.folder / f"table{i}.csv") for i in range(len(tables))]
        for table, path in zip(tables, paths, strict=True):
            pyarrow.csv.write_csv(pa.Table.from_pandas(table, preserve_index=False), path)
        return paths

    @cached_property
    def parquet(self) -> str:
        """The ratings many times over, which is quicker than drawing that many."""
        path = self.folder / "ratings.parquet"
        table = pa.Table.from_pandas(self.inputs["ratings"].astype("int32"), preserve_index=False)
        with pyarrow.parquet.ParquetWriter(path, table.schema) as writer:
            for _ in range(PARQUET_REPEATS):
                writer.write_table(table)
        return str(path)


def json_object(members: dict[str, str]) -> str:
    """Join members that are JSON text already."""
    return "{" + ",".join(f"{json.dumps(key)}:{text}" for key, text in members.items()) + "}"


def _json(value: Any) -> str:
    if isinstance(value, pd.DataFrame):
        return json_object({name: _json(value[name]) for name in value})
    cells = value.astype("Int64").astype(object) if _is_gappy_integer(value) else value
    return str(cells.to_json(orient="values", double_precision=9))


def _is_gappy_integer(column: pd.Series) -> bool:
    return column.dtype.kind == "f" and bool((column.dropna() % 1 == 0).all())


def _write_for_r(column: pd.Series, stem: Path) -> str:
    if column.dtype.kind == "i" or _is_gappy_integer(column):
        path = stem.with_suffix(".integer")
        column.fillna(np.iinfo(np.int32).min).to_numpy(np.int32).tofile(path)  # R's NA
    elif column.dtype.kind == "f":
        path = stem.with_suffix(".double")
        column.to_numpy().tofile(path)
    else:
        path = stem.with_suffix(".character")
        path.write_text("\n".join(column.fillna("").tolist()) + "\n")
    return str(path)
