"""A request that later changes to the user's data do not reach."""

from typing import Any

import numpy as np

from ._engine import Wire


def snapshot(request: Wire) -> Wire:
    """Copy a request's arrays into one block, which the allocator reuses sooner than many."""
    places: list[tuple[Wire, str]] = []
    copied: Wire = _copy_nodes(request, places)
    places.sort(key=lambda place: -place[0][place[1]].dtype.alignment)  # so none needs padding
    arrays = [np.ascontiguousarray(node[key]) for node, key in places]
    block, start = b"".join(array.data for array in arrays), 0
    for (node, key), array in zip(places, arrays, strict=True):
        node[key] = np.frombuffer(block, np.uint8, array.nbytes, start)
        node.pop("stride", None)
        start += array.nbytes
    return copied


def _copy_nodes(node: Any, places: list[tuple[Wire, str]]) -> Any:
    """Copy the dicts, and list where they have arrays."""
    # Text was packed for this request, or is Arrow's, which never changes.
    if not isinstance(node, dict) or node.get("type") == "utf8":
        return node
    copy = {key: _copy_nodes(member, places) for key, member in node.items()}
    places.extend((copy, key) for key, member in node.items() if isinstance(member, np.ndarray))
    return copy
