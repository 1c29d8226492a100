"""The call into the shared library.

A request or a result is the JSON of docs/json.md as dicts and lists, with the memory itself
(bytes or a NumPy array) wherever the JSON has a buffer's number.
"""

import ctypes
import json
import sys
import threading
from ctypes import POINTER, c_char_p, c_size_t, c_uint, c_void_p
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._progress import Callback, progress_bar

Wire = dict[str, Any]

_RETURN_BUFFERS = 1
_CATCH_INTERRUPT = 2


class HragreeError(ValueError):
    """The engine refused a call. `code` says why: "bad_setting", "too_large" and so on."""

    __module__ = "hragree"

    def __init__(self, message: str, code: str = "bad_setting") -> None:
        super().__init__(message)
        self.code = code


class HragreeWarning(UserWarning):
    """An entry of a result's `warnings`."""

    __module__ = "hragree"


class _Options(ctypes.Structure):
    _fields_ = (
        ("buffers", c_void_p),
        ("buffer_count", c_size_t),
        ("progress", Callback),
        ("progress_context", c_void_p),
        ("flags", c_uint),
    )


_SUFFIX = {"darwin": "dylib", "win32": "dll"}.get(sys.platform, "so")
_library = ctypes.CDLL(str(Path(__file__).resolve().with_name(f"libhragree.{_SUFFIX}")))
_library.hragree_call.argtypes = (c_char_p, c_char_p, POINTER(_Options))
_library.hragree_call.restype = c_void_p
_library.hragree_response_buffers.argtypes = (c_void_p, POINTER(c_size_t))
_library.hragree_response_buffers.restype = POINTER(c_size_t)  # address, size, address, ...
_library.hragree_free.argtypes = (c_void_p,)
_library.hragree_free.restype = None
_library.hragree_version.restype = c_char_p

# A smaller buffer is copied. A larger one is viewed in place, and keeps its response alive.
_WORTH_A_VIEW = 1 << 16


class _Response:
    """Owns the engine's allocation."""

    def __init__(self) -> None:
        self.pointers: list[int] = []
        self.release: object = partial(list, map(_library.hragree_free, self.pointers))

    # No Python code runs on deletion, since a Ctrl-C raised there would be lost.
    __del__ = property(attrgetter("release"))


class _Span:
    """One of a response's buffers, for NumPy to view."""

    def __init__(self, owner: _Response, address: int, size: int) -> None:
        self.owner = owner
        self.__array_interface__ = {"data": (address, True), "shape": (size,), "typestr": "|u1"}


def version() -> str:
    return str(_library.hragree_version().decode())


def call(operation: str, request: Wire) -> Wire:
    """Run an operation and return its result. Other Python threads run meanwhile."""
    spans: list[int] = []

    def attach(memory: bytes | NDArray[Any]) -> int:
        cells = np.frombuffer(memory, np.uint8) if isinstance(memory, bytes) else memory
        size = (cells.size - 1) * cells.strides[0] + cells.itemsize if cells.size else 0
        spans.extend((cells.ctypes.data, size))
        return len(spans) // 2 - 1

    text = json.dumps(request, default=attach, ensure_ascii=False, check_circular=False)
    buffers = np.array(spans, np.uintp)
    options = _Options(buffers.ctypes.data, len(spans) // 2, flags=_RETURN_BUFFERS)
    if threading.current_thread() is threading.main_thread():
        options.flags |= _CATCH_INTERRUPT

    owner = _Response()
    with progress_bar() as options.progress:
        # Ctrl-C is raised between bytecodes. map() stores the pointer before the next one.
        owner.pointers.extend(
            map(_library.hragree_call, [operation.encode()], [utf8(text)], [options])
        )
    response = _read(owner)
    if "error" in response:
        raise HragreeError(response["error"]["message"], response["error"]["code"])
    result: Wire = response["result"]
    return result


def utf8(text: str) -> bytes:
    """Lone surrogates pass through, so that the engine refuses them and merges no labels."""
    return text.encode("utf-8", "surrogatepass")


def _read(owner: _Response) -> Any:
    spans = _library.hragree_response_buffers(owner.pointers[0], c_size_t())

    def detach(node: Wire) -> Wire:
        if node.get("shape") == "column":
            for key in ("buffer", "offsets"):
                if key in node:
                    address, size = spans[2 * node[key]], spans[2 * node[key] + 1]
                    if size < _WORTH_A_VIEW:
                        node[key] = ctypes.string_at(address, size)
                    else:
                        node[key] = np.asarray(_Span(owner, address, size))
        return node

    return json.loads(ctypes.string_at(owner.pointers[0]).decode(), object_hook=detach)


def built_in(node: Any) -> Any:
    """Copy a result into built-in types."""
    if isinstance(node, dict):
        return {key: built_in(member) for key, member in node.items()}
    return node.tobytes() if isinstance(node, np.ndarray) else node
