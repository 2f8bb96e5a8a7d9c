from __future__ import annotations

import functools
import operator
import os
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, cast

from . import _native
from ._arguments import Source, Text, choice, is_text, limits, read, states

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Pattern: TypeAlias = "Universe | Text | ArrayLike"

Edges: TypeAlias = Literal["dead", "torus", "open"]

# In the order of moore_format and moore_picture_format.
_FORMATS = ("rle", "cells", "life105", "life106", "mc", "grid", "judge")
_PICTURES = ("png", "gif", "svg")


class Box(NamedTuple):
    """A rectangle of cells, from its top-left one."""
    x: int
    y: int
    width: int
    height: int


def _with_edges(rule: str | None, edges: Edges | None, width: int, height: int) -> str | None:
    """The rule with Golly's suffix for a grid of that size, unless it names a grid of its own."""
    if rule and ":" in rule:
        if edges:
            raise ValueError(f"the rule {rule} has a grid of its own; expected no edges with it")
        return rule
    shape = ("P", "T", None)[choice("edges", edges or "dead", ("dead", "torus", "open"))]
    if shape and not (width and height):
        raise ValueError(f"the array has the shape {height, width}; expected at least one cell")
    return f"{rule or 'B3/S23'}:{shape}{width},{height}" if shape else rule


class Universe:
    """A pattern that is being run. It keeps its engine and caches, so short steps are cheap.

    `pattern` is an array of states, a path, a built-in name, text in any format, or another
    universe. An array has "dead" `edges` by default, or is a "torus", or lies at 0,0 on the "open"
    plane. `rule` replaces the pattern's own, or B3/S23. `rules` is a folder of Golly's .rule files,
    and `keep_marks` keeps the marks of a History or Super rule as states.
    """

    def __init__(self, pattern: Pattern | None = None, *, rule: str | None = None,
                 edges: Edges | None = None, engine: str = "auto",
                 rules: str | os.PathLike[str] = "", keep_marks: bool = False) -> None:
        if rules and not os.path.isdir(rules):
            raise NotADirectoryError(f"rules is {rules!r}; expected a folder of .rule files")
        if isinstance(pattern, Universe):
            keep_marks |= pattern._keep_marks
            pattern = pattern._whole()
        if pattern is None or is_text(pattern):
            if edges not in (None, "open"):
                raise ValueError("only an array has edges; expected a rule such as 'B3/S23:T64,64'")
            source = Source() if pattern is None else read(cast(Text, pattern), _native.PATTERNS)
            self._load(source, rule, engine, rules, keep_marks)
            return
        cells = states(pattern)
        self._load(Source(), _with_edges(rule, edges, cells.shape[1], cells.shape[0]), engine,
                   rules, keep_marks)
        self.paste(cells, *_native.grid(self._handle)[:2])

    def _load(self, source: Source, rule: str | None, engine: str = "auto",
              rules: str | os.PathLike[str] = "", keep_marks: bool = False,
              is_answer: bool = False) -> None:
        self._lock = threading.RLock()
        self._engine = engine
        self._keep_marks = keep_marks
        self._handle = _native.load(source.name, source.text, rule, os.fsencode(rules),
                                    source.folder, keep_marks,
                                    choice("engine", engine, _native.ENGINES), is_answer, limits())

    def step(self, generations: int = 1, *, threads: int | None = None,
             timeout: float | None = None, max_memory: int | None = None) -> Universe:
        """Advances in place, and returns itself.

        After TimeoutError, MemoryError or KeyboardInterrupt it is exact for its `generation`.
        """
        with self._lock:
            _native.step(self._handle, str(operator.index(generations)),
                         limits(threads, timeout, max_memory))
        return self

    def _summary(self) -> _native.Summary:
        with self._lock:
            return _native.summary(self._handle, limits())

    def _count(self, key: Literal["generation", "population"]) -> int:
        with self._lock:
            try:
                return int(getattr(_native, key)(self._handle))
            except ValueError:  # past 64 bits
                return int(self._summary()[key])

    @property
    def generation(self) -> int:
        return self._count("generation")

    @property
    def population(self) -> int:
        return self._count("population")

    @property
    def rule(self) -> str:
        """In its canonical spelling, with any grid."""
        return self._summary()["rule"]

    @property
    def bounding_box(self) -> Box | None:
        """None if there are no cells."""
        box = Box(*map(int, self._summary()["box"]))
        return box if box.width else None

    @property
    def region(self) -> Box:
        """What `to_numpy` gives: the whole of a bounded grid, and elsewhere the bounding box."""
        with self._lock:
            x, y, width, height = _native.grid(self._handle)
            if not (width and height):
                box = self.bounding_box or Box(0, 0, 0, 0)
                x, width = (x, width) if width else (box.x, box.width)
                y, height = (y, height) if height else (box.y, box.height)
        return Box(x, y, width, height)

    def to_numpy(self, region: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """A new array of the states in x, y, width, height."""
        import numpy as np

        with self._lock:
            x, y, width, height = self.region if region is None else map(operator.index, region)
            if width * height >> 48 > 0:
                raise ValueError(f"{width}x{height} cells are too many; expected a smaller region")
            cells = np.empty((height, width), np.uint8)
            handle = self._handle
            dx, dy = (0 if abs(place) < 2**62 else -place for place in (x, y))
            if dx or dy:  # the library's windows have 64-bit coordinates
                handle = _native.moved(handle, str(dx), str(dy), limits())
            _native.get_cells(handle, x + dx, y + dy, width, cells)
        return cells

    def coordinates(self) -> NDArray[np.int64]:
        """A row of x, y for each cell that is not in state 0, in reading order."""
        import numpy as np

        with self._lock:
            count = _native.get_points(self._handle, np.empty((0, 2), np.int64))
            points = np.empty((count, 2), np.int64)
            _native.get_points(self._handle, points)
        return points

    def paste(self, array: ArrayLike, x: int = 0, y: int = 0) -> None:
        """Replaces the cells of a rectangle, whose top-left one is at x, y."""
        cells = states(array)
        with self._lock:
            _native.set_cells(self._handle, x, y, cells.shape[1], cells)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as rle, cells, life105, life106, mc, grid or judge."""
        with self._lock:
            text = _native.write(self._handle, choice("format", format, _FORMATS), limits())
        return text.decode()

    def _whole(self) -> bytes:
        """Text that needs no rule folder, and loses no boundary cell."""
        with self._lock:
            return _native.write(self._handle, -1, limits())

    def to_picture(self, format: str = "png") -> bytes:
        """The contents of a png, gif or svg file."""
        with self._lock:
            return _native.render(self._handle, choice("format", format, _PICTURES), limits())

    # For notebooks. SVG needs no library, but is large for a large field.
    if _native.HAS_PNG:
        def _repr_png_(self) -> bytes:
            return self.to_picture("png")
    else:
        def _repr_svg_(self) -> str:
            return self.to_picture("svg").decode()

    def __repr__(self) -> str:
        return "<moore.Universe {rule}, generation {generation}, population {population}>".format(
            **self._summary())

    def __reduce__(self) -> tuple[Callable[..., Universe], tuple[bytes]]:
        """For pickle and copy."""
        make = functools.partial(type(self), engine=self._engine, keep_marks=self._keep_marks)
        return make, (self._whole(),)


def as_universe(pattern: Pattern, rule: str | None = None, is_answer: bool = False) -> Universe:
    """For a job that only reads the pattern. An array lies on the open plane."""
    if isinstance(pattern, Universe):
        return pattern if rule is None else Universe(pattern, rule=rule)
    if not is_text(pattern):
        return Universe(states(pattern), rule=rule, edges=None if rule and ":" in rule else "open")
    universe = Universe.__new__(Universe)
    universe._load(read(cast(Text, pattern), _native.PATTERNS), rule, is_answer=is_answer)
    return universe
