"""Every way to hold a table gives the same result."""

import dataclasses
from collections import namedtuple
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support import noisy_labels, plain

from hragree import (
    HragreeError,
    HragreeWarning,
    gr_extract_agreement,
    gr_field,
    gr_fields,
    gr_protocol,
    hr_agreement,
    hr_coefficients,
    hr_diagnose,
    hr_ratings,
)
from hragree._tables import table

CODES = noisy_labels(50, 3)
FRAME = pd.DataFrame(CODES, columns=["a", "b", "c"])
Row = namedtuple("Row", "a b c")
Record = dataclasses.make_dataclass("Record", "abc")

FORMS = {
    "row-major": lambda: CODES,
    "column-major": lambda: np.asfortranarray(CODES),
    "view": lambda: np.repeat(CODES, 2, axis=1)[:, ::2],
    "floats": lambda: CODES.astype(np.float32),
    "text": lambda: CODES.astype(str),
    "objects": lambda: CODES.astype(object),
    "structured": lambda: FRAME.to_records(index=False),
    "lists": CODES.tolist,
    "arrays": lambda: list(CODES),
    "zip": lambda: zip(*CODES.T, strict=True),
    "dicts": lambda: FRAME.to_dict("records"),
    "named tuples": lambda: [Row(*row) for row in CODES],
    "dataclasses": lambda: [Record(*row) for row in CODES],
    "pandas": lambda: FRAME,
    "numbered columns": lambda: pd.DataFrame(CODES),
    "nested columns": lambda: pd.concat({"label": FRAME}, axis=1),
    "one name twice": lambda: FRAME.set_axis(["a", "a", "c"], axis=1),
    "odd names": lambda: FRAME.set_axis(["shape", "layout", "data"], axis=1),
    "Polars": lambda: pl.DataFrame(CODES),
    "Arrow": lambda: pytest.importorskip("pyarrow").table(FRAME),
}


@pytest.mark.parametrize("form", FORMS)
def test_storage_changes_no_result(form):
    expected = plain(hr_agreement(coders=FRAME.to_dict("list"), B=50))
    assert plain(hr_agreement(FORMS[form](), B=50)) == expected
    assert expected["n_coders"] == 3


def test_a_row_major_matrix_is_not_copied():
    assert all(np.shares_memory(c["buffer"], CODES) for c in table(CODES)["columns"].values())


def test_unnamed_columns_count_from_one():
    assert set(hr_diagnose(CODES).coders.coder) == {"1", "2", "3"}


def test_a_number_names_a_column_only_where_it_is_its_name():
    assert set(hr_diagnose(hr_ratings(pd.DataFrame(CODES), coder=[1, 2])).coders.coder) == {
        "1",
        "2",
    }
    with pytest.raises(HragreeError, match="`coder`"):
        hr_ratings(CODES, coder=[1, 2])


def test_a_key_that_a_row_lacks_is_a_gap():
    assert hr_agreement([{"a": 1}, {"b": 1, "a": 2}, {"a": 2, "b": 2}], B=0).dropped == 1


@pytest.mark.parametrize("rows", [[[1, 2], [1, 2, 3]], [[1, 2], "ab"], [{"a": 1, "b": 1}, None]])
def test_uneven_rows_are_refused(rows):
    with pytest.raises(HragreeError, match="`coders`.*rows"):
        hr_agreement(coders=rows)


def test_an_index_names_the_items():
    frame = pd.DataFrame({"a": [1, 1, 2], "b": [1, 2, 2]}, pd.Index(["p", "q", "r"], name="paper"))
    assert hr_diagnose(frame).items.item[0] == "q"
    assert hr_diagnose(hr_ratings(frame, item="paper")).items.item[0] == "q"


@pytest.mark.parametrize("labels", [["no", "yes", "maybe"], [0, 1, 2], [False, True, True]])
def test_count_tables(labels):
    x, y = np.array(labels)[CODES[:, :2].T]
    expected = hr_agreement(x, y, B=0)
    crosstab = pd.crosstab(x, y)
    unnamed = crosstab.rename_axis(index=None, columns=None)
    for counts in (crosstab, unnamed, unnamed.iloc[::-1], crosstab.reset_index()):
        result = hr_agreement(hr_ratings(counts, "table"), B=0)
        assert result.kappa == pytest.approx(expected.kappa)
        assert set(result.categories) == set(expected.categories)
    for counts in (crosstab.to_numpy(), crosstab.to_numpy().tolist()):
        assert hr_agreement(hr_ratings(counts, "table"), B=0).kappa == pytest.approx(expected.kappa)


def test_margins_are_refused():
    with pytest.raises(HragreeError, match="totals"):
        hr_ratings(pd.crosstab(FRAME.a, FRAME.b, margins=True), "table")


def test_weights_are_matched_by_name():
    weights = pd.DataFrame(1 - abs(np.subtract.outer(range(3), range(3))) / 2).iloc[[2, 0, 1]]
    expected = hr_coefficients(FRAME, "linear").stats.estimate
    np.testing.assert_allclose(hr_coefficients(FRAME, weights).stats.estimate, expected)


MODEL = [
    {"document": "a", "n": 120, "shape": "round", "trace": {"tokens": 3}},
    {"document": "b", "n": "85 patients", "shape": None},
    {"document": "c", "n": None, "shape": "flat"},
]
PERSON = pd.DataFrame({"document": list("abc"), "n": [120, 85, 7], "shape": ["round", "", "oval"]})
FIELDS = gr_fields(n=gr_field("Sample size", "integer"), shape="Shape of the lesion")


@pytest.mark.parametrize(
    "fields", [FIELDS, gr_protocol("Review", fields=FIELDS, owner=object()), PERSON.columns[1:]]
)
def test_model_output_against_an_indexed_sheet(fields):
    result = gr_extract_agreement(MODEL, PERSON.set_index("document"), fields, {"shape": "nominal"})
    assert result.pairs.x.tolist() == ["120", "85", "not reported", "round", "not reported", "flat"]
    assert result.table.percent_agreement.tolist() == pytest.approx([2 / 3, 1, 2 / 3])


@pytest.mark.parametrize("form", [dict, SimpleNamespace])
def test_an_extraction_brings_its_schema_and_unknown_cells(form):
    answers = {"c": {"notes": {"unknown": ["n"]}, "reply": object()}}
    with pytest.warns(HragreeWarning, match="1 cell"):
        result = gr_extract_agreement(form(table=MODEL, fields=FIELDS, answers=answers), PERSON)
    pairs = result.pairs
    assert pairs.x_state[2] == "unknown"
    assert pairs[pairs.x != pairs.y].field.tolist() == ["shape"]


def test_a_column_may_be_named_table():
    sheet = {"document": ["a", "b"], "table": ["one", "two"], "fields": ["p", "q"]}
    assert gr_extract_agreement(sheet, sheet).table.field.tolist() == ["table", "fields"]


def test_a_schema_is_checked_when_it_is_made():
    with pytest.raises(HragreeError, match="values"):
        gr_field("Design", "enum")
    with pytest.raises(HragreeError, match="float"):
        gr_fields(dose={"description": "Dose", "type": "float"})
