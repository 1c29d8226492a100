"""Published values, and other packages on random input."""

import numpy as np
import pytest
from support import noisy_labels, stat

from hragree import HragreeError, hr_agreement, hr_coefficients, hr_icc, hr_ratings

ALPHA, KAPPA, FLEISS = "Krippendorff's alpha", "Cohen/Conger kappa", "Scott/Fleiss kappa"


def printed(value):
    return pytest.approx(value, abs=6e-8)


@pytest.mark.parametrize(
    "name, level, alpha",
    [
        ("hayes_krippendorff2007", "nominal", 0.4765096),
        ("hayes_krippendorff2007", "ordinal", 0.7598292),
        ("hayes_krippendorff2007", "interval", 0.7573783),
        ("hayes_krippendorff2007", "ratio", 0.6621230),
        ("fleiss1971_diagnoses", "nominal", 0.4334098),
        ("cartilage", "interval", 0.8369493),
        ("espeland1989_caries", "nominal", 0.2770596),
    ],
)
def test_wide_files(shared, name, level, alpha):
    assert hr_agreement(shared(name, index_col=0), level=level, B=0).alpha == printed(alpha)
    with pytest.raises(HragreeError, match='"item"'):
        hr_agreement(shared(name), level=level, B=0)


def test_long_files(shared):
    emobank = hr_ratings(shared("emobank_reader_long"), "long", item="id", label="V")
    assert hr_agreement(emobank, level="interval", B=0).alpha == printed(0.3435682)
    abuse = shared("convabuse_long"), "long", "item", "rater"
    severity = hr_ratings(*abuse, "severity", repeats="first")
    assert hr_agreement(severity, level="ordinal", B=0).alpha == printed(0.6597664)
    types = hr_ratings(*abuse, "types", sep="|", repeats="first")
    assert stat(hr_coefficients(types, "masi"), ALPHA) == printed(0.5587417)


@pytest.mark.parametrize("index_col", [None, 0])
def test_count_files(shared, index_col):
    abstractors = hr_ratings(shared("gwet_cont3x3abstractors", index_col=index_col), "table")
    assert stat(hr_agreement(abstractors, B=0), "kappa", "se") == printed(0.05891072)
    assert stat(hr_coefficients(abstractors, "quadratic"), KAPPA) == printed(0.8921569)
    counts = hr_ratings(shared("gwet_distrib6raters", index_col=index_col), "counts", item="item")
    assert stat(hr_coefficients(counts), FLEISS) == printed(0.4139265)


def test_shrout_and_fleiss(shared):
    result = hr_icc(shared("shrout_fleiss1979", index_col=0))
    assert stat(result, "ICC(2,1)") == printed(0.2897638)
    assert stat(result, "ICC(3,k)", "lower") == printed(0.6756747)


@pytest.mark.parametrize("weights", ["identity", "linear", "quadratic"])
@pytest.mark.parametrize("seed", range(10))
def test_cohens_kappa(weights, seed):
    metrics = pytest.importorskip("sklearn.metrics")
    peer = pytest.importorskip("statsmodels.stats.inter_rater")
    labels = range(2 + seed % 5)
    codes = noisy_labels(40 + 150 * seed, 2, len(labels), seed)
    result = hr_coefficients(hr_ratings(codes, categories=labels), weights)

    scheme = None if weights == "identity" else weights
    kappa = metrics.cohen_kappa_score(*codes.T, labels=labels, weights=scheme)
    fit = peer.cohens_kappa(metrics.confusion_matrix(*codes.T, labels=labels), wt=scheme)
    assert stat(result, KAPPA) == pytest.approx(kappa, abs=1e-10)
    assert stat(result, KAPPA, "se") == pytest.approx(fit.std_kappa, abs=1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_several_coders(seed):
    metrics = pytest.importorskip("sklearn.metrics")
    peer = pytest.importorskip("statsmodels.stats.inter_rater")
    codes = noisy_labels(40 + 150 * seed, 3 + seed % 4, 2 + seed % 5, seed)
    counts, _ = peer.aggregate_raters(codes)
    for ratings in (codes, hr_ratings(counts, "counts")):
        result = hr_coefficients(ratings)
        assert stat(result, FLEISS) == pytest.approx(peer.fleiss_kappa(counts), abs=1e-10)
        uniform = peer.fleiss_kappa(counts, "uniform")
        assert stat(result, "Brennan-Prediger") == pytest.approx(uniform, abs=1e-10)
    pairs = zip(*np.triu_indices(codes.shape[1], 1), strict=True)
    light = np.mean([metrics.cohen_kappa_score(codes[:, i], codes[:, j]) for i, j in pairs])
    assert stat(hr_coefficients(codes), "Light's kappa") == pytest.approx(light, abs=1e-10)
