"""What every operation returns."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._cells import cell
from ._decode import decode
from ._engine import Wire, built_in, call

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LONG_TABLES = ("pairs", "originals")  # never printed, and withheld until they are needed


class Result:
    """The result of an operation, with its members as attributes.

    Tables are pandas DataFrames, built on first use. Changing one does not change what is
    printed, plotted, pickled or sent back to the engine.
    """

    __module__ = "hragree"  # the name that pickles refer to

    def __init__(self, wire: Wire, fetch: Callable[[], Wire] | None = None) -> None:
        self._wire = wire
        self._fetch = fetch

    def _whole(self) -> Wire:
        if (fetch := self._fetch) is not None:
            fetched = fetch()
            self._wire = self._wire | {name: fetched[name] for name in _LONG_TABLES}
            self._fetch = None
        return self._wire

    def __reduce__(self) -> tuple[type["Result"], tuple[Wire]]:
        # Built-in types only, so that a pickle outlives any version of pandas or NumPy.
        return Result, (built_in(self._whole()),)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._wire:
            raise AttributeError(f"the result has no member {name!r}", name=name, obj=self)
        wire = self._whole() if name in _LONG_TABLES else self._wire
        self.__dict__[name] = decode(wire[name])
        return self.__dict__[name]

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._wire})

    def __repr__(self) -> str:
        return self._render(3)

    def print(self, digits: int = 3) -> None:
        """Print the report, with numbers rounded to `digits` places."""
        print(self._render(digits))

    def as_json(self) -> str:
        """Give the whole result as JSON text."""
        return str(call("as_json", {"result": self._whole()})["text"])

    def plot(self) -> "Figure":
        """Draw the result in a new matplotlib figure. Needs the `plot` extra."""
        from ._plots import draw

        return draw(Result(self._wire))

    def _render(self, digits: int) -> str:
        summary = {name: v for name, v in self._wire.items() if name not in _LONG_TABLES}
        return str(call("render", {"result": summary, "digits": cell(digits)})["text"]).rstrip("\n")


def as_json(result: Result) -> str:
    """Give a whole result as JSON text."""
    return result.as_json()
