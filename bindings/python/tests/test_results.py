"""Results as Python objects."""

import copy
import json
import pickle
import pickletools
import random

import numpy as np
import pandas as pd
import pytest
from support import REPO, as_plain, assert_matches, noisy_labels, plain

import hragree
from hragree import HragreeError, HragreeWarning, hr_agreement, hr_ratings

CODES = noisy_labels(50, 3)


def test_members_are_attributes():
    result = hr_agreement(CODES)
    assert {"alpha", "stats", "plot"} <= set(dir(result))
    assert result.stats is result.stats
    assert not hasattr(result, "alhpa")
    assert hragree.as_json(result) == result.as_json()


def test_digits(capsys):
    result = hr_agreement(CODES)
    result.print(digits=5)
    assert f" {result.alpha:.5f} " in capsys.readouterr().out


def test_a_table_can_be_edited_without_changing_the_result():
    result = hr_agreement(CODES)
    before = repr(result), result.as_json()
    result.stats.loc[0, "estimate"] = result.table.iloc[0, 0] = 7
    assert (repr(result), result.as_json()) == before


def test_ratings_do_not_share_the_callers_memory():
    codes = CODES.copy()
    ratings = hr_ratings(codes)
    codes[:] = 0
    assert hr_agreement(ratings).alpha == hr_agreement(CODES).alpha


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))])
def test_copies_are_whole_and_usable(duplicate):
    result = hr_agreement(duplicate(hr_ratings(CODES)))
    assert plain(duplicate(result)) == plain(hr_agreement(CODES))


def test_a_pickle_names_no_other_package():
    result = hr_agreement(CODES)
    assert isinstance(result.stats, pd.DataFrame)
    operations = pickletools.genops(pickle.dumps(result, 3))
    assert [name for code, name, _ in operations if code.name == "GLOBAL"] == ["hragree Result"]


def test_stored_results_open_whole():
    """The file holds a result of each class from synthetic labels, each beside its JSON."""
    stored = pickle.loads((REPO / "testdata/stored/python-1.pickle").read_bytes())
    assert len(stored) == 10
    for result, text in stored:
        saved = json.loads(text)
        assert repr(result).startswith(f"<{saved['class']}>")
        assert_matches(plain(result), saved, 0)
        assert_matches(saved, {name: as_plain(getattr(result, name)) for name in saved}, 0)
    ratings, sheets = stored[0][0], stored[1][0]
    assert hr_agreement(ratings, level="ordinal").alpha == pytest.approx(stored[3][0].alpha)
    assert hragree.hr_diagnose(sheets).cells.x.tolist() == stored[7][0].cells.x.tolist()


def test_warnings_point_at_the_caller():
    with pytest.warns(HragreeWarning, match='"Yes"') as caught:
        result = hr_agreement(["Yes", "no"], ["yes", "no"])
    assert [(str(w.message), w.filename) for w in caught] == [(result.warnings[0], __file__)]


def test_errors_are_value_errors_that_cross_processes():
    with pytest.raises(ValueError, match="`B`") as raised:
        hr_agreement(CODES, B=2_000_000)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), error.code, str(error)) == (HragreeError, "too_large", str(raised.value))


@pytest.mark.parametrize(
    "name, value",
    [("conf", np.nan), ("conf", "high"), ("B", 1.5), ("level", len), ("positive", [1, 2])],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(HragreeError, match=f"`{name}`"):
        hr_agreement(*CODES.T[:2], **{name: value})


def test_numpy_scalars_are_settings():
    given = {
        "B": np.int64(50),
        "conf": np.float32(0.9),
        "seed": np.array(3),
        "positive": np.int8(1),
    }
    expected = hr_agreement(*CODES.T[:2], B=50, conf=0.9, seed=3, positive=1)
    assert plain(hr_agreement(*CODES.T[:2], **given)) == plain(expected)


def test_random_states_are_left_alone():
    before = pickle.dumps((random.getstate(), np.random.get_state()))
    hr_agreement(CODES)
    assert pickle.dumps((random.getstate(), np.random.get_state())) == before


def test_a_large_result_owns_its_memory():
    sheet = {"document": np.arange(40_000), "n": np.arange(40_000) % 7}
    result = hragree.gr_extract_agreement(sheet, sheet, B=0)
    saved, pairs = pickle.dumps(result), result.pairs
    assert b"numpy" not in saved
    del result
    hragree.gr_extract_agreement(sheet, {**sheet, "n": sheet["n"] + 1}, B=0)
    assert pairs.y.tolist() == pickle.loads(saved).pairs.y.tolist() == list(map(str, sheet["n"]))


def test_pairs_are_those_of_the_tables_as_they_were():
    cells = np.array([[1.0, 5.0], [2.0, 6.0], [3.0, 7.0]])
    x = {"document": ["a", "b", "c"], "n": cells[:, 0], "site": pd.Series(["Oslo", None, "Lima"])}
    y = pd.DataFrame({"document": ["c", "b", "a"], "n": [3, 2, 9], "site": ["lima", "NR", "Rome"]})
    result = hragree.gr_extract_agreement(x, y)
    cells[:] = 0
    x["site"][0] = y.loc[0, "site"] = "changed"
    y.loc[0, "n"] = 0
    assert result.pairs["x"].tolist() == ["1", "2", "3", "oslo", "not reported", "lima"]
    assert result.pairs["y"].tolist() == ["9", "2", "3", "rome", "not reported", "lima"]
    assert result.originals["y"].tolist() == ["9", "Rome"]
