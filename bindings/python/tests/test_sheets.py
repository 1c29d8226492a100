"""The example sheets give one answer, whichever library reads them."""

import csv
import json

import numpy as np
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


@pytest.mark.parametrize("sites", [5, 3000, 10**9])
def test_large_sheets_against_plain_pandas(sites):
    rng, n = np.random.default_rng(sites), 20_000
    codes = rng.integers(sites, size=(2, n))
    codes[1] = np.where(rng.random(n) < 0.7, codes[0], codes[1])
    x, y = (
        pd.DataFrame({"document": [f"d{i}" for i in range(n)], "site": side.astype(str)})
        .assign(site=lambda d: rng.choice(["Site ", "site  ", "x" * 20], n) + d["site"])
        .assign(site=lambda d: d["site"].where(rng.random(n) < 0.9))
        .sample(frac=1, random_state=seed)
        for seed, side in enumerate(codes)
    )
    x, y = x.iloc[3:], y.iloc[:-5]
    both = x.merge(y, on="document")
    a, b = (
        both[name].str.lower().str.replace("  ", " ").fillna("not reported")
        for name in ("site_x", "site_y")
    )
    margins = pd.concat([a, b]).value_counts().to_numpy()
    labels = margins.sum()
    alpha = 1 - (labels - 1) * 2 * (a != b).sum() / (labels**2 - margins @ margins)
    result = gr_extract_agreement(x, y, B=0)
    row = result.table.iloc[0]
    assert (row["n"], row["not_reported_y"]) == (len(both), (b == "not reported").sum())
    assert row["alpha"] == pytest.approx(alpha, abs=1e-12)
    assert result.pairs["document"].tolist() == both["document"].tolist()
    assert result.pairs["y"].tolist() == b.tolist()
    assert len(result.originals) == (a != b).sum()
    assert result.unmatched["y"] == y["document"][~y["document"].isin(x["document"])].tolist()
