"""Helpers that several test files share."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np

REPO = Path(__file__).resolve().parents[3]


def plain(result):
    return json.loads(result.as_json())


def stat(result, name, column="estimate"):
    return result.stats.set_index("statistic").loc[name, column]


def noisy_labels(items, coders, labels=3, seed=0):
    """Synthetic labels from 0: each coder copies a true label four times in five."""
    rng = np.random.default_rng(seed)
    truth = rng.integers(labels, size=(items, 1))
    guesses = rng.integers(labels, size=(items, coders))
    return np.where(rng.random((items, coders)) < 0.8, truth, guesses)


def run_python(code, *options):
    """Run code in a new interpreter, and fail if it does."""
    command = [sys.executable, *options, "-c", textwrap.dedent(code)]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return done
