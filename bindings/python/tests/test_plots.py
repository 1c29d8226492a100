"""Pictures show the result's numbers, and the user's labels as text."""

import io
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from support import noisy_labels

import hragree

pytestmark = pytest.mark.filterwarnings("error")

CODES = noisy_labels(80, 4)
LONG_NAMES = [f"primary outcome measured at the end of follow-up, in arm {i}" for i in range(40)]


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def drawn(result):
    figure = result.plot()
    figure.savefig(io.BytesIO())
    return figure.axes


def names(ax):
    return [label.get_text().replace("\n", " ") for label in ax.get_yticklabels()]


def dots(ax):
    return next(line.get_xdata() for line in ax.lines if line.get_marker() == "o")


def extraction(fields):
    x, y = ({name: np.array(list("abc"))[CODES[:, j]] for name in fields} for j in (0, 1))
    return hragree.gr_extract_agreement(x, y, by=None, B=20)


def test_estimates_beside_counts():
    result = hragree.hr_agreement(*CODES.T[:2])
    estimates, counts = drawn(result)
    assert names(estimates) == result.stats.statistic.tolist()
    np.testing.assert_array_equal(dots(estimates), result.stats.estimate)
    kappa = estimates.collections[0].get_segments()[1][:, 0]
    assert kappa.tolist() == result.stats.loc[1, ["lower", "upper"]].tolist()
    np.testing.assert_array_equal(counts.images[0].get_array(), result.table)


def test_labels_are_never_formulas():
    labels = np.array([r"$\nope{$", "$5 to $10", "_a^b"])
    with plt.rc_context({"text.usetex": False, "text.parse_math": True}):
        counts = drawn(hragree.hr_agreement(*labels[CODES.T[:2]]))[1]
    assert set(names(counts)) == set(labels)
    assert not any(label.get_parse_math() for label in counts.get_xticklabels())


def test_forty_long_field_names_stay_readable():
    (ax,) = drawn(extraction(LONG_NAMES))
    assert names(ax) == LONG_NAMES
    boxes = [label.get_window_extent() for label in ax.get_yticklabels()]
    assert all(box.x0 >= 0 for box in boxes)
    assert not any(above.overlaps(below) for above, below in pairwise(boxes))


def test_the_worst_coders():
    result = hragree.hr_diagnose(noisy_labels(50, 100))
    agreement, change = drawn(result)
    assert names(agreement) == result.coders.coder[:40].tolist()
    assert [bar.get_width() for bar in change.patches] == result.coders.change[:40].tolist()


def test_limits_in_the_units_of_the_data_get_their_own_axis():
    result = hragree.hr_icc(1000.0 * CODES[:, :2])
    coefficients, limits = drawn(result)
    assert coefficients.get_xlim()[1] < 2
    assert names(coefficients) + names(limits) == result.stats.statistic.tolist()


def test_a_comparison():
    result = hragree.hr_compare(*CODES.T[:3])
    np.testing.assert_array_equal(dots(drawn(result)[1]), result.stats.difference)


def test_cells_to_adjudicate():
    (ax,) = drawn(hragree.hr_diagnose(extraction(["site"])))
    assert ax.patches[0].get_width() == (CODES[:, 0] != CODES[:, 1]).sum()


@pytest.mark.parametrize(
    "make",
    [
        lambda: hragree.hr_agreement(["ok"] * 4, ["ok"] * 4),
        lambda: hragree.hr_agreement(noisy_labels(500, 3, 100)),
        lambda: hragree.hr_agreement(np.arange(3000).reshape(-1, 2) / 7, level="interval"),
        lambda: hragree.hr_coefficients(CODES),
        lambda: hragree.hr_coefficients(extraction(["site", "design"])),
    ],
)
def test_other_tables_of_estimates(make):
    result = make()
    np.testing.assert_array_equal(dots(drawn(result)[0]), result.stats.estimate)


def test_ratings_have_no_plot():
    with pytest.raises(TypeError, match="hr_ratings"):
        hragree.hr_ratings(CODES).plot()
