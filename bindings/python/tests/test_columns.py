"""Every way to hold one rater's labels gives the same labels."""

import datetime
import enum
from collections import Counter, deque
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from support import noisy_labels

from hragree import HragreeError, hr_agreement, hr_compare


def arrow(values, kind=None):
    pa = pytest.importorskip("pyarrow")
    return pa.array(values, kind and getattr(pa, kind)())


def chunked(values):
    return pytest.importorskip("pyarrow").chunked_array([arrow(values)[:7], arrow(values)[7:]])


def filled(values, gap):
    return [gap if value is None else value for value in values]


def masked(values, dtype=None):
    present = next(value for value in values if value is not None)
    return np.ma.array(filled(values, present), dtype, mask=[value is None for value in values])


def new_objects(values):
    """Equal cells that are not the same object, as a parser makes them."""
    return [value and (value + " ")[:-1] for value in values]


ANY_LABELS = {
    "list": list,
    "tuple": tuple,
    "deque": deque,
    "iterator": iter,
    "nan": lambda v: filled(v, float("nan")),
    "NA": lambda v: filled(v, pd.NA),
    "NaT": lambda v: filled(v, pd.NaT),
    "blank": lambda v: filled(v, " "),
    "masked cells": lambda v: list(masked(v)),
    "objects": lambda v: np.array(v, object),
    "masked": masked,
    "masked objects": lambda v: masked(v, object),
    "reversed": lambda v: masked(v[::-1])[::-1],
    "strided": lambda v: masked([cell for cell in v for _ in range(3)])[::3],
    "big-endian": lambda v: masked(v, masked(v).dtype.newbyteorder(">")),
    "Series": pd.Series,
    "Index": pd.Index,
    "nullable": pd.array,
    "Categorical": pd.Categorical,
    "sparse": lambda v: pd.arrays.SparseArray(filled(v, np.nan), dtype=object),
    "pandas Arrow": lambda v: pd.Series(pd.arrays.ArrowExtensionArray(chunked(v))),
    "Polars": pl.Series,
    "Arrow": arrow,
    "Arrow slice": lambda v: arrow([*v[:5], *v, *v[:3]])[5:-3],
    "Arrow chunks": chunked,
    "Arrow dictionary": lambda v: arrow(v).dictionary_encode(),
}
WORDS = {
    "new objects": new_objects,
    "U": lambda v: np.array(filled(v, "")),
    "S": lambda v: np.array([cell.encode() for cell in filled(v, "")]),
    "string[python]": lambda v: pd.Series(v, dtype="string[python]"),
    "Polars Categorical": lambda v: pl.Series(v, dtype=pl.Categorical),
    "Polars Enum": lambda v: pl.Series(v, dtype=pl.Enum(sorted(set(v) - {None}))),
    "Arrow large slice": lambda v: arrow(["ab", *v], "large_string")[1:],
    "Arrow view": lambda v: arrow(v, "string_view"),
}
NUMBERS = {
    **{t: lambda v, t=t: np.array(filled(v, np.nan), t) for t in ("f2", "f4", "f8", "longdouble")},
    **{t: lambda v, t=t: masked(v, t) for t in ("i1", "i2", "i4", "u1", "u2", "u4", "u8")},
    "Decimal": lambda v: [Decimal("NaN" if cell is None else cell) for cell in v],
    "mixed": lambda v: [cell and (str, float, np.int8)[i % 3](cell) for i, cell in enumerate(v)],
    "Polars Int128": lambda v: pl.Series(v, dtype=pl.Int128),
}
KINDS = {
    "words": (["no", "peut-être", "是🙂"], ANY_LABELS | WORDS),
    "numbers": ([0, 1, 100], ANY_LABELS | NUMBERS),
    "booleans": ([False, True], ANY_LABELS),
}


def count_table(result):
    counts = result.table.stack()
    return {pair: count for pair, count in counts.items() if count}


@pytest.mark.parametrize("items", [40, 3000])
@pytest.mark.parametrize("kind, form", [(k, form) for k in KINDS for form in KINDS[k][1]])
def test_storage_changes_no_label(kind, form, items):
    labels, forms = KINDS[kind]
    x, y = ([labels[code] for code in coder] for coder in noisy_labels(items, 2, len(labels)).T)
    x[3] = x[-1] = None
    spell = (lambda label: str(label).upper()) if kind == "booleans" else str
    pairs = Counter((spell(a), spell(b)) for a, b in zip(x, y, strict=True) if a is not None)

    result = hr_agreement(forms[form](x), y, B=0)
    assert count_table(result) == pairs
    assert result.dropped == 2


@pytest.mark.parametrize("form", [list, np.array, pd.array, pl.Series, arrow])
@pytest.mark.parametrize("big", [2**53, 2**63 - 2, -(2**63)])
def test_integers_keep_all_their_bits(form, big):
    result = hr_agreement(form([big, big + 1, None, big]), form([big, big, big, big + 1]), B=0)
    assert result.categories == [str(big), str(big + 1)]
    assert result.po == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    "x", [[2**64 - 1, 2**64 - 2], [2**63 + 1, -1], [2**53 + 1, 0.5], [2**70, 1]]
)
def test_integers_beside_other_numbers_stay_exact(x):
    assert set(hr_agreement(x, x, B=0).categories) == set(map(str, x))


@pytest.mark.parametrize("copies", [1, 2000])
def test_a_set_is_not_taken_for_a_row_or_a_label(copies):
    x = [{"a", "b"}, ["a"], (), np.array(["c"]), None] * copies
    y = [["b", "a"], ["a", "b"], [], frozenset("c"), ["a"]] * copies
    result = hr_agreement(x, y, B=0)
    assert (result.n, result.po) == (4 * copies, 0.75)


@pytest.mark.parametrize("form", [list, np.array, pl.Series, arrow])
def test_nul_within_text_keeps_labels_apart(form):
    assert hr_agreement(form(["a\0b", "a\0c"]), ["a\0b", "a\0b"], B=0).po == 0.5


@pytest.mark.parametrize(
    "x", [["\ud800", "a"], ["\ud800", 1], np.array(["\ud800", "a"]), [b"\xff", 1]]
)
def test_text_that_is_not_unicode_is_refused(x):
    with pytest.raises(HragreeError, match="UTF-8|Unicode"):
        hr_agreement(x, ["a", "a"])


DAYS = ["2024-02-29", "2024-03-01", None]
DATES = [day and datetime.date.fromisoformat(day) for day in DAYS]


@pytest.mark.parametrize(
    "form",
    [
        list,
        pd.to_datetime,
        lambda v: list(pd.to_datetime(v)),
        lambda v: np.array(v, "datetime64[D]"),
        lambda v: list(np.array(v, "datetime64[ns]")),
        pl.Series,
        lambda v: pl.Series(v).cast(pl.Datetime),
        arrow,
    ],
)
def test_dates_are_their_text(form):
    result = hr_agreement(form(DATES), DAYS, B=0)
    assert (result.categories, result.po, result.dropped) == (DAYS[:2], 1, 1)


def test_an_instant_is_one_label_in_any_zone():
    times = pd.to_datetime(["2024-01-01 10:00", "2024-01-01 11:00"], utc=True)
    tokyo = times.tz_convert("Asia/Tokyo")
    for other in (tokyo, list(tokyo), pl.Series(list(tokyo.to_pydatetime()))):
        assert hr_agreement(times, other, B=0).po == 1


def test_enum_members_and_bins_are_labels():
    Vote = enum.Enum("Vote", {"YES": "yes", "NO": "no"})
    assert hr_agreement(list(Vote), ["yes", "no"], positive=Vote.YES, B=0).po == 1
    bins = pd.cut([1, 5, 11], [0, 2, 10, 20])
    assert hr_agreement(bins, bins, B=0).categories == ["(0, 2]", "(2, 10]", "(10, 20]"]


def test_a_float32_is_the_number_that_it_prints_as():
    narrow = np.array([0.1, 0.7], np.float32)
    assert hr_agreement(narrow, [0.1, 0.7], B=0).po == 1
    assert hr_agreement(list(narrow), narrow, positive=narrow[0], B=0).po == 1


SCALE = ["lo", "mid", "hi"]


def arrow_dictionary(values, ordered):
    codes = arrow([SCALE.index(value) for value in values])
    return pytest.importorskip("pyarrow").DictionaryArray.from_arrays(codes, SCALE, ordered=ordered)


@pytest.mark.parametrize(
    "form, order",
    [
        (lambda v: pd.Categorical(v, SCALE), SCALE),
        (lambda v: pl.Series(v, dtype=pl.Enum(SCALE)), SCALE),
        (lambda v: arrow_dictionary(v, True), SCALE),
        (lambda v: arrow_dictionary(v, False), sorted(SCALE)),
        (lambda v: pl.Series(v, dtype=pl.Categorical), sorted(SCALE)),
    ],
)
def test_only_a_factor_declares_an_order(form, order):
    assert hr_agreement(form(SCALE), form(SCALE), B=0).categories == order


def test_series_in_another_order_are_refused():
    x = pd.Series(["a", "b", "a"], index=["p", "q", "r"])
    nested = x.set_axis(pd.MultiIndex.from_arrays([[1, 1, 2], [1, 2, 1]]))
    for call in (
        lambda: hr_agreement(x, x[::-1]),
        lambda: hr_agreement(nested, nested[::-1]),
        lambda: hr_agreement({"ann": x, "bo": x[::-1]}),
        lambda: hr_compare(list(x), x, x[::-1]),
    ):
        with pytest.raises(HragreeError, match="another order"):
            call()
    assert hr_agreement(x, x.reset_index(drop=True), B=0).po == 1


@pytest.mark.parametrize(
    "x, named",
    [
        (len, "builtin_function"),
        ("ab", "str"),
        ({"a", "b"}, "set"),
        ([{"a": 1}, "b"], "dict"),
        ([1j, 2j], "complex"),
        (np.zeros((2, 2)), "2-dimensional"),
        (np.array([1, 2], "timedelta64[s]"), "timedelta"),
        (pd.DataFrame({"a": [1, 2]}), "DataFrame"),
    ],
)
def test_other_values_are_refused_by_name(x, named):
    with pytest.raises(HragreeError, match=f"`x.*{named}") as raised:
        hr_agreement(x, ["a", "b"])
    assert raised.value.code == "bad_setting"


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda v: np.array(v, str),
        lambda v: pl.Series(v, dtype=pl.String),
        lambda v: arrow(v, "string"),
        pd.Categorical,
    ],
)
@pytest.mark.parametrize("values", [[], [""], ["", ""]])
def test_no_labels_is_a_plain_error(form, values):
    with pytest.raises(HragreeError) as raised:
        hr_agreement(form(values), form(values))
    assert raised.value.code == "bad_setting"
