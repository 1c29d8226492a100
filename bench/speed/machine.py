"""The hardware and the versions of a run."""

import os
import platform
from importlib.metadata import version
from pathlib import Path

import numpy  # noqa: F401 (loads the BLAS that threadpoolctl reports)
from threadpoolctl import threadpool_info

from .launch import run

_PYTHON_PACKAGES = (
    "numpy pandas pyarrow duckdb scikit-learn statsmodels krippendorff evalica pingouin"
)
_R_VERSIONS = """cat("R ", format(getRversion()), sep = "")
for (name in c("psych", "vcd", "boot")) cat(",", name, packageDescription(name)$Version)"""


def describe() -> list[str]:
    about = Path("/proc/cpuinfo").read_text().partition("model name")[2].partition("\n")[0]
    processor, cores = about.strip(" :\t") or platform.machine(), len(os.sched_getaffinity(0))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    commit = run("git", "describe", "--always", "--dirty").decode().strip()
    go = run("go", "env", "GOVERSION").decode().strip()
    packages = ", ".join(f"{name} {version(name)}" for name in _PYTHON_PACKAGES.split())
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    return [
        f"{processor}, {cores} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()}",
        f"hragree {version('hragree')} ({commit}), {go}",
        f"Python {platform.python_version()}, {packages}; OpenBLAS kernel {', '.join(kernels)}",
        run("Rscript", "-e", _R_VERSIONS).decode(),
    ]
