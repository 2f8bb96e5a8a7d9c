"""Signals, threads, limits, leaks and misuse."""
import contextlib
import ctypes
import gc
import random
import signal
import subprocess
import sys
import threading
import unittest
import warnings
from collections.abc import Callable, Iterator

import numpy as np

import moore
from moore import _native

FOREVER = 10**18


def chaos() -> moore.Universe:
    """It never falls into a cycle."""
    return moore.Universe(np.random.default_rng(1).random((200, 200)) < 0.3, rule="B2/S",
                          edges="torus", engine="dense")


@contextlib.contextmanager
def signal_soon(handler: Callable[..., object]) -> Iterator[None]:
    """The signal comes from a thread, which can send it only if the GIL is free."""
    before = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        yield
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


def bytes_allocated() -> int:
    class Statistics(ctypes.Structure):  # glibc's mallinfo2
        _fields_ = [("counts", ctypes.c_size_t * 10)]

    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Statistics
    gc.collect()
    return mallinfo().counts[4] + mallinfo().counts[7]


class Safety(unittest.TestCase):
    def test_ctrl_c(self) -> None:
        universe = chaos()
        for job in (lambda: universe.step(FOREVER), lambda: moore.solve("tnb"),
                    lambda: moore.solve("tnb", method="sat"),
                    lambda: moore.identify(universe, max_generations=2**28)):
            with self.assertRaises(KeyboardInterrupt), signal_soon(signal.default_int_handler):
                job()
        self.assertEqual(universe.to_text(), chaos().step(universe.generation).to_text())

    def test_a_handler_cannot_enter_a_busy_universe(self) -> None:
        universe = chaos()
        with self.assertRaisesRegex(RuntimeError, "another call"), signal_soon(
                lambda *_: universe.paste([[1]])):
            universe.step(FOREVER)

    def test_limits(self) -> None:
        self.assertRaises(TimeoutError, chaos().step, FOREVER, timeout=0.01)
        self.assertRaises(MemoryError, moore.Universe("acorn").step, 10**5, max_memory=1000)
        self.assertEqual(moore.solve("tnb", timeout=0.01).status, "undecided")

    def test_threads_share_a_universe(self) -> None:
        universe = chaos()
        threads = [threading.Thread(target=lambda: [universe.step(5).to_numpy() for _ in range(50)])
                   for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(universe.to_text(), chaos().step(1000).to_text())

    def test_exit_during_a_job(self) -> None:
        script = """if True:
            import moore, threading, time
            threading.Thread(target=lambda: moore.solve("tnb", threads=2), daemon=True).start()
            time.sleep(0.2)"""
        subprocess.run([sys.executable, "-B", "-c", script], check=True)

    def test_nothing_leaks(self) -> None:
        def work() -> None:
            universe = moore.Universe(np.eye(9)).step(3)
            universe.to_numpy(), universe.coordinates(), universe.to_text(), repr(universe)
            moore.Universe("block").to_picture("svg")
            moore.identify("glider", objects=True), moore.odds("H1H", 1), moore.hints([[1]])
            moore.verify("tnb", "block", max_generations=2), moore.solve("tnb", max_population=0)
            for wrong in (lambda: moore.Universe([[2]]), lambda: moore.Universe("?"),
                          lambda: moore.odds("1x1x0\nH\n1x1x0\nH"), lambda: moore.solve("?")):
                self.assertRaises(ValueError, wrong)

        sizes = []
        for _ in range(6):
            for _ in range(20):
                work()
            sizes.append((bytes_allocated(), sys.getallocatedblocks()))
        # Caches fill now and then, but a leak shows in every round.
        self.assertLess(np.diff(sizes, axis=0).min(axis=0).max(), 20)

    def test_the_extension_trusts_no_argument(self) -> None:
        handle, limits = moore.Universe("glider")._handle, (1, 0.01, 1 << 26, True)
        cells = np.zeros((2, 3), np.uint8)
        calls = {
            "load": [None, b"3o!", None, b"", b"", False, 0, False, limits],
            "step": [handle, "1", limits],
            "moved": [handle, "1", "1", limits],
            "write": [handle, 0, limits], "render": [handle, 2, limits], "grid": [handle],
            "get_cells": [handle, 0, 0, 3, cells], "set_cells": [handle, 0, 0, 3, cells],
            "get_points": [handle, cells], "hints": [3, cells, cells.copy()],
            "identify": [dict, handle, 9, True, limits], "odds": [dict, None, b"H1", 1, limits],
            "verify": [dict, "tnb", None, handle, 9, False, (0, 0), limits],
        }
        wrong = [None, -1, 0, 99, 2**31 - 1, 2**63 - 1, -2**63, 2**70, "", "x", b"", list, int, (),
                 (2**63 - 1, -2**63), bytearray(1), cells.T, handle, (2**40, -1.0, 1, True)]
        pick = random.Random(1).choice
        for name, right in calls.items():
            getattr(_native, name)(*right)
            for _ in range(100):
                arguments = right.copy()
                for _ in range(pick([1, 1, 2])):
                    arguments[pick(range(len(right)))] = pick(wrong)
                with warnings.catch_warnings(action="ignore"), contextlib.suppress(
                        TypeError, ValueError, OverflowError, MemoryError, TimeoutError):
                    getattr(_native, name)(*arguments)


unittest.main()
