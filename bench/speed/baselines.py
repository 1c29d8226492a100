"""Tuned NumPy and pandas, for the jobs that no peer can do and to check the answers."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .answers import COUNTS, Answer

Array = NDArray[Any]

_NOT_REPORTED = ["", "na", "n/a", "nr", "not reported", "not stated"]


def with_limits(estimate: float, replicates: Any) -> list[float]:
    limits = np.nanquantile(replicates, [0.025, 0.975]) if len(replicates) else []
    return [estimate, *limits]


def _from_moments(sums: Array, pairs: int) -> Any:
    """Interval alpha from the sums of x + y, x² + y² and (x - y)², on the last axis."""
    total, squares, gaps = sums.T
    return 1 - (2 * pairs - 1) * gaps / (2 * pairs * squares - total**2)


def _moments(x: Array, y: Array) -> Array:
    centre = x.mean()
    x, y = x - centre, y - centre
    return np.stack([x + y, x * x + y * y, (x - y) ** 2])


def interval_pairs(x: Array, y: Array) -> float:
    return float(_from_moments(_moments(x, y).sum(axis=1), len(x)))


def nominal_pairs(x: Array, y: Array) -> float:
    """Alpha of two columns of codes."""
    margins, labels = np.bincount(np.concatenate([x, y])), 2 * len(x)
    return float(1 - (labels - 1) * 2 * np.count_nonzero(x != y) / (labels**2 - margins @ margins))


def resampled_moments(ratings: pd.DataFrame, B: int, **_: Any) -> Answer:
    """Interval alpha of pairs. A resample is a count of each item and one matrix product."""
    rng, n = np.random.Generator(np.random.SFC64(0)), len(ratings)
    moments = _moments(*ratings.to_numpy().T)
    # Counts of one byte stay in the cache; this beats np.bincount() and gathering the items.
    sums, counts, weights = np.empty((B, 3)), np.empty(n, np.uint8), np.empty(n)
    for row in sums:
        counts.fill(0)
        np.add.at(counts, rng.integers(n, size=n), np.uint8(1))
        weights[:] = counts
        row[:] = moments @ weights
    estimate = _from_moments(moments.sum(axis=1), n)
    return {"alpha": with_limits(estimate, _from_moments(sums, n))}


def continuous_pairs(ratings: pd.DataFrame, level: str, **_: Any) -> Answer:
    """Ordinal or ratio alpha of pairs, with no interval."""
    values = ratings.to_numpy().T
    if level == "ordinal":
        return {
            "alpha": [interval_pairs(*pd.Series(values.ravel()).rank().to_numpy().reshape(2, -1))]
        }
    # ((c - k) / (c + k))² = tanh²((log c - log k) / 2), so the sum over all pairs is a
    # convolution of the logarithms, each shared between its two nearest points of a fine grid.
    logs, points = np.log(values), 2**18
    step = np.ptp(logs) / (points - 2)
    share, below = np.modf((logs.ravel() - logs.min()) / step)
    mass = sum(
        np.bincount(below.astype(int) + i, w, points) for i, w in enumerate([1 - share, share])
    )
    pairs_by_lag = np.fft.irfft(abs(np.fft.rfft(mass, 2 * points)) ** 2)[:points]
    expected = pairs_by_lag @ np.tanh(np.arange(points) * step / 2) ** 2
    observed = (np.tanh((logs[0] - logs[1]) / 2) ** 2).sum()
    return {"alpha": [1 - (values.size - 1) * observed / expected]}


def _long_alpha(ratings: pd.DataFrame, level: str, weights: Array | None = None) -> float:
    """Nominal or interval alpha of a row per label. `weights` counts the items."""
    item = pd.factorize(ratings["item"])[0]
    sizes = np.bincount(item)
    weights = (sizes > 1) * (1 if weights is None else weights)
    if level == "interval":
        label = ratings["label"].to_numpy() - ratings["label"].mean()
        sums, squares = np.bincount(item, label), np.bincount(item, label**2)
        within = sizes * squares - sums**2
        between = (weights @ sizes) * (weights @ squares) - (weights @ sums) ** 2
    else:
        code, labels = pd.factorize(ratings["label"])
        cells, counts = np.unique(item * len(labels) + code, return_counts=True)
        item, code = np.divmod(cells, len(labels))
        within = sizes**2 - np.bincount(item, counts**2)
        between = (weights @ sizes) ** 2 - (np.bincount(code, weights[item] * counts) ** 2).sum()
    observed = weights @ (within / np.maximum(sizes - 1, 1))
    return float(1 - (weights @ sizes - 1) * observed / between)


def as_long(ratings: pd.DataFrame) -> pd.DataFrame:
    if "item" in ratings:
        return ratings
    return ratings.reset_index(names="item").melt("item", var_name="coder", value_name="label")


def long_alpha(ratings: pd.DataFrame, level: str = "nominal", **_: Any) -> Answer:
    return {"alpha": [_long_alpha(as_long(ratings), level)]}


def without_one_coder(ratings: pd.DataFrame, level: str = "nominal", **_: Any) -> Answer:
    ratings = as_long(ratings)
    coder = ratings["coder"].iloc[0]
    without = _long_alpha(ratings[ratings["coder"] != coder], level)
    return {f"without {coder}": [without], **long_alpha(ratings, level)}


def counted_alpha(patterns: pd.DataFrame) -> Answer:
    """Nominal alpha of wide ratings with a column `items` of frequencies."""
    ratings = as_long(patterns.drop(columns="items"))
    return {"alpha": [_long_alpha(ratings, "nominal", patterns["items"].to_numpy(float))]}


def paired_kappas(a: Array, b: Array, reference: Array, B: int, **_: Any) -> Answer:
    """The difference of two kappas, with every resample drawn at once from the count table."""
    n, k = len(a), max(a.max(), b.max(), reference.max()) + 1
    counts = np.bincount((a * k + b) * k + reference, minlength=k**3)
    drawn = np.random.default_rng(0).multinomial(n, counts / n, B)
    cubes = np.vstack([counts, drawn]).reshape(-1, k, k, k) / n

    def kappa(tables: Array) -> Any:
        chance = (tables.sum(axis=1) * tables.sum(axis=2)).sum(axis=1)
        return (np.einsum("bii->b", tables) - chance) / (1 - chance)

    differences = kappa(cubes.sum(axis=2)) - kappa(cubes.sum(axis=1))
    return {"kappa": with_limits(differences[0], differences[1:])}


def _parts(x: pd.Series, y: pd.Series, order: Array, kind: str) -> Iterator[tuple[Any, ...]]:
    """Give each part's name, level, two columns, and counts of unreported cells."""
    if kind in ("integer", "number"):
        a, b = x.to_numpy(), y.to_numpy()[order]
        no_a, no_b = np.isnan(a), np.isnan(b)
        unreported = np.count_nonzero(no_a), np.count_nonzero(no_b)
        yield "reported", "nominal", no_a.view(np.int8), no_b.view(np.int8), unreported
        both = ~(no_a | no_b)
        yield "value", "interval", a[both], b[both], unreported
        return
    # Each distinct text is folded once. Code 0 is "not reported", which a gap's -1 also finds.
    cells, texts = pd.factorize(pd.concat([x, y]))
    texts = texts.str.strip().str.lower().str.removesuffix(".")
    codes = np.append(pd.factorize(texts.where(~texts.isin(_NOT_REPORTED)))[0] + 1, 0)[cells]
    a, b = codes[: len(x)], codes[len(x) :][order]
    yield "value", "nominal", a, b, (np.count_nonzero(a == 0), np.count_nonzero(b == 0))


def _plain_alpha(pair: Array, level: str) -> list[float]:
    return [nominal_pairs(*pair) if level == "nominal" else interval_pairs(*pair)]


def extraction(
    x: pd.DataFrame,
    y: pd.DataFrame,
    fields: dict[str, Any],
    alpha: Callable[[Any, str], list[float]] = _plain_alpha,
    **_: Any,
) -> Answer:
    """The `table` of gr_extract_agreement(), for sheets in which every cell can be read."""
    order = pd.Index(y["document"]).get_indexer(x["document"])
    answer = {}
    for name, field in fields.items():
        for part, level, a, b, unreported in _parts(x[name], y[name], order, field["type"]):
            answer[f"{name} {part}"] = alpha((a, b), level) if len(a) >= 30 else [np.nan]
            counts = (len(a), np.count_nonzero(a == b) / len(a), *unreported, 0)
            answer |= {f"{name} {part} {key}": [n] for key, n in zip(COUNTS, counts, strict=True)}
    return answer
