"""The engine as a guest in a Python process: forks, threads, Ctrl-C and memory."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import noisy_labels, run_python

from hragree import hr_agreement

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, signals and /proc")

SETUP = """
import os, signal, sys, threading, time
import numpy as np
from hragree import HragreeError, hr_agreement
scores = np.random.default_rng(0).normal(size=(200_000, 2))
def endless(): hr_agreement(scores, level="interval", B=1_000_000)
def quick(seed=1): return hr_agreement(scores[:20_000], level="interval", B=200, seed=seed)
def later(seconds, number=signal.SIGINT):
    threading.Timer(seconds, os.kill, (os.getpid(), number)).start()
def interrupted(call):
    try:
        call()
    except KeyboardInterrupt:
        return True
"""


def test_a_fork_pool_works_after_the_parent_has_called():
    run_python(f"""{SETUP}
import multiprocessing
expected = [quick(seed).as_json() for seed in range(4)]
threading.Thread(target=endless, daemon=True).start()
time.sleep(0.1)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert [result.as_json() for result in pool.map(quick, range(4))] == expected
""")


def test_threads_give_the_serial_results():
    def work(seed):
        return hr_agreement(noisy_labels(3000, 4, seed=seed), B=200, seed=seed).as_json()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(32))) == list(map(work, range(32)))


def test_other_threads_run_during_a_call():
    scores = np.random.default_rng(0).normal(size=(200_000, 2))
    worker = threading.Thread(target=hr_agreement, args=(scores,), kwargs={"level": "interval"})
    worker.start()
    turns = 0
    while worker.is_alive():
        worker.join(0.001)
        turns += 1
    assert turns > 20


def test_ctrl_c_stops_a_call_and_the_next_one_works():
    run_python(f"""{SETUP}
expected = quick().as_json()
delays = []
for _ in range(5):
    later(0.2)
    start = time.monotonic()
    assert interrupted(endless)
    delays.append(time.monotonic() - start - 0.2)
assert min(delays) < 0.3, delays
for gap in (0, 0.001, 0.02, 0.05):
    try:
        later(0.2), later(0.2 + gap)
        interrupted(endless)
        time.sleep(0.2)
    except KeyboardInterrupt:
        pass
    assert quick().as_json() == expected
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
later(0.05)
assert interrupted(lambda: time.sleep(5))
""")


def test_ctrl_c_is_not_lost_among_short_calls():
    run_python(f"""{SETUP}
def loop():
    for _ in range(100_000):
        hr_agreement([1, 2, 1], [1, 2, 2], B=0)
for i in range(40):
    assert interrupted(lambda: (later(0.01 + i / 7000), loop()))
""")


@pytest.mark.parametrize("interactive", [True, False])
def test_the_bar_appears_after_two_seconds_at_a_prompt(interactive):
    done = run_python(f"""{SETUP}
if {interactive}:
    sys.ps1 = ">>> "
quick()
print("quick call over", file=sys.stderr)
later(2.6)
assert interrupted(endless)
""")
    before, _, after = done.stderr.partition("quick call over\n")
    assert before == ""
    assert ("%|" in after) if interactive else after == ""


def test_memory_stays_flat():
    run_python(f"""{SETUP}
labels = np.arange(20) % 3
def megabytes_after(calls):
    for i in range(calls):
        try:
            hr_agreement(labels, labels, B=0 if i % 10 == 0 else -1)
        except HragreeError:
            pass
    return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
warm = megabytes_after(10_000)
assert megabytes_after(90_000) < warm + 5  # a leak of even the error texts would be more
""")
