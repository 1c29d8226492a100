"""Pictures of results, drawn from their tables alone."""

import textwrap
from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ._engine import HragreeError, call
from ._result import Result

# From Okabe and Ito's palette. Marker shapes and positions carry the same information.
_BLUE, _VERMILION, _GREY = "#0072B2", "#D55E00", "#666666"
_MOST_CODERS = 40
_MOST_NAMED_CATEGORIES = 30
_MOST_NUMBERED_CATEGORIES = 10


def draw(result: Result) -> Figure:
    kind = getattr(result, "class")
    # Labels are the user's text: "$5 to $10" is no formula.
    with plt.rc_context({"text.parse_math": False, "text.usetex": False}):
        if kind == "gr_extract_agreement":
            return _fields(result)
        if kind == "hr_diagnosis":
            return _causes(result.cells) if result.coders is None else _coders(result)
        if kind == "hr_comparison":
            return _comparison(result)
        if not hasattr(result, "stats"):
            try:
                call("refuse", {"no_plot": kind})
            except HragreeError as error:
                raise TypeError(*error.args) from None
        return _estimates(result)


def _estimates(result: Result) -> Figure:
    stats, counts = result.stats, getattr(result, "table", None)
    scales = stats.groupby("scale", sort=False) if "scale" in stats else [("coefficient", stats)]
    panels = list(scales)
    names = [_names(rows) for _, rows in panels]
    figure, axes = _figure(max(names, key=len), len(panels) + (counts is not None))
    if counts is not None and len(counts) > 3:
        figure.set_figheight(5)
    for ax, (scale, rows), labels in zip(axes, panels, names, strict=False):
        _intervals(ax, labels, rows, "estimate", unit=scale != "data")
        units = ", in the units of the data" if scale == "data" else ""
        ax.set_xlabel(f"Estimate and {_percent(result)} interval{units}")
    if counts is not None:
        _heat_map(axes[-1], counts, two_raters=result.type == "two_raters")
    return figure


def _fields(result: Result) -> Figure:
    table = result.table
    parts = zip(table["field"], table["part"], strict=True)
    names = [_wrap(field) + (" (reported)" if part == "reported" else "") for field, part in parts]
    figure, (ax,) = _figure(names, 1)
    _intervals(ax, names, table, "alpha", label=f"alpha and {_percent(result)} interval")
    agreement = table["percent_agreement"]
    ax.plot(agreement, range(len(table)), "x", color=_VERMILION, label="percent agreement")
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    return figure


def _coders(result: Result) -> Figure:
    coders = result.coders.head(_MOST_CODERS)
    if coders.empty:
        call("refuse", {"no_plot": "hr_diagnosis"})
    names = [_wrap(name) for name in coders["coder"]]
    figure, (left, right) = _figure(names, 2)
    _rows(left, names)
    left.plot(coders["agreement"], range(len(coders)), "o", color=_BLUE)
    left.set(xlim=(-0.03, 1.03), xlabel="Agreement with the others")
    _rows(right, [""] * len(names))
    change = coders["change"]
    right.barh(range(len(coders)), change, 0.6, color=np.where(change > 0, _VERMILION, _BLUE))
    right.axvline(0, color=_GREY, linewidth=0.8)
    right.xaxis.set_major_locator(MaxNLocator(5))
    right.set_xlabel("Change in alpha without the coder")
    if len(result.coders) > len(coders):
        figure.suptitle(f"The worst {len(coders)} of {len(result.coders):,} coders")
    return figure


def _causes(cells: pd.DataFrame) -> Figure:
    counts = cells["field"].value_counts()
    names = [_wrap(name) for name in counts.index]
    figure, (ax,) = _figure(names, 1)
    _rows(ax, names)
    ax.barh(range(len(counts)), counts.to_numpy(float), 0.6, color=_BLUE)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set_xlabel("Cells to adjudicate")
    return figure


def _comparison(result: Result) -> Figure:
    stats = result.stats
    names = _names(stats)
    figure, (left, right) = _figure(names, 2)
    _rows(left, names)
    left.plot(stats["a"], range(len(stats)), "o", color=_BLUE, label="a")
    left.plot(stats["b"], range(len(stats)), "x", color=_VERMILION, label="b")
    left.set_xlabel("Against the reference")
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    _intervals(right, [""] * len(names), stats, "difference", unit=False)
    right.set_xlabel(f"a minus b, and {_percent(result)} interval")
    return figure


def _figure(names: list[str], panels: int) -> tuple[Figure, list[Axes]]:
    """Size the figure to its row names, so that they keep their font size."""
    lines = [name.split("\n") for name in names]
    longest = max((len(line) for name in lines for line in name), default=0)
    row_inches = 0.1 + 0.16 * max(map(len, lines), default=1)
    size = (0.085 * longest + 4.6 * panels, min(max(3.4, 1.1 + row_inches * len(names)), 200))
    figure = plt.figure(figsize=size, layout="constrained")
    return figure, [figure.add_subplot(1, panels, i + 1) for i in range(panels)]


def _rows(ax: Axes, names: list[str]) -> None:
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(max(len(names), 1) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.grid(axis="y", color="#e6e6e6")
    ax.set_axisbelow(True)
    ax.spines[["top", "right", "left"]].set_visible(False)


def _intervals(
    ax: Axes, names: list[str], rows: pd.DataFrame, value: str, unit: bool = True, label: str = ""
) -> None:
    """A dot and a line for each row. With `unit` the axis reaches 1."""
    _rows(ax, names)
    ax.axvline(0, color=_GREY, linewidth=0.8)
    positions = np.arange(len(rows))
    ax.hlines(positions, rows["lower"], rows["upper"], color=_BLUE, linewidth=2)
    ax.plot(rows[value], positions, "o", color=_BLUE, label=label)
    ax.update_datalim([(0, 0), (int(unit), 0)])
    for position in positions[rows[value].isna()]:
        ax.annotate("NA", (0, position), (4, 0), textcoords="offset points", va="center", c=_GREY)


def _heat_map(ax: Axes, counts: pd.DataFrame, two_raters: bool) -> None:
    values = counts.to_numpy(float)
    image = ax.imshow(values, cmap="Blues", vmin=0)
    ticks = range(0, len(counts), -(-len(counts) // _MOST_NAMED_CATEGORIES))
    names = [_wrap(counts.index[i], 18, 1) for i in ticks]
    size = 10 if len(ticks) <= _MOST_NUMBERED_CATEGORIES else 6
    crowded = len(names) * max(map(len, names)) > 30
    ax.set_xticks(ticks, names, fontsize=size)
    if crowded:
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right", rotation_mode="anchor")
    ax.set_yticks(ticks, names, fontsize=size)
    ax.set_title("Counts" if two_raters else "Coincidences")
    if two_raters:
        ax.set(xlabel="y", ylabel="x")
    texts = [f"{v:,.0f}" if v >= 100 else f"{round(v, 1):g}" for v in values.flat]
    if len(counts) > _MOST_NUMBERED_CATEGORIES or len(counts) * max(map(len, texts)) > 36:
        ax.figure.colorbar(image, ax=ax, shrink=0.8)
        return
    for ((row, column), value), text in zip(np.ndenumerate(values), texts, strict=True):
        colour = "white" if value > 0.6 * values.max() else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=9)


def _names(stats: pd.DataFrame) -> list[str]:
    statistics: Iterable[str] = stats["statistic"]
    if "field" not in stats:
        return list(statistics)
    return [f"{_wrap(field)}: {s}" for field, s in zip(stats["field"], statistics, strict=True)]


def _wrap(name: object, width: int = 45, lines: int = 2) -> str:
    """Shorten in the middle: long names tend to differ at their ends."""
    text = " ".join(str(name).split())
    if len(textwrap.wrap(text, width)) > lines:
        half = (width - 1) // 2 if lines == 1 else width - 10
        text = f"{text[:half]}…{text[-half:]}"
    return textwrap.fill(text, width)


def _percent(result: Result) -> str:
    return f"{100 * result.conf:g}%"
