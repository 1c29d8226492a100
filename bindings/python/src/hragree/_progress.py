"""A progress bar for long calls at a prompt or in a notebook."""

import ctypes
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

Callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_double, ctypes.c_void_p)

_DELAY_SECONDS = 2.0


@contextmanager
def progress_bar() -> Iterator[Any]:
    """Give the engine's progress callback: a null pointer unless a person is watching."""
    if not hasattr(sys, "ps1"):  # set by the interactive interpreter, IPython and Jupyter
        yield Callback()
        return

    start = time.monotonic()
    bar = None
    raised: list[BaseException] = []

    def report(fraction: float, _context: object) -> int:
        nonlocal bar
        try:
            if time.monotonic() - start >= _DELAY_SECONDS:
                if bar is None:
                    from tqdm import tqdm

                    layout = "hragree {percentage:3.0f}%|{bar}|"
                    bar = cleanup.enter_context(tqdm(total=1, leave=False, bar_format=layout))
                bar.n = fraction
                bar.refresh()
        except BaseException as error:  # ctypes would swallow it
            raised.append(error)
        return len(raised)

    with ExitStack() as cleanup:
        yield Callback(report)
    if raised:
        raise raised[0]
