"""From what a caller gives to what the extension takes."""
from __future__ import annotations

import os
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:  # NumPy is slow to import, so that waits for the first array
    import numpy as np
    from numpy.typing import NDArray

    from ._native import Limits

# A path, a built-in name, the text itself, or its lines.
Text: TypeAlias = str | bytes | os.PathLike[str] | list[str]


class Source(NamedTuple):
    name: str | None = None
    text: bytes | None = None  # None for something built in
    folder: bytes = b""  # of its file


def read(given: Text, built_in: Sequence[str] = ()) -> Source:
    """As in the command, an existing file wins over a name."""
    if isinstance(given, bytes):
        return Source(text=given)
    if isinstance(given, list):
        return Source(text="\n".join(given).encode())
    if isinstance(given, str) and not os.path.isfile(given):
        if given.lower() in built_in:
            return Source(given.lower())
        if "\n" in given:
            return Source(text=given.encode())
        # An extension shows a missing file, unless its letters could all be cells.
        if not re.search(r"\w\.(?![borx]+$)[a-z][a-z\d]+$", given):
            return Source(f"{given[:40]!r} is no file{' or built-in name' if built_in else ''}; "
                          "read as text", given.encode())
    return Source(os.fsencode(given).decode(errors="replace"), Path(given).read_bytes(),
                  os.fsencode(Path(given).parent))


def is_text(given: object) -> bool:
    if isinstance(given, list):
        return all(isinstance(line, str) for line in given) and bool(given)
    return isinstance(given, (str, bytes, os.PathLike))


def states(given: object, most: int = 255) -> NDArray[np.uint8]:
    """The array with a byte for each cell, row after row. No value is changed on the way."""
    import numpy as np

    array = np.asarray(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"the cells are of type {array.dtype}; expected whole numbers or booleans")
    if array.ndim != 2:
        raise ValueError(f"the array has the shape {array.shape}; expected rows and columns")
    if array.dtype.char in "?B" and most == 255:
        return np.ascontiguousarray(array).view(np.uint8)
    with np.errstate(invalid="ignore"):
        cells = array.astype(np.uint8, order="C")
    is_wrong = (cells != array) | (cells > most)
    if is_wrong.any():
        y, x = np.argwhere(is_wrong)[0]
        raise ValueError(f"the array holds {array[y, x]} at [{y}, {x}], which is no cell's state")
    return cells


def limits(threads: int | None = None, timeout: float | None = None,
           max_memory: int | None = None) -> Limits:
    if threads is not None or timeout is not None or max_memory is not None:
        check_positive(threads=threads, timeout=timeout, max_memory=max_memory)
    return threads, timeout or 0, max_memory, threading.get_ident() == threading.main_thread().ident


def check_positive(**values: float | None) -> None:
    """The library would take a 0 for the default."""
    for name, value in values.items():
        if value is not None and not value > 0:
            raise ValueError(f"{name} is {value}; expected a number above 0, or None")


def choice(name: str, given: str, choices: Sequence[str]) -> int:
    if given not in choices:
        raise ValueError(f"{name} is {given!r}; expected one of: {', '.join(choices)}")
    return choices.index(given)
