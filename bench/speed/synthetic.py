"""Synthetic inputs. Each function gives an operation's data arguments, by name."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

Inputs = dict[str, Any]  # of DataFrames and Series

WORDS = np.array(["negative", "mostly negative", "neutral", "mostly positive", "positive"])
DESIGNS = ["rct", "cohort", "case control", "case series", "survey"]
_FIELD_TYPES = ("enum", "string", "integer", "number")


def _labels(
    rng: Generator, items: int, coders: int, labels: int = 5, common: float = 0
) -> NDArray[np.int64]:
    """A coder gives the item's own label 4 times in 5, and else guesses. `common` favours 1."""

    def draw(*shape: int) -> NDArray[np.int64]:
        drawn = rng.integers(1, labels + 1, shape)
        return np.where(rng.random(shape) < common, 1, drawn) if common else drawn

    return np.where(rng.random((items, coders)) < 0.8, draw(items, 1), draw(items, coders))


def _scores(rng: Generator, items: int, coders: int) -> NDArray[np.float64]:
    """Positive, nearly all distinct, and short enough to pass through text unchanged."""
    logs = rng.normal(3, 0.5, (items, 1)) + rng.normal(0, 0.25, (items, coders))
    return np.exp(logs).round(9)


def _table(cells: NDArray[Any]) -> pd.DataFrame:
    return pd.DataFrame(cells, columns=[f"coder{j + 1}" for j in range(cells.shape[1])])


def raters(
    rng: Generator,
    items: int,
    names: tuple[str, ...] = ("x", "y"),
    labels: int = 5,
    text: bool = False,
) -> Inputs:
    cells = _labels(rng, items, len(names), labels)
    columns = WORDS[cells.T - 1] if text else cells.T
    return {name: pd.Series(column.copy()) for name, column in zip(names, columns, strict=True)}


def wide(
    rng: Generator, items: int, coders: int = 5, gaps: float = 0, labels: int = 5, common: float = 0
) -> Inputs:
    cells = _labels(rng, items, coders, labels, common)
    if gaps:
        return {"ratings": _table(np.where(rng.random(cells.shape) < gaps, np.nan, cells))}
    return {"ratings": _table(cells)}


def scores(rng: Generator, items: int, coders: int = 2) -> Inputs:
    return {"ratings": _table(_scores(rng, items, coders))}


def long(rng: Generator, items: int, coders: int = 5, continuous: bool = False) -> Inputs:
    """Five labels an item, each from its own fifth of the coders, in shuffled rows."""
    cells = _scores(rng, items, 5) if continuous else _labels(rng, items, 5)
    coder = 5 * rng.integers(coders // 5, size=cells.shape) + np.arange(1, 6)
    order = rng.permutation(cells.size)
    columns = {"item": order // 5 + 1, "coder": coder.ravel()[order], "label": cells.ravel()[order]}
    return {"ratings": pd.DataFrame(columns)}


def schema(fields: int) -> dict[str, dict[str, Any]]:
    kinds = [_FIELD_TYPES[j % len(_FIELD_TYPES)] for j in range(fields)]
    return {
        f"{kind}{j + 1}": {"description": "Synthetic", "type": kind}
        | ({"values": DESIGNS} if kind == "enum" else {})
        for j, kind in enumerate(kinds)
    }


def sheets(rng: Generator, documents: int, fields: int) -> Inputs:
    """Two extractions of the same documents in different orders, with a fifth of cells empty."""
    sites = [f"general hospital {i}" for i in range(documents // 10)]
    names = [f"paper{i}.pdf" for i in range(documents)]
    x: Inputs = {"document": names}
    y: Inputs = {"document": names}
    for name, field in schema(fields).items():
        empty = np.where(
            rng.random((documents, 2)) < 0.8,
            rng.random((documents, 1)) < 0.2,
            rng.random((documents, 2)) < 0.2,
        )
        if field["type"] in ("enum", "string"):
            words = field.get("values", sites)
            variants = (str.lower, str.title, str.upper if "values" in field else "{}.".format)
            spellings = np.array([[spell(word) for word in words] for spell in variants], object)
            codes = _labels(rng, documents, 2, len(words)) - 1
            cells = spellings[rng.integers(len(variants), size=codes.shape), codes]
            cells[empty] = rng.choice(np.array([None, "not reported", "N/A"]), empty.sum())
        else:
            if field["type"] == "integer":
                cells = _labels(rng, documents, 2, 500)
            else:
                cells = _scores(rng, documents, 2).round(4)
                cells[:, 1] = np.where(rng.random(documents) < 0.7, cells[:, 0], cells[:, 1])
            cells = np.where(empty, np.nan, cells)
        x[name], y[name] = cells.T
    shuffled = pd.DataFrame(y).iloc[rng.permutation(documents)].reset_index(drop=True)
    return {"x": pd.DataFrame(x), "y": shuffled}
