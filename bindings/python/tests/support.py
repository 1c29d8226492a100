"""Helpers that several test files share."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

REPO = Path(__file__).resolve().parents[3]


def plain(result):
    return json.loads(result.as_json())


def assert_matches(found, expected, tolerance, path="result"):
    if isinstance(expected, dict):
        for key, member in expected.items():
            assert_matches(found[key], member, tolerance, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), path
        for i, member in enumerate(expected):
            assert_matches(found[i], member, tolerance, f"{path}[{i}]")
    elif type(expected) in (int, float):
        assert found == pytest.approx(expected, abs=tolerance), path
    elif expected != "*":
        assert found == expected, path


def as_plain(member):
    """Write an attribute as as_json() should have."""
    if isinstance(member, pd.DataFrame) and isinstance(member.index, pd.RangeIndex):
        return {name: as_plain(cells.tolist()) for name, cells in member.items()}
    if isinstance(member, pd.DataFrame):
        sides = {"rows": list(member.index), "columns": list(member.columns)}
        return {**sides, "values": member.to_numpy().tolist()}
    if isinstance(member, dict):
        return {name: as_plain(value) for name, value in member.items()}
    if isinstance(member, list):
        return [as_plain(value) for value in member]
    return None if pd.isna(member) else "Inf" if member == float("inf") else member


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
