"""Time hragree beside its peers, and check that their answers agree."""

import argparse
import secrets
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path

import numpy as np

from . import machine, report
from .answers import differences
from .files import Files
from .launch import HOME, LaunchError, measure
from .model import INTERFACES, ONE_ALPHA, Measurements, Row
from .rows import ROWS
from .synthetic import Inputs


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench/run.sh", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="names of rows, with * and ?; all by default")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="of the data")
    parser.add_argument("--markdown", action="store_true", help="print the tables as Markdown")
    parser.add_argument("--through", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--list", action="store_true", help="name the rows, and time nothing")
    arguments = parser.parse_args()
    for pattern in arguments.patterns:
        if not any(fnmatch(row.name, pattern) for row in ROWS):
            parser.error(f"no row is named {pattern}; --list names them")
    return arguments


def contenders(row: Row) -> Iterator[tuple[str, str, Row]]:
    """Give each measurement's name, its interface or peer, and its work."""
    for who in (*row.interfaces, *row.peers):
        yield who, who, row
    for target in row.targets:
        if target.against == ONE_ALPHA and target.interface in row.interfaces:
            alpha = replace(row, operation="agreement", settings=row.settings | {"B": 0})
            yield f"{ONE_ALPHA} in {target.interface}", target.interface, alpha


def disagreements(row: Row, inputs: Inputs, measured: Measurements) -> Iterator[str]:
    first, *others = row.interfaces
    ours = measured[first].answer
    theirs = [(who, measured[who].answer, 0) for who in others]
    if row.check:
        theirs.append(("the NumPy check", row.check(**inputs, **row.settings), 0))
    else:
        theirs += [(peer, measured[peer].answer, row.resamples) for peer in row.peers]
    for who, answer, resamples in theirs:
        for difference in differences(ours, answer, resamples):
            yield f"{who} disagrees with {first}: {difference}"


def run_row(row: Row, seed: int) -> tuple[Measurements, list[str]]:
    """Give the measurements and the faults. A row's data do not depend on which others run."""
    inputs = row.data(np.random.default_rng([seed, *row.name.encode()]))
    measured, faults = {}, []
    with tempfile.TemporaryDirectory(dir=HOME) as folder:
        files = Files(inputs, Path(folder))
        for name, who, work in contenders(row):
            try:
                measured[name] = found = measure(who, work, files, seed)
            except LaunchError as error:
                faults.append(f"{name} failed: {error}")
            else:
                figures = f"{report.duration(found.seconds):>9} {report.megabytes(found):>14} MB"
                print(f"{row.name:26}{name:24}{figures}", file=sys.stderr)
    faults = faults or list(disagreements(row, inputs, measured))
    return measured, [f"{row.name}: {fault}" for fault in faults]


def main() -> int:
    arguments = parse_arguments()
    rows = [
        replace(row, interfaces=interfaces)
        for row in ROWS
        if any(fnmatch(row.name, pattern) for pattern in arguments.patterns or ["*"])
        and (interfaces := tuple(who for who in row.interfaces if who in arguments.through))
    ]
    if arguments.list:
        print("\n".join(f"{row.name:27}{row.title}" for row in rows))
        return 0
    start, run, faults = time.monotonic(), [], []
    for row in rows:
        measured, found = run_row(row, arguments.seed)
        run.append((row, measured))
        faults += found
    outcome = "SOME ANSWERS ARE WRONG OR MISSING" if faults else "all answers agree"
    facts = [
        *machine.describe(),
        f"Seed {arguments.seed}, {time.monotonic() - start:.0f} s; {outcome}",
    ]
    print(*report.tables(run, arguments.markdown), "\n".join(f"- {f}" for f in facts), sep="\n\n")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
