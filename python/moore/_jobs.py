from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from . import _native
from ._arguments import Source, Text, check_positive, choice, is_text, limits, read, states
from ._universe import as_universe

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from ._universe import Pattern

# What a cell of a position shows, besides the hints 0 to 8.
HIDDEN = 9
FLAG = 10

_METHODS = ("auto", "enumerate", "sample", "sat")  # in the order of moore_method


class Result(dict[str, Any]):
    """What the command prints with --json. Each key is an attribute too."""

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"this result has no {key!r}, only: {', '.join(self)}")
        return self[key]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def identify(pattern: Pattern, *, rule: str | None = None, max_generations: int | None = None,
             objects: bool = False, timeout: float | None = None,
             max_memory: int | None = None) -> Result:
    """What a pattern is or becomes, as 'moore identify' has it. A limit makes the type unknown."""
    check_positive(max_generations=max_generations)
    universe = as_universe(pattern, rule)
    with universe._lock:
        return _native.identify(Result, universe._handle, max_generations, objects,
                                limits(None, timeout, max_memory))


def verify(puzzle: Text, answer: Pattern, *, at: tuple[int, int] | None = None,
           max_generations: int | None = None, timeout: float | None = None,
           max_memory: int | None = None) -> Result:
    """Judges an answer, as 'moore puzzle verify' does. A limit leaves the status undecided."""
    check_positive(max_generations=max_generations)
    source = read(puzzle, _native.PUZZLES)
    universe = as_universe(answer, is_answer=True)
    with universe._lock:
        return _native.verify(Result, *source[:2], universe._handle, max_generations,
                              at is not None, (0, 0) if at is None else at,
                              limits(None, timeout, max_memory))


def solve(puzzle: Text, *, max_population: int | None = None, max_generations: int | None = None,
          method: str = "auto", seed: str | int | None = None, all: bool = False,
          first: bool = False, best: int | None = None, samples: int | None = None,
          threads: int | None = None, timeout: float | None = None,
          max_memory: int | None = None) -> Result:
    """Searches for the best answer, as 'moore puzzle solve' does.

    Without bounds or a timeout it may never end. After a limit, the result says how far it got.
    """
    return _native.solve(Result, *read(puzzle, _native.PUZZLES)[:2],
                         choice("method", method, _METHODS), max_population, max_generations,
                         None if seed is None else str(seed), all, first, best, samples,
                         limits(threads, timeout, max_memory))


def hints(mines: ArrayLike) -> NDArray[np.int8]:
    """For an array in which a mine is 1: the mines next to each cell, and -1 for a mine."""
    import numpy as np

    cells = states(mines)
    result = np.empty(cells.shape, np.int8)
    _native.hints(cells.shape[1], cells, result)
    return result


def odds(position: Text | ArrayLike, mines: int | None = None, *, timeout: float | None = None,
         max_memory: int | None = None) -> Result:
    """A Minesweeper position's exact odds and best move, as 'moore mines solve' has them.

    The position is a path, text, or an array of hints, HIDDEN and FLAG. `mines` is their total,
    unless the text has that.
    """
    if is_text(position):
        source = read(cast(Text, position))
    elif mines is None:
        raise ValueError("the number of mines is missing; expected it with an array")
    else:
        cells = states(position, most=FLAG)
        symbols = bytes.maketrans(bytes(range(FLAG + 1)), b"012345678HF")
        rows = b"\n".join(row.tobytes().translate(symbols) for row in cells)
        source = Source(text=f"{cells.shape[1]}x{cells.shape[0]}x{mines}\n".encode() + rows)
    return _native.odds(Result, *source[:2], mines, limits(None, timeout, max_memory))
