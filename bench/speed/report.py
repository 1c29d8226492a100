"""The tables of a run."""

from collections.abc import Iterator

from tabulate import tabulate

from .model import FASTEST, INTERFACES, ONE_ALPHA, PYTHON, Measurement, Measurements, R, Row

Run = list[tuple[Row, Measurements]]
Cells = Iterator[list[str]]

_NEAR_LINEAR = 1.5  # the most that ten times the labels may raise the time of one label


def duration(seconds: float) -> str:
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{_figure(seconds / size)} {unit}"


def megabytes(measured: Measurement) -> str:
    above = f" (+{(measured.peak - measured.loaded) / 1e6:,.0f})" if measured.loaded else ""
    return f"{measured.peak / 1e6:,.0f}{above}"


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"


def _verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def _fastest(row: Row, measured: Measurements) -> str | None:
    peers = [peer for peer in row.peers if peer in measured]
    return min(peers, key=lambda peer: measured[peer].seconds, default=None)


def _rival(row: Row, who: str, measured: Measurements) -> str:
    """Name what hragree is set against, with its time and the work that it did."""
    work = ""
    if who in row.peers and row.scale > 1:
        work = f", scaled from {row.resamples} resamples"
    elif who in row.peers and row.settings.get("B") and not row.resamples:
        work = ", no interval"
    return f"{who}{work}: {duration(measured[who].seconds)}"


def _targets(run: Run) -> Cells:
    for row, measured in run:
        for target in row.targets:
            special = {
                FASTEST: _fastest(row, measured),
                ONE_ALPHA: f"{ONE_ALPHA} in {target.interface}",
            }
            rival = special.get(target.against, target.against)
            if target.interface in measured and rival in measured:
                seconds = measured[target.interface].seconds
                times = measured[rival].seconds / seconds
                yield [
                    row.title,
                    f"{target.interface}: {duration(seconds)}",
                    _rival(row, rival, measured),
                    f"{_figure(times)}×",
                    f"{target.times:g}×",
                    _verdict(times >= target.times),
                ]


def _limits(run: Run) -> Cells:
    for row, measured in run:
        for who in (who for who in (PYTHON, R) if who in measured):
            peak, share = measured[who].peak / 1e6, measured[who].engine_share
            if most := row.most_megabytes:
                yield [
                    row.title,
                    who,
                    f"peak {peak:,.0f} MB",
                    f"{most:,} MB",
                    _verdict(peak < most),
                ]
            if limit := row.most_engine_share:
                figure = f"{share:.2%} of the time in the engine"
                yield [row.title, who, figure, f"{limit:.0%}", _verdict(share < limit)]


def _times(run: Run) -> Cells:
    for row, measured in run:
        ours = [duration(measured[who].seconds) if who in measured else "" for who in INTERFACES]
        peer = _fastest(row, measured)
        yield [row.title, *ours, _rival(row, peer, measured) if peer else ""]


def _memory(run: Run) -> Cells:
    for row, measured in run:
        columns = (*INTERFACES, _fastest(row, measured))
        yield [row.title, *(megabytes(measured[who]) if who in measured else "" for who in columns)]


def _growth(run: Run) -> Cells:
    earlier: dict[str, float] = {}
    for row, measured in run:
        if row.growth and PYTHON in measured:
            (series, labels), ours = row.growth, measured[PYTHON]
            each = ours.seconds / labels
            rise = each / earlier[series] if series in earlier else None
            earlier[series] = each
            yield [
                row.title,
                duration(ours.seconds),
                duration(each),
                f"{(ours.peak - ours.loaded) / labels:,.0f}",
                *([f"{rise:.2f}×", _verdict(rise <= _NEAR_LINEAR)] if rise else ["", ""]),
            ]


def tables(run: Run, markdown: bool) -> Iterator[str]:
    everyone = ["Work", "C, plain JSON", "R", "Python", "Command line", "Fastest peer"]
    growth = ["Work", "Time", "Time a label", "Bytes a label", "Rise in time a label"]
    for title, headers, cells in [
        ("Speed targets", ["Work", "hragree", "Against", "Speed", "Target", "Met"], _targets),
        ("Other targets", ["Work", "From", "Measured", "Under", "Met"], _limits),
        ("Time of the whole call", everyone, _times),
        ("Peak memory in MB (and above the loaded inputs)", everyone, _memory),
        ("Growth, from Python", [*growth, f"Within {_NEAR_LINEAR}×"], _growth),
    ]:
        if lines := list(cells(run)):
            style = "github" if markdown else "simple"
            table = tabulate(lines, headers, style, disable_numparse=True)
            yield f"{'## ' if markdown else ''}{title}\n\n{table}"
