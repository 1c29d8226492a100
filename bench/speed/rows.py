"""The rows of the benchmark, with their targets."""

from functools import partial
from typing import Any

from . import baselines
from .model import COMMAND, ONE_ALPHA, PYTHON, R, Row, Speed
from .synthetic import long, raters, schema, scores, sheets, wide

MILLION = 1_000_000
KAPPA_PEERS = ("scikit-learn", "statsmodels", "vcd", "psych")
ALPHA_PEERS = ("krippendorff", "evalica")


def _both(times: float, **against: str) -> tuple[Speed, ...]:
    return Speed(PYTHON, times, **against), Speed(R, times, **against)


def _size(items: int) -> str:
    """For a row's name."""
    if items >= MILLION:
        return f"{items // MILLION}m"
    return f"{items // 1000}k" if items >= 1000 else str(items)


def _agreement(name: str, title: str, data: Any, level: str = "", B: int = 2000, **row: Any) -> Row:
    settings = {"level": level, "B": B} if level else {"B": B}
    return Row(name, f"{title}, B = {B}", "agreement", data, settings, **row)


def _kappa_rows() -> list[Row]:
    text = partial(raters, items=MILLION, text=True)
    return [
        _agreement(
            "kappa-100",
            "two raters, 100 items",
            partial(raters, items=100),
            B=0,
            peers=KAPPA_PEERS,
            targets=(Speed(PYTHON, 2, "scikit-learn"), Speed(R, 1, "vcd")),
        ),
        _agreement(
            "kappa-1k",
            "two raters, 1,000 items",
            partial(raters, items=1000),
            peers=("vcd with boot",),
            resamples=2000,
        ),
        _agreement(
            "kappa-1m",
            "two raters, 1,000,000 integer labels",
            partial(raters, items=MILLION),
            peers=KAPPA_PEERS,
            targets=_both(10),
        ),
        _agreement(
            "kappa-text-1m",
            "two raters, 1,000,000 text labels (NumPy strings in Python)",
            text,
            peers=KAPPA_PEERS,
            targets=(Speed(PYTHON, 25, "scikit-learn"), Speed(R, 2)),
        ),
        _agreement(
            "kappa-series-1m",
            "two raters, 1,000,000 text labels in pandas Series",
            text,
            form="series",
            interfaces=(PYTHON,),
            peers=("scikit-learn",),
            targets=(Speed(PYTHON, 25, "scikit-learn"),),
        ),
    ]


def _ordinal_rows() -> list[Row]:
    return [
        _agreement(
            f"ordinal-{_size(items)}",
            f"ordinal alpha, {items:,} × 5",
            partial(wide, items=items, gaps=0.1),
            "ordinal",
            peers=(*ALPHA_PEERS, "krippendorff on counts") if resamples else ALPHA_PEERS,
            resamples=resamples,
            targets=_both(times),
        )
        for items, resamples, times in [
            (60, 2000, 20),
            (1000, 500, 10),
            (10_000, 100, 150),
            (MILLION, 0, 4),
        ]
    ]


def _continuous(level: str, items: int, **row: Any) -> Row:
    title = f"{level} alpha, {items:,} continuous pairs"
    if level != "interval":
        row |= {"check": baselines.continuous_pairs, "growth": (level, 2 * items)}
    name = f"pairs-{level}-{_size(items)}"
    return _agreement(name, title, partial(scores, items=items), level, **row)


def _continuous_rows() -> list[Row]:
    moments = ("NumPy moments",)
    rows = [
        _continuous(
            "interval", MILLION, peers=moments, resamples=50, targets=_both(10), most_megabytes=500
        )
    ]
    for level, times in (("ordinal", 1), ("ratio", 1 / 4)):
        rows += [
            _continuous(level, 10_000, interfaces=(PYTHON,)),
            _continuous(level, 100_000, peers=moments, resamples=200, targets=_both(times)),
            _continuous(level, MILLION, interfaces=(PYTHON,)),
        ]
    return rows


def _extraction(name: str, documents: int, fields: int, B: int, **row: Any) -> Row:
    title = f"extraction, {documents:,} documents × {fields} fields, B = {B}"
    data = partial(sheets, documents=documents, fields=fields)
    return Row(name, title, "extract_agreement", data, {"fields": schema(fields), "B": B}, **row)


def _extraction_rows() -> list[Row]:
    return [
        _extraction(
            "extract-60", 60, 10, 2000, peers=ALPHA_PEERS, resamples=100, targets=_both(50)
        ),
        _extraction(
            "extract-100k",
            100_000,
            20,
            0,
            peers=("pandas and NumPy",),
            targets=(Speed(PYTHON, 3), Speed(R, 1 / 2, PYTHON)),
        ),
        _extraction(
            "extract-boot-100k",
            100_000,
            20,
            2000,
            interfaces=(R, PYTHON),
            check=baselines.extraction,
            most_megabytes=1000,
        ),
    ]


def _coefficient_rows() -> list[Row]:
    labels = ("statsmodels Fleiss", *ALPHA_PEERS)
    rows = []
    for operation, as_wide, as_long, peers, small_peers in [
        ("coefficients", wide, long, labels, labels),
        (
            "icc",
            partial(scores, coders=5),
            partial(long, continuous=True),
            ("pingouin",),
            ("pingouin", "psych ICC"),  # psych fits a dummy for each item, so it cannot go large
        ),
    ]:
        title, large = f"hr_{operation}", {"peers": peers, "targets": _both(5)}
        for name, shape, data, row in [
            ("100", "100 × 5", partial(as_wide, items=100), {"peers": small_peers}),
            ("100k", "100,000 × 5", partial(as_wide, items=100_000), large),
            (
                "long-100k",
                "long, 100,000 × 5",
                partial(as_long, items=100_000),
                large | {"form": "long"},
            ),
        ]:
            rows.append(Row(f"{operation}-{name}", f"{title}, {shape}", operation, data, **row))
    return rows


def _layout_rows() -> list[Row]:
    return [
        _agreement(
            "long-100k",
            "alpha, long, 100,000 × 5",
            partial(long, items=100_000),
            form="long",
            peers=ALPHA_PEERS,
            targets=_both(5),
        ),
        _agreement(
            "crowd-10m",
            "alpha, long, 10,000,000 labels from 100,000 coders",
            partial(long, items=2 * MILLION, coders=100_000),
            form="long",
            interfaces=(R, PYTHON),
            peers=("NumPy alpha",),
        ),
        _agreement(
            "parquet-100m",
            "alpha, 100,000,000 × 3 in Parquet, through DuckDB",
            partial(wide, items=MILLION, coders=3),  # files.py repeats them
            form="parquet",
            interfaces=(PYTHON,),
            peers=("DuckDB and NumPy",),
            most_engine_share=0.05,
        ),
        _agreement(
            "csv-1m",
            "ordinal alpha, 1,000,000 × 5 in a CSV file",
            partial(wide, items=MILLION, gaps=0.1),
            "ordinal",
            form="csv",
            interfaces=(COMMAND,),
            peers=("krippendorff",),
            targets=(Speed(COMMAND, 2),),
        ),
    ]


def _shape_rows() -> list[Row]:
    many_coders = partial(wide, items=10_000, coders=500)
    return [
        _agreement(
            "shape-labels-kappa",
            "two raters, 100,000 items, 5,000 labels",
            partial(raters, items=100_000, labels=5000),
            peers=("scikit-learn",),
        ),
        _agreement(
            "shape-labels",
            "alpha, 20,000 × 5, 5,000 labels",
            partial(wide, items=20_000, labels=5000),
            peers=("NumPy alpha",),  # evalica takes minutes, and krippendorff gigabytes
        ),
        _agreement("shape-coders", "alpha, 10,000 × 500", many_coders, peers=ALPHA_PEERS),
        Row(
            "shape-coders-coefficients",
            "hr_coefficients, 2,000 × 500",
            "coefficients",
            partial(many_coders, items=2000),
            peers=("statsmodels Fleiss", "krippendorff"),
        ),
        _agreement(
            "shape-gaps",
            "alpha, 100,000 × 50, 90% gaps",
            partial(wide, items=100_000, coders=50, gaps=0.9),
            peers=ALPHA_PEERS,
        ),
        _agreement(
            "shape-skew",
            "alpha, 1,000,000 × 5, one label at 99.9%",
            partial(wide, items=MILLION, common=0.99875),
            peers=ALPHA_PEERS,
        ),
    ]


def _diagnosis_rows() -> list[Row]:
    diagnosis = partial(Row, operation="diagnose", check=baselines.without_one_coder)
    return [diagnosis("diagnose-100", "hr_diagnose, 100 × 5", data=partial(wide, items=100))] + [
        diagnosis(
            f"diagnose-{level}",
            f"hr_diagnose, {level}, 1,000,000 labels from 10,000 coders",
            data=partial(long, items=200_000, coders=10_000),
            settings={"level": level},
            form="prepared",
            targets=_both(1 / 5, against=ONE_ALPHA),
        )
        for level in ("nominal", "interval")
    ]


def _planning_rows(items: int) -> list[Row]:
    return [
        Row(
            f"compare-{_size(items)}",
            f"hr_compare, {items:,} items, B = 2000",
            "compare",
            partial(raters, items=items, names=("a", "b", "reference")),
            {"B": 2000},
            peers=("NumPy paired kappas",),
            resamples=2000,
        ),
        Row(
            f"sample-size-{_size(items)}",
            f"hr_sample_size, {items:,} × 2",
            "sample_size",
            partial(wide, items=items, coders=2),
            {"width": 0.1},
            peers=("statsmodels",),
        ),
    ]


ROWS = [
    *_kappa_rows(),
    *_ordinal_rows(),
    *_continuous_rows(),
    *_extraction_rows(),
    *_coefficient_rows(),
    *_layout_rows(),
    *_shape_rows(),
    *_diagnosis_rows(),
    *_planning_rows(200),
    *_planning_rows(MILLION),
]
