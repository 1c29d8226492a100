"""The cases that every interface runs, through the public functions."""

import json
import warnings

import pandas as pd
import pytest
from support import REPO, as_plain, assert_matches, plain

import hragree

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(REPO.glob("testdata/cases/*.json"))
    for case in json.loads(path.read_text("utf-8"))
]
NOT_DATA = ("fields", "levels", "by", "answers", "coder")


def function(operation):
    if operation == "check_schema":
        return lambda fields: hragree.gr_fields(**fields)
    return getattr(hragree, ("gr_" if operation == "extract_agreement" else "hr_") + operation)


def to_python(value, as_column):
    """Turn a value of plain JSON into what a Python user would hold."""
    if isinstance(value, list):
        return as_column(value)
    if not isinstance(value, dict):
        return value
    if value.keys() == {"values", "levels"}:
        return pd.Categorical(value["values"], value["levels"])
    if {"columns", "values"} <= value.keys():
        rows = pd.Index(value.get("rows", value["columns"]), object, name=value.get("row_title"))
        columns = pd.Index(value["columns"], object, name=value.get("column_title"))
        return pd.DataFrame(value["values"], rows, columns)
    if "layout" in value:
        return hragree.hr_ratings(**arguments(value, as_column))
    if isinstance(value.get("table"), dict):
        return arguments(value, as_column)
    return {name: to_python(cells, as_column) for name, cells in value.items()}


def arguments(request, as_column):
    return {key: v if key in NOT_DATA else to_python(v, as_column) for key, v in request.items()}


def series(cells):
    """The nullable dtype that pandas picks, where the cells are of one kind."""
    kinds = {type(cell) for cell in cells} - {type(None), list}
    uniform = len(kinds) == 1 and not any(isinstance(cell, list) for cell in cells)
    return pd.Series(pd.array(cells) if uniform else cells, dtype=None if uniform else object)


@pytest.mark.parametrize("as_column", [list, series])
@pytest.mark.parametrize("case", CASES)
def test_case(case, as_column):
    def run():
        return function(case["operation"])(**arguments(case["request"], as_column))

    if "error" in case:
        with pytest.raises(hragree.HragreeError) as raised:
            run()
        assert all(text in str(raised.value) for text in case["error"]), raised.value
        return
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", hragree.HragreeWarning)
        result = run()
    if case["operation"] == "check_schema":
        assert list(result) == list(case["request"]["fields"])
        return

    members = plain(result)
    assert_matches(members, case.get("expect", {}), case.get("tolerance", 1e-9))
    assert_matches(members, {name: as_plain(getattr(result, name)) for name in members}, 0)
    assert {str(warning.message) for warning in caught} == set(result.warnings)
    assert bool(result.warnings) == bool(case.get("warnings"))
    for kind in ("notes", "warnings"):
        assert all(text in "\n".join(getattr(result, kind)) for text in case.get(kind, []))
    if "report" in case:
        assert repr(result).split("\n") == case["report"]
