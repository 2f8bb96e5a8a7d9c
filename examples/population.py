#!/usr/bin/env python3
"""From Python, through ctypes: the population of a built-in pattern at any generation.

    python3 population.py gosper-gun 3e22
"""
import ctypes
import sys
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_size_t, c_uint64, c_void_p

Number = c_char * 2496  # MOORE_NUMBER_SIZE


class Error(ctypes.Structure):
    """moore_error"""

    _fields_ = [
        ("status", c_int),
        ("line", c_uint64),
        ("column", c_uint64),
        ("message", c_char * 320),
    ]


class Summary(ctypes.Structure):
    """moore_summary"""

    _fields_ = [
        ("size", c_size_t),
        *((name, Number) for name in ("generation", "population", "x", "y", "width", "height")),
        ("rule", c_char * 192),
    ]


moore = ctypes.CDLL("libmoore.so.0")
moore.moore_pattern_builtin.argtypes = [c_char_p, c_char_p, POINTER(c_void_p), POINTER(Error)]
moore.moore_pattern_advance.argtypes = [
    c_void_p, c_char_p, c_void_p, c_void_p, c_void_p, POINTER(Error)
]
moore.moore_pattern_summarize.argtypes = [c_void_p, c_void_p, POINTER(Summary), POINTER(Error)]
moore.moore_pattern_free.argtypes = [c_void_p]
moore.moore_pattern_free.restype = None


class MooreError(Exception):
    """A call that did not return MOORE_OK."""


def call(function: str, *arguments: object) -> None:
    """Calls a function whose last argument is a moore_error."""
    error = Error()
    if getattr(moore, function)(*arguments, byref(error)) != 0:
        raise MooreError(error.message.decode())


def population(name: str, generations: str) -> int:
    pattern = c_void_p()
    summary = Summary(size=ctypes.sizeof(Summary))
    try:
        call("moore_pattern_builtin", name.encode(), None, byref(pattern))
        call("moore_pattern_advance", pattern, generations.encode(), None, None, None)
        call("moore_pattern_summarize", pattern, None, byref(summary))
    finally:
        moore.moore_pattern_free(pattern)
    return int(summary.population)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: population.py PATTERN GENERATIONS")
    try:
        print(population(sys.argv[1], sys.argv[2]))
    except MooreError as failure:
        sys.exit(str(failure))
