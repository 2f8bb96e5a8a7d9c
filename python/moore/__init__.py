"""Conway's Life and Minesweeper, fast and exact. x runs right and y down; arrays are [y, x].

>>> import moore
>>> moore.Universe("gosper-gun").step(10**30).population
166666666666666666666666666713
"""
from . import _native
from ._jobs import FLAG, HIDDEN, Result, hints, identify, odds, solve, verify
from ._universe import Box, Universe

__all__ = ["FLAG", "HIDDEN", "Box", "Result", "Universe", "hints", "identify", "odds", "solve",
           "verify"]
__version__ = _native.VERSION
