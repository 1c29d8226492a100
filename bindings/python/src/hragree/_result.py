"""What every operation returns."""

from typing import TYPE_CHECKING, Any

from ._cells import cell
from ._decode import decode
from ._engine import Wire, built_in, call

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NOT_PRINTED = ("pairs", "originals")


class Result:
    """The result of an operation, with its members as attributes.

    Tables are pandas DataFrames, built on first use. Changing one does not change what is
    printed, plotted, pickled or sent back to the engine.
    """

    __module__ = "hragree"  # the name that pickles refer to

    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def __reduce__(self) -> tuple[type["Result"], tuple[Wire]]:
        # Built-in types only, so that a pickle outlives any version of pandas or NumPy.
        return Result, (built_in(self._wire),)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._wire:
            raise AttributeError(f"the result has no member {name!r}", name=name, obj=self)
        self.__dict__[name] = decode(self._wire[name])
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
        return str(call("as_json", {"result": self._wire})["text"])

    def plot(self) -> "Figure":
        """Draw the result in a new matplotlib figure. Needs the `plot` extra."""
        from ._plots import draw

        return draw(Result(self._wire))

    def _render(self, digits: int) -> str:
        summary = {name: v for name, v in self._wire.items() if name not in _NOT_PRINTED}
        return str(call("render", {"result": summary, "digits": cell(digits)})["text"]).rstrip("\n")


def as_json(result: Result) -> str:
    """Give a whole result as JSON text."""
    return result.as_json()
