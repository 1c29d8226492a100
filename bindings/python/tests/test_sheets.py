"""The example sheets give one answer, whichever library reads them."""

import csv
import json

import pandas as pd
import polars as pl
import pytest
from support import REPO, plain

from hragree import gr_extract_agreement

SHEETS = REPO / "examples/sheets"
KEY = ["paper", "study", "effect"]
RENAMED = {"Sample Size": "sample_size"}

pytestmark = pytest.mark.filterwarnings("ignore::hragree.HragreeWarning")


def with_csv(path, separator, skip):
    with path.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = list(csv.reader(file, delimiter=separator))[skip:]
    return [{RENAMED.get(k, k): v for k, v in zip(header, row, strict=True)} for row in rows]


def with_pandas(path, separator, skip):
    sheet = pd.read_csv(path, sep=separator, skiprows=skip, dtype=str, keep_default_na=False)
    return sheet.rename(columns=RENAMED)


def with_polars(path, separator, skip):
    sheet = pl.read_csv(path, separator=separator, skip_rows=skip, infer_schema=False)
    return sheet.rename(RENAMED, strict=False)


def compare(read, fields):
    first, second = read(SHEETS / "first.csv", ",", 0), read(SHEETS / "second.csv", ";", 2)
    return gr_extract_agreement(first, second, fields, by=KEY, B=100)


@pytest.mark.parametrize("read", [with_pandas, with_polars])
@pytest.mark.parametrize("fields", [json.loads((SHEETS / "schema.json").read_text()), None])
def test_the_reader_changes_nothing(read, fields):
    result = compare(read, fields)
    assert plain(result) == plain(compare(with_csv, fields))
    assert (result.n, len(result.unmatched["x"]), result.table.field.nunique()) == (40, 160, 7)
