"""Start the process that makes one measurement."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from . import answers, timing
from .files import Files, json_object
from .model import COMMAND, LONG, PYTHON, R_PEERS, C, Measurement, R, Row

HOME = Path(os.environ["BENCH_HOME"])
_RULE = {"budget": timing.BUDGET, "fewest": timing.FEWEST, "slow": timing.SLOW}


class LaunchError(Exception):
    """A measurement ended without an answer."""


def measure(who: str, row: Row, files: Files, seed: int) -> Measurement:
    """`who` is an interface or a peer."""
    if who == C:
        figures = _c_host(row, files)
    elif who == COMMAND:
        figures = _command_line(row, files)
    else:
        figures = _worker(who, row, files, seed)
    if "result" in figures:
        figures["answer"] = answers.of_result(row.operation, figures.pop("result"))
    return Measurement(**figures)


def run(*command: Any, stdin: str = "") -> bytes:
    done = subprocess.run(list(map(str, command)), input=stdin.encode(), capture_output=True)
    if done.returncode:
        raise LaunchError(f"exit status {done.returncode}\n{done.stderr.decode()}")
    return done.stdout


def _worker(who: str, row: Row, files: Files, seed: int) -> Any:
    job = {
        "peer": None if who in (R, PYTHON) else who,
        "function": ("gr_" if row.operation == "extract_agreement" else "hr_") + row.operation,
        "settings": row.settings,
        "members": answers.members(row.operation),
        "form": row.form,
        "long": LONG,
        "resamples": row.resamples,
        "scale": row.scale,
        "seed": seed,
    }
    if who in (R, *R_PEERS):
        job |= {"inputs": files.columns, "rule": _RULE}
        command = ["Rscript", str(Path(__file__).with_name("worker.R"))]
    else:
        is_file = row.form in ("csv", "parquet")
        job["inputs"] = (
            files.pickle if not is_file else files.csv[0] if row.form == "csv" else files.parquet
        )
        command = [sys.executable, "-m", "speed.worker"]
    return json.loads(run(*command, stdin=json.dumps(job)))


def _c_host(row: Row, files: Files) -> Any:
    members = dict(files.json)
    if row.form in ("long", "prepared"):
        members["ratings"] = json_object(_as_json(LONG) | {"data": members["ratings"]})
    if row.operation == "agreement" and "ratings" in members:
        members["coders"] = members.pop("ratings")
    request = files.folder / "request.json"
    request.write_text(json_object(members | _as_json(row.settings)))
    figures = json.loads(run(HOME / "host", row.operation, request, *_RULE.values()))
    response = figures.pop("response")
    if "error" in response:
        raise LaunchError(response["error"]["message"])
    return figures | response


def _as_json(settings: dict[str, Any]) -> dict[str, str]:
    return {key: json.dumps(value) for key, value in settings.items()}


def _command_line(row: Row, files: Files) -> Any:
    """Time the whole process, from its start to the printed report."""
    flags = row.settings | (LONG if row.form in ("long", "prepared") else {})
    if "fields" in flags:
        flags["schema"] = files.folder / "schema.json"
        flags["schema"].write_text(json.dumps(flags.pop("fields")))
    if row.operation == "compare":
        flags |= {name: name for name in files.inputs}
    subcommand = row.operation.removesuffix("_agreement").replace("_", "-")
    command = [HOME / "hragree", subcommand, *files.csv, *(f"--{k}={v}" for k, v in flags.items())]
    # A child of this large process would inherit its peak; a child of GNU time does not.
    peak = files.folder / "peak"
    first, _ = timing.timed(lambda: run("/usr/bin/time", "-f", "%M", "-o", peak, *command))
    return {
        "seconds": timing.median_seconds(lambda: run(*command), first),
        "peak": 1024 * int(peak.read_text()),
        "loaded": 0,
        "result": json.loads(run(*command, "--json")),
    }
