"""Times the package against the usual NumPy, on one thread. python.c reads the lines printed."""
import math
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

import moore

Cells = NDArray[np.uint8]


def neighbours(cells: Cells) -> Cells:
    p = np.pad(cells, 1)
    count: Cells = (p[:-2, :-2] + p[:-2, 1:-1] + p[:-2, 2:] + p[1:-1, :-2] + p[1:-1, 2:] +
                    p[2:, :-2] + p[2:, 1:-1] + p[2:, 2:])
    return count


def numpy_life(cells: Cells, steps: int) -> Cells:
    for _ in range(steps):
        count = neighbours(cells)
        cells = ((count == 3) | ((cells == 1) & (count == 2))).astype(np.uint8)
    return cells


def numpy_hints(mines: Cells) -> NDArray[np.int8]:
    return np.where(mines == 1, np.int8(-1), neighbours(mines).view(np.int8))


def moore_life(cells: Cells, steps: int, at_once: int) -> Cells:
    universe = moore.Universe(cells)
    for _ in range(steps // at_once):
        cells = universe.step(at_once, threads=1).to_numpy()
    return cells


def compare(work: str, target: float, *both: Callable[[], ArrayLike]) -> None:
    best = [math.inf, math.inf]
    for turn in range(14):
        start = time.process_time()
        both[turn % 2]()
        best[turn % 2] = min(best[turn % 2], time.process_time() - start)
    if not np.array_equal(both[0](), both[1]()):
        raise SystemExit(f"{work}: the results differ")
    print(1e3 * best[0], 1e3 * best[1], target, work)


def random_cells(side: int, density: float) -> Cells:
    return (np.random.default_rng(1).random((side, side)) < density).astype(np.uint8)


large, small, mines = random_cells(1024, 0.5), random_cells(200, 0.5), random_cells(1000, 0.2)
compare("Python, 1024x1024, 100 steps", 40,
        lambda: moore_life(large, 100, 100), lambda: numpy_life(large, 100))
compare("Python, an array after each step", 5,
        lambda: moore_life(large, 100, 1), lambda: numpy_life(large, 100))
compare("Python, 200x200, 200 steps", 25,
        lambda: moore_life(small, 200, 200), lambda: numpy_life(small, 200))
compare("Python, hints for 1000x1000", 1.5, lambda: moore.hints(mines), lambda: numpy_hints(mines))
