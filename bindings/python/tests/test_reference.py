"""The documented signatures and examples."""

import inspect
import math

import numpy as np
import pandas as pd
import pytest
from support import REPO

import hragree
from hragree import gr_extract_agreement, gr_field, gr_fields, hr_agreement

RESAMPLING = "B=2000, conf=0.95, seed=1"
SIGNATURES = {
    "hr_agreement": f"x=None, y=None, coders=None, level='nominal', positive=None, {RESAMPLING}",
    "gr_extract_agreement": f"x, y, fields=None, levels=None, by='document', {RESAMPLING}",
    "gr_field": "description, type='string', values=None",
    "gr_fields": "**fields",
    "gr_protocol": "name, question=None, include=None, exclude=None, fields=None, **extra",
    "hr_ratings": "data, layout='wide', item=None, coder=None, label=None, count=None, "
    "categories=None, sep=None, repeats='error'",
    "hr_coefficients": "ratings, weights='identity', conf=0.95, population=inf",
    "hr_icc": "ratings, conf=0.95",
    "hr_diagnose": "ratings, level='nominal'",
    "hr_compare": f"a, b, reference, level='nominal', positive=None, {RESAMPLING}",
    "hr_sample_size": "ratings, width, level='nominal', conf=0.95",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature(name):
    parameters = inspect.signature(getattr(hragree, name)).parameters.values()
    assert ", ".join(str(p.replace(annotation=p.empty)) for p in parameters) == SIGNATURES[name]


def test_version_is_the_projects():
    assert f"\nVersion: {hragree.__version__}\n" in (REPO / "bindings/R/DESCRIPTION").read_text()


def printed(name):
    return (REPO / "bindings/python/tests/printed" / f"{name}.txt").read_text()


def test_two_raters(capsys):
    screener = np.repeat(["keep", "drop", "keep", "drop"], [40, 9, 6, 45])
    person = np.repeat(["keep", "keep", "drop", "drop"], [40, 9, 6, 45])
    result = hr_agreement(screener, person, positive="keep", B=200)
    result.print()
    print(result)
    assert capsys.readouterr().out == 2 * printed("two_raters")

    assert (result.type, result.level, result.n, result.dropped) == (
        "two_raters",
        "nominal",
        100,
        0,
    )
    assert (result.categories, result.positive, result.notes) == (["keep", "drop"], "keep", [])
    assert (result.po, result.conf, result.bootstrap) == (0.85, 0.95, {"B": 200, "seed": 1})
    assert result.paradox_flag is False
    assert math.isnan(result.alpha)
    assert result.table.loc["keep", "drop"] == 6
    assert list(result.stats) == ["statistic", "estimate", "se", "lower", "upper"]
    limits = result.stats.loc[1, ["lower", "upper"]].tolist()
    assert limits == pytest.approx([0.562088821008700, 0.837765697253511], abs=1e-12)


def test_three_coders():
    # What the example's R code draws; 0 is a gap.
    drawn = [
        "0333242312343332414333414411333413221441",
        "3032243111342222414333314411143413121431",
        "4303342212342233414333314411243412131441",
    ]
    codes = np.ma.masked_equal([list(map(int, coder)) for coder in drawn], 0).T
    result = hr_agreement(coders=codes, level="ordinal", B=200)
    assert f"{result!r}\n" == printed("three_coders")
    assert result.alpha == pytest.approx(0.858440420911174, abs=1e-12)


def test_extraction():
    fields = gr_fields(
        design=gr_field("Study design", type="enum", values=["rct", "cohort", "case series"]),
        n=gr_field("Number randomised", type="integer"),
    )
    documents = pd.DataFrame({"document": ["a.pdf", "b.pdf", "c.pdf", "d.pdf"]})
    model = documents.assign(design=["rct", "cohort", "rct", None], n=[120, 85, None, 40])
    person = documents.assign(design=["RCT", "cohort", "rct", "case series"], n=[120, 58, None, 40])
    result = gr_extract_agreement(model, person, fields=fields, B=0)
    assert f"{result}\n" == printed("extraction")
    pairs = result.pairs
    assert pairs[pairs.x != pairs.y].to_numpy().tolist() == [
        ["d.pdf", "design", "not reported", "case series", "not reported", "value"],
        ["b.pdf", "n", "85", "58", "value", "value"],
    ]
    assert result.unmatched == {"x": [], "y": []}
