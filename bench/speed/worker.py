"""One measurement in Python: reads a job as JSON, and prints its figures as JSON."""

import gc
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from .peers import PEERS
from .timing import median_seconds, timed

Job = dict[str, Any]


def memory(name: str) -> int:
    return 1024 * int(Path("/proc/self/status").read_text().split(f"{name}:")[1].split()[0])


def load(job: Job) -> dict[str, Any]:
    if job["form"] in ("csv", "parquet"):
        return {"ratings": job["inputs"]}
    inputs: dict[str, Any] = pd.read_pickle(job["inputs"])
    for name, value in inputs.items():
        if isinstance(value, pd.Series) and job["form"] != "series":
            inputs[name] = value.to_numpy() if value.dtype.kind == "i" else value.to_numpy(str)
    return inputs


def hragree_call(job: Job, inputs: dict[str, Any]) -> Callable[[], Any]:
    import hragree

    function = partial(getattr(hragree, job["function"]), **job["settings"])
    if "ratings" not in inputs:
        return partial(function, **inputs)
    data = inputs["ratings"]
    if job["form"] == "parquet":
        import duckdb

        return lambda: function(duckdb.read_parquet(data))
    if job["form"] == "long":
        return lambda: function(hragree.hr_ratings(data, **job["long"]))
    if job["form"] == "prepared":
        data = hragree.hr_ratings(data, **job["long"])
    return partial(function, data)


def summary(result: Any, job: Job) -> dict[str, Any]:
    """The members that answers.py reads."""
    members = {name: getattr(result, name) for name in job["members"] if name in dir(result)}
    return {
        name: value.to_dict("records") if isinstance(value, pd.DataFrame) else value
        for name, value in members.items()
    }


def engine_share(call: Callable[[], Any]) -> float:
    """The share of a call's time that passes inside the shared library."""
    from unittest.mock import patch

    from hragree._engine import _library

    enter, spans = _library.hragree_call, []

    def clocked(*arguments: Any) -> Any:
        seconds, response = timed(partial(enter, *arguments))
        spans.append(seconds)
        return response

    with patch.object(_library, "hragree_call", clocked):
        whole = timed(call)[0]
    return sum(spans) / whole


def measure(job: Job) -> dict[str, Any]:
    inputs = load(job)
    if job["peer"]:
        settings = job["settings"] | {"B": job["resamples"]}
        call = partial(PEERS[job["peer"]](), **inputs, **settings)
    else:
        call = hragree_call(job, inputs)
    gc.collect()
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    loaded = memory("VmRSS")
    first, value = timed(call)
    figures = {"loaded": loaded, "peak": memory("VmHWM")}
    report: dict[str, Any] = {"answer": value} if job["peer"] else {"result": summary(value, job)}
    del value
    seconds = median_seconds(call, first)
    if job["peer"] and job["resamples"]:
        # Only the loop is scaled, and not the work before it.
        before = median_seconds(partial(call, B=0), 0) if job["scale"] > 1 else 0
        seconds = before + (seconds - before) * job["scale"]
    if job["form"] == "parquet" and not job["peer"]:
        report["engine_share"] = engine_share(call)
    return {**figures, **report, "seconds": seconds}


if __name__ == "__main__":
    print(json.dumps(measure(json.load(sys.stdin)), default=float))
