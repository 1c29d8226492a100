"""The Python peers. Each entry imports its package, outside the timing, and gives its function."""

import math
from collections.abc import Callable
from functools import partial
from statistics import NormalDist
from typing import Any

import numpy as np
import pandas as pd

from . import baselines
from .answers import Answer
from .baselines import Array, with_limits

Peer = Callable[..., Answer]
Alpha = Callable[[Array, str], float]  # of coders in rows and items in columns


def _wide(ratings: pd.DataFrame | str) -> Array:
    """Items in rows and coders in columns, from a wide or long table or a CSV file."""
    table = pd.read_csv(ratings) if isinstance(ratings, str) else ratings
    if "item" in table:
        table = table.pivot(index="item", columns="coder", values="label")
    return table.to_numpy()


def _loop(alpha: Alpha, cells: Any, level: str, B: int) -> list[float]:
    cells = np.asarray(cells)
    rng, n = np.random.default_rng(0), cells.shape[1]
    replicates = [alpha(cells[:, rng.integers(n, size=n)], level) for _ in range(B)]
    return with_limits(alpha(cells, level), replicates)


def _alpha_peer(alpha: Alpha) -> Peer:
    def run(B: int, ratings: Any = None, level: str = "nominal", **sheets: Any) -> Answer:
        if ratings is None:
            return baselines.extraction(**sheets, alpha=partial(_loop, alpha, B=B))
        return {"alpha": _loop(alpha, _wide(ratings).T, level, B)}

    return run


def _krippendorff() -> Peer:
    from krippendorff import alpha

    return _alpha_peer(lambda cells, level: alpha(cells, level_of_measurement=level))


def _krippendorff_on_counts() -> Peer:
    """Counts each item's labels once, before the loop."""
    from krippendorff import alpha

    def of_counts(counts: Array, level: str) -> float:
        return float(alpha(value_counts=counts.T, level_of_measurement=level))

    def run(ratings: pd.DataFrame, level: str, B: int) -> Answer:
        cells = _wide(ratings)
        labels = np.unique(cells[~np.isnan(cells)])
        counts = (cells == labels[:, None, None]).sum(axis=2)
        return {"alpha": _loop(of_counts, counts, level, B)}

    return run


def _evalica() -> Peer:
    from evalica import alpha

    return _alpha_peer(lambda cells, level: alpha(pd.DataFrame(cells, copy=False), level).alpha)


def _scikit_learn() -> Peer:
    from sklearn.metrics import cohen_kappa_score

    return lambda x, y, **_: {"kappa": [cohen_kappa_score(x, y)]}


def _statsmodels() -> Peer:
    from statsmodels.stats.inter_rater import cohens_kappa, to_table

    def run(ratings: Any = None, width: float = 0, B: int = 0, **raters: Any) -> Answer:
        cells = np.column_stack(list(raters.values())) if ratings is None else _wide(ratings)
        fit = cohens_kappa(to_table(cells)[0])
        if not width:
            return {"kappa": [fit.kappa]}
        needed = len(cells) * fit.var_kappa * (2 * NormalDist().inv_cdf(0.975) / width) ** 2
        return {"kappa": [fit.kappa], "n": [math.ceil(needed)]}

    return run


def _statsmodels_fleiss() -> Peer:
    from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

    return lambda ratings, **_: {
        "Scott/Fleiss kappa": [fleiss_kappa(aggregate_raters(_wide(ratings))[0])]
    }


def _pingouin() -> Peer:
    from pingouin import intraclass_corr

    def run(ratings: pd.DataFrame, **_: Any) -> Answer:
        forms = intraclass_corr(baselines.as_long(ratings), "item", "coder", "label")["ICC"]
        names = [f"ICC({model},{raters})" for raters in "1k" for model in "123"]
        return {name: [value] for name, value in zip(names, forms, strict=True)}

    return run


def _duckdb() -> Peer:
    import duckdb

    def run(ratings: str, **_: Any) -> Answer:
        query = "SELECT *, count(*) AS items FROM read_parquet(?) GROUP BY ALL"
        return baselines.counted_alpha(duckdb.execute(query, [ratings]).df())

    return run


PEERS: dict[str, Callable[[], Peer]] = {
    "scikit-learn": _scikit_learn,
    "statsmodels": _statsmodels,
    "statsmodels Fleiss": _statsmodels_fleiss,
    "krippendorff": _krippendorff,
    "krippendorff on counts": _krippendorff_on_counts,
    "evalica": _evalica,
    "pingouin": _pingouin,
    "DuckDB and NumPy": _duckdb,
    "NumPy moments": lambda: baselines.resampled_moments,
    "NumPy alpha": lambda: baselines.long_alpha,
    "NumPy paired kappas": lambda: baselines.paired_kappas,
    "pandas and NumPy": lambda: baselines.extraction,
}
