"""Universes and hints, against plain NumPy."""
import copy
import doctest
import gzip
import os
import pickle
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

import moore

ROOT = Path(__file__).resolve().parents[2]
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
Cells = NDArray[np.generic]


def random_cells(height: int, width: int) -> Cells:
    return np.random.default_rng([height, width]).random((height, width)) < 0.4


def neighbours(cells: Cells, is_torus: bool = False) -> Cells:
    padded = np.pad(cells.astype(int), 1, "wrap" if is_torus else "constant")
    height, width = cells.shape
    return sum(padded[y:y + height, x:x + width] for y in range(3) for x in range(3)) - cells


def life(cells: Cells, steps: int, is_torus: bool = False, births: tuple[int, ...] = (3,)) -> Cells:
    for _ in range(steps):
        count = neighbours(cells, is_torus)
        cells = np.where(cells, np.isin(count, (2, 3)), np.isin(count, births))
    return cells


class Arrays(unittest.TestCase):
    def test_steps_and_hints(self) -> None:
        for shape in (1, 1), (1, 9), (9, 1), (2, 3), (31, 64), (66, 131):
            cells = random_cells(*shape)
            assert_array_equal(moore.hints(cells), np.where(cells, -1, neighbours(cells)))
            assert_array_equal(moore.Universe(cells).step(9).to_numpy(), life(cells, 9))
            torus = moore.Universe(cells, edges="torus", rule="B36/S23")
            assert_array_equal(torus.step(4).step().to_numpy(), life(cells, 5, True, (3, 6)))
            plane = moore.Universe(cells, edges="open").step(9)
            assert_array_equal(plane.coordinates(),
                               np.argwhere(life(np.pad(cells, 9), 9))[:, ::-1] - 9)

    def test_any_type_and_strides(self) -> None:
        for kind in [*np.typecodes["AllInteger"], "?", ">i4", "f8"]:
            whole = random_cells(20, 30).astype(kind)
            whole.flags.writeable = False
            for cells in whole, whole.T, whole[::-2, 3::3], np.broadcast_to(whole[0], (4, 30)):
                result = moore.Universe(cells).to_numpy()
                assert_array_equal(result, cells)
                self.assertEqual(result.dtype, np.uint8)
                assert_array_equal(moore.hints(cells) == -1, cells)
        self.assertEqual(moore.hints(np.zeros((0, 3))).dtype, np.int8)

    def test_threads_may_change_between_steps(self) -> None:
        cells = random_cells(2500, 2500)
        universe = moore.Universe(cells)
        for threads in 1, 3, None, 2:
            universe.step(11, threads=threads)
        assert_array_equal(universe.to_numpy(), moore.Universe(cells).step(44).to_numpy())

    def test_many_states(self) -> None:
        cells = np.arange(256).reshape(16, 16)
        assert_array_equal(moore.Universe(cells, rule="B2/S/256").to_numpy(), cells)

    def test_wrong_arrays(self) -> None:
        for cells, words in [([[0, 2]], "no state 2|is 2"), ([[256]], "holds 256"), ([[-1]], "-1"),
                             ([[0.5]], "0.5"), ([[np.nan]], "nan"), ([[2**32 + 1]], "holds"),
                             ([0, 1], "shape"), ([[[1]]], "shape"), (1, "shape")]:
            for function in moore.Universe, moore.hints:
                self.assertRaisesRegex(ValueError, words, function, cells)
        self.assertRaisesRegex(ValueError, "one cell", moore.Universe, np.zeros((0, 3)))
        self.assertRaises(TypeError, moore.Universe, [["X"]])

    def test_regions_and_edits(self) -> None:
        universe = moore.Universe(np.zeros((4, 6)))
        self.assertEqual((universe.region, universe.bounding_box), ((-3, -2, 6, 4), None))
        universe.paste(GLIDER, -1, -2)
        self.assertEqual(universe.bounding_box, (-1, -2, 3, 3))
        assert_array_equal(universe.to_numpy((-2, -3, 5, 5)), np.pad(GLIDER, 1))
        self.assertRaises(ValueError, universe.paste, GLIDER, 2, 0)
        self.assertEqual(universe.population, 5)
        assert_array_equal(moore.Universe(GLIDER, rule="B3/S23:T3,0").to_numpy(), GLIDER)


class Patterns(unittest.TestCase):
    def test_every_source(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, os.fsdecode(b"\xe9 glider.gz"))
            path.write_bytes(gzip.compress("x = 3, y = 3\r\nbo$2bo$3o!\r\n".encode("utf-16")))
            for source in (path, str(path), path.read_bytes(), "Glider", "bo$2bo$3o!",
                           ".X.\n..X\nXXX", [".X.", "..X", "XXX"], moore.Universe("glider")):
                assert_array_equal(moore.Universe(source).to_numpy(), GLIDER)
        self.assertEqual(moore.Universe("xq4_153").population, 5)
        self.assertEqual(moore.Universe("o.o.oo").population, 4)

    def test_wrong_arguments(self) -> None:
        self.assertRaisesRegex(ValueError, "no file or built-in", moore.Universe, "glidr")
        self.assertRaisesRegex(ValueError, "^2:2: ", moore.Universe, "x = 3, y = 1\no%!")
        self.assertRaises(FileNotFoundError, moore.Universe, "missing.rle")
        for options in {"rule": "B9"}, {"engine": "fast"}, {"edges": "torus"}, {"rule": "B3\0"}:
            self.assertRaises(ValueError, moore.Universe, "glider", **options)
        glider = moore.Universe("glider")
        self.assertRaisesRegex(ValueError, "negative", glider.step, -1)
        self.assertRaises(ValueError, glider.step, 2**4000)
        self.assertRaises(TypeError, glider.step, 1.5)
        self.assertRaises(ValueError, glider.step, timeout=0)
        self.assertEqual(glider.generation, 0)

    def test_big_integers(self) -> None:
        glider = moore.Universe("glider").step(4 * 10**30)
        self.assertEqual(glider.generation, 4 * 10**30)
        self.assertEqual(glider.bounding_box, (10**30, 10**30, 3, 3))
        assert_array_equal(glider.to_numpy(), GLIDER)
        gun = moore.Universe("gosper-gun").step(30 * 10**21)
        self.assertEqual(gun.population, 36 + 5 * 10**21)
        self.assertRaises(ValueError, gun.to_numpy)
        self.assertRaises(ValueError, gun.coordinates)

    def test_copies(self) -> None:
        for first in (moore.Universe(random_cells(7, 10), edges="torus", rule="B036/S23").step(3),
                      moore.Universe("acorn", rule="B3/S23/5").step(5)):
            for second in copy.copy(first), pickle.loads(pickle.dumps(first)):
                self.assertEqual(repr(second), repr(first))
                self.assertEqual(second.step(3).to_text(), copy.deepcopy(first).step(3).to_text())

    def test_formats(self) -> None:
        block = moore.Universe("block")
        for name, words in {"rle": "2o$2o!", "cells": "OO\nOO", "life105": "#Life 1.05",
                            "life106": "#Life 1.06", "mc": "[M2]", "grid": "XX\nXX",
                            "judge": "2 2 0\n"}.items():
            self.assertIn(words, block.to_text(name))
        self.assertIn(b"<svg", block.to_picture("svg"))
        self.assertEqual(block.to_picture("gif")[:3], b"GIF")
        self.assertEqual(block._repr_png_()[1:4], b"PNG")


class ManyStates(unittest.TestCase):
    def test_a_rule_file_goes_with_a_copy(self) -> None:
        """Under this rule, a state rises to the next for as long as it can."""
        steps = "".join(f"{state},0,0,{state + 1}\n" for state in range(1, 255))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "Rise.rule").write_text(
                f"@RULE Rise\n@TABLE\nn_states:256\nneighborhood:oneDimensional\n"
                f"symmetries:none\n{steps}")
            Path(folder, "one.rle").write_text("x = 1, y = 1, rule = Rise\nA!")
            assert_array_equal(moore.Universe(Path(folder, "one.rle")).step(99).to_numpy(), [[100]])
            first = moore.Universe([[1, 0, 250]], rule="Rise", rules=folder)
        for each in copy.copy(first), pickle.loads(pickle.dumps(first)), moore.Universe(first):
            assert_array_equal(each.step(9).to_numpy(), [[10, 0, 255]])
        self.assertRaisesRegex(ValueError, "Rise.rule", moore.Universe, rule="Rise")

    def test_marks(self) -> None:
        kept = moore.Universe([[1, 1, 6], [1, 1, 0]], rule="LifeHistory", keep_marks=True)
        assert_array_equal(copy.copy(kept).step().to_numpy(), [[1, 2, 6], [1, 2, 0]])
        hidden = moore.Universe("x = 3, y = 2, rule = LifeHistory\n2AF$2A!")
        self.assertEqual(copy.copy(hidden).step().population, 2)
        with self.assertWarnsRegex(Warning, "boundary"):
            self.assertIn("2o$2o!", hidden.to_text())


class Documents(unittest.TestCase):
    def test_sessions(self) -> None:
        self.assertEqual(doctest.testmod(moore).failed, 0)
        for page in *ROOT.glob("*.md"), *ROOT.glob("docs/*.md"):
            text = re.sub("(?m)^```.*", "", page.read_text(encoding="utf-8"))
            session = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
            failed, tried = doctest.DocTestRunner().run(session)
            self.assertEqual((failed, tried), (0, text.count(">>> ")), page)


unittest.main()
