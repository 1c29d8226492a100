"""A frame that DuckDB, Spark or Polars reduces gives the result of the same rows in memory."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support import noisy_labels, plain

from hragree import (
    HragreeError,
    gr_extract_agreement,
    hr_agreement,
    hr_coefficients,
    hr_diagnose,
    hr_ratings,
)

duckdb = pytest.importorskip("duckdb")
pytest.importorskip("pyarrow")

ITEMS = 3000
CODES = noisy_labels(ITEMS, 3)
GAPS = np.random.default_rng(1).random(CODES.shape) < 0.1
ODD_NAMES = ["a.b", "the \"b` coder's; --", "^c.*$"]
ROLES = {"layout": "long", "item": "id", "coder": "who", "label": "label"}


def wide(labels, gaps, names=ODD_NAMES):
    """Labels with gaps, which are spelled in each of the given ways in turn."""
    return pl.DataFrame(
        {
            name: [gaps[i % len(gaps)] if GAPS[i, j] else labels[c] for i, c in enumerate(coder)]
            for j, (name, coder) in enumerate(zip(names, CODES.T, strict=False))
        }
    )


def long(frame):
    coders = enumerate(frame.columns)
    rows = [
        pl.DataFrame({"id": range(len(frame)), "who": c, "label": frame[:, j]}) for j, c in coders
    ]
    return pl.concat(rows).sample(fraction=0.95, shuffle=True, seed=1)


WORDS = wide(["yes", " no", "it's"], [None, "", "  "])
NUMBERS = wide([0.5, 1.0, 4.0], [None, np.nan])
BOOLEANS = wide([False, True, True], [None], ["x", "y"])
SETS = wide([["a"], [], ["b", "a"]], [None])
PLAIN = wide([1, 2, 3], [None], "abc")
IDS = pl.Series("id", range(ITEMS))
FREQUENCIES = pl.Series("items", np.arange(ITEMS) % 4)
COUNTS = pl.DataFrame({name: (k == CODES).sum(axis=1) for k, name in enumerate(ODD_NAMES)})
PADDED_IDS = pl.format(
    "{}{}", "id", pl.when(pl.col("who") == "x").then(pl.lit(" ")).otherwise(pl.lit(""))
)
BLANK_ROWS = pl.DataFrame({"id": [None, None, 1, 1], "who": ["a", "a", "", None]})

CASES = {
    "wide words": (WORDS, {}),
    "wide numbers": (NUMBERS, {}),
    "wide sets": (SETS, {}),
    "wide with roles": (
        PLAIN.with_columns(IDS, FREQUENCIES, note=pl.lit("x")),
        {"item": "id", "count": "items", "coder": ["c", "a"], "categories": [3, 2, 1, 0]},
    ),
    "counts": (COUNTS.hstack([IDS]), {"layout": "counts", "item": "id"}),
    "long words": (long(WORDS), ROLES),
    "long numbers": (long(NUMBERS), ROLES),
    "long pair": (long(BOOLEANS).with_columns(id=PADDED_IDS), ROLES),
    "long sets": (long(SETS), ROLES),
    "long split": (long(wide(["a", "a|b", "b|a|c"], [None, ""])), ROLES | {"sep": "|"}),
    "long blank rows": (pl.concat([long(PLAIN), BLANK_ROWS], how="diagonal"), ROLES),
    "anonymous words": (long(WORDS), ROLES | {"coder": None}),
    "anonymous numbers": (long(NUMBERS), ROLES | {"coder": None}),
    "crowd": (long(PLAIN).with_columns(who=pl.int_range(pl.len())), ROLES),
    "few wide": (WORDS.head(60), {}),
    "few long": (long(PLAIN.head(60)), ROLES),
    "table": (pl.DataFrame({"x": ["a", "b"], "a": [40, 9], "b": [6, 45]}), {"layout": "table"}),
}
ON_SPARK = ["wide words", "long pair", "anonymous numbers"]


@pytest.fixture
def lazy(request):
    """Hand a Polars frame to the backend that the test's parameter names."""
    if request.param == "spark":
        spark = request.getfixturevalue("spark")
        return lambda frame: spark.createDataFrame(frame.to_arrow())
    if request.param == "duckdb":
        return lambda frame: duckdb.connect().from_arrow(frame.to_arrow())
    return pl.DataFrame.lazy


QUICK = ["duckdb", "polars"]
quick_backends = pytest.mark.parametrize("lazy", QUICK, indirect=True)


@pytest.mark.parametrize(
    "lazy, case",
    [(backend, case) for backend in QUICK for case in CASES] + [("spark", c) for c in ON_SPARK],
    indirect=["lazy"],
)
def test_equals_the_result_in_memory(lazy, case):
    frame, arguments = CASES[case]
    reduced, whole = hr_ratings(lazy(frame), **arguments), hr_ratings(frame, **arguments)
    result, expected = hr_agreement(reduced, B=100), hr_agreement(whole, B=100)
    assert repr(result) == repr(expected)
    pd.testing.assert_frame_equal(result.stats, expected.stats, rtol=1e-10)
    pd.testing.assert_frame_equal(hr_coefficients(reduced).stats, hr_coefficients(whole).stats)
    if case not in ("long sets", "crowd"):
        assert len(reduced.items) < 300


@quick_backends
def test_goes_straight_to_an_operation(lazy):
    assert plain(hr_agreement(lazy(BOOLEANS))) == plain(hr_agreement(BOOLEANS))
    assert hr_diagnose(lazy(PLAIN)).items.item[0].startswith("pattern ")
    sheet = PLAIN.hstack([IDS])
    expected = gr_extract_agreement(sheet, sheet, by="id", B=0)
    assert plain(gr_extract_agreement(lazy(sheet), sheet, by="id", B=0)) == plain(expected)


def test_an_enum_keeps_its_order():
    scale = ["lo", "mid", "hi"]
    frame = long(wide(scale, [None])).cast({"label": pl.Enum(scale)})
    relation = duckdb.from_arrow(frame.to_arrow()).project(
        "id, who, label::ENUM('lo', 'mid', 'hi') AS label"
    )
    for roles in (ROLES, ROLES | {"coder": None}):
        for data in (frame.lazy(), relation):
            assert hr_agreement(hr_ratings(data, **roles), level="ordinal").categories == scale


@quick_backends
@pytest.mark.parametrize("roles", [ROLES, ROLES | {"coder": None}])
@pytest.mark.parametrize(
    "dtype", [pl.Float32, pl.Decimal(5, 2), pl.UInt64, pl.Date, pl.Datetime("ns"), pl.Categorical]
)
def test_column_types(lazy, roles, dtype):
    frame = long(wide([0, 11, 22], [None], ["1", "2", "3"])).cast({"who": int})
    cells = pl.col("label", "who")
    if dtype in (pl.Float32, pl.Decimal):
        cells = cells / 10
    frame = frame.with_columns((cells.cast(str) if dtype == pl.Categorical else cells).cast(dtype))
    results = [hr_agreement(hr_ratings(data, **roles), B=20) for data in (frame, lazy(frame))]
    assert repr(results[0]) == repr(results[1])


REFUSED = {
    "id left in": (PLAIN.hstack([IDS]), {}, '"id".*looks like an id'),
    "counts left in": (pl.DataFrame({"a": IDS // 50, "b": IDS % 50, "n": 2}), {}, "count the rows"),
    "item twice": (PLAIN.with_columns(id=IDS % 2998), {"item": "id"}, 'item "0"'),
    "no such column": (long(PLAIN), ROLES | {"label": "lable"}, '"lable".*"label"'),
    "no label": (long(PLAIN), ROLES | {"label": None}, "`label`"),
    "no layout": (PLAIN, {"layout": "tall"}, '"tall"'),
    "no rows": (long(PLAIN).head(0), ROLES, "no rows"),
    "no item": (long(PLAIN).with_columns(pl.col("id").replace(5, None)), ROLES, 'nothing in "id"'),
    "negative count": (PLAIN.with_columns(n=FREQUENCIES - 1), {"count": "n"}, "count should be"),
}


@quick_backends
@pytest.mark.parametrize("case", REFUSED)
def test_refuses_what_memory_refuses(lazy, case):
    frame, arguments, message = REFUSED[case]
    for data in (frame, lazy(frame)):
        with pytest.raises(HragreeError, match=message):
            hr_ratings(data, **arguments)


@pytest.mark.parametrize("lazy", [*QUICK, "spark"], indirect=True)
def test_a_repeated_item_and_coder(lazy):
    rows = PLAIN.hstack([IDS]).unpivot(index="id", variable_name="who", value_name="label")
    repeated = lazy(pl.concat([rows, rows.head(3)]))
    with pytest.raises(HragreeError, match='item "0" and the coder "a".* 2 other'):
        hr_ratings(repeated, **ROLES)
    with pytest.raises(HragreeError, match="order"):
        hr_ratings(repeated, **ROLES, repeats="first")


def test_too_much_is_refused_before_it_is_collected():
    rows = duckdb.sql("SELECT range AS id, 1 AS who, [range] AS label FROM range(200000001)")
    with pytest.raises(HragreeError, match="200000001 rows") as raised:
        hr_ratings(rows, **ROLES)
    assert raised.value.code == "too_large"
