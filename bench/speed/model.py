"""What a row of the benchmark says, and what is measured on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.random import Generator

from .answers import Answer
from .synthetic import Inputs

C, R, PYTHON, COMMAND = INTERFACES = ("C", "R", "Python", "command")
R_PEERS = ("vcd", "vcd with boot", "psych", "psych ICC")
FASTEST = "the fastest peer"
ONE_ALPHA = "one alpha"
LONG = {"layout": "long", "item": "item", "coder": "coder", "label": "label"}

# How Python and R receive the inputs:
#   plain     vectors or NumPy arrays, and data frames
#   series    pandas Series for NumPy arrays
#   long      a long table; hr_ratings() is part of the timed call
#   prepared  a long table that hr_ratings() has read beforehand
#   csv       a path, for the peers
#   parquet   a path, read through DuckDB
Form = Literal["plain", "series", "long", "prepared", "csv", "parquet"]


@dataclass(frozen=True)
class Speed:
    """A target: `interface` runs at least `times` as fast as a peer or another interface."""

    interface: str
    times: float
    against: str = FASTEST


@dataclass(frozen=True)
class Row:
    name: str
    title: str
    operation: str
    data: Callable[[Generator], Inputs]
    settings: dict[str, Any] = field(default_factory=dict)
    peers: tuple[str, ...] = ()
    targets: tuple[Speed, ...] = ()
    form: Form = "plain"
    interfaces: tuple[str, ...] = INTERFACES
    resamples: int = 0  # that the peers draw; their loop's time is scaled up to B
    check: Callable[..., Answer] | None = None  # untimed, where no peer gives the same statistic
    most_megabytes: int = 0  # a target for the whole process, in Python and R
    most_engine_share: float = 0  # a target
    growth: tuple[str, int] | None = None  # the series that the row is in, and its labels

    @property
    def scale(self) -> float:
        return self.settings["B"] / self.resamples if self.resamples else 1


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak: int  # bytes of the whole process, up to the end of the first call
    loaded: int  # bytes before that call
    answer: Answer
    engine_share: float = 0


Measurements = dict[str, Measurement]  # by interface or peer
