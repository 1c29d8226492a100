"""The timing rule. worker.R and host.c follow the same one, with these figures."""

import statistics
import time
from collections.abc import Callable
from typing import Any

BUDGET = 0.3  # seconds of repeats
FEWEST = 3  # repeats
SLOW = 1.0  # seconds: a first call this long is not repeated, since it has little to warm up


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    value = call()
    return time.perf_counter() - start, value


def median_seconds(call: Callable[[], Any], first: float) -> float:
    """Time a call whose warm-up took `first` seconds."""
    if first >= SLOW:
        return first
    times: list[float] = []
    end = time.perf_counter() + BUDGET
    while len(times) < FEWEST or time.perf_counter() < end:
        times.append(timed(call)[0])
    return statistics.median(times)
