"""The results are the command's."""
import json
import os
import subprocess
import unittest
from pathlib import Path

import moore

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PUZZLE = EXAMPLES / "destroy.puzzle"


class Jobs(unittest.TestCase):
    def assert_as_command(self, result: moore.Result, *words: object, text: str = "") -> None:
        printed = subprocess.run([os.environ["MOORE"], *map(str, words), "--json"], input=text,
                                 capture_output=True, text=True, check=False).stdout
        # The command rounds its probabilities.
        self.assertEqual(*(json.loads(each, parse_float=lambda digits: round(float(digits), 9))
                           for each in (json.dumps(result), printed)))

    def test_identify(self) -> None:
        for name in "tnb", "glider", "gosper-gun", "diehard":
            self.assert_as_command(moore.identify(name, objects=True),
                                   "identify", name, "--objects")
        self.assert_as_command(moore.identify(moore.Universe("acorn"), rule="B36/S23",
                                              max_generations=9),
                               "identify", "acorn", "-rB36/S23", "--max-generations=9")
        self.assertEqual(moore.identify([[1, 1, 1]]).name, "blinker")
        self.assertEqual(moore.identify("tnb").census, {"xp2_7": 1, "xs4_33": 1})
        self.assertFalse(hasattr(moore.identify("block"), "lifespan"))

    def test_puzzles(self) -> None:
        found = moore.solve(PUZZLE, max_population=5, best=2, threads=1)
        self.assert_as_command(found, "puzzle", "solve", PUZZLE, "--max-population=5", "--best=2",
                               "--threads=1")
        for answer in found.answer, [[cell == "X" for cell in row] for row in found.answer]:
            self.assertEqual(moore.verify(PUZZLE.read_text(), answer).generation, found.generation)
        self.assertEqual(moore.solve("tnb", max_population=3).status, "none")
        self.assertEqual(moore.solve("tnb", samples=300).samples, 300)
        self.assert_as_command(moore.solve("tnb", method="sat", max_generations=3),
                               "puzzle", "solve", "tnb", "--method=sat", "--max-generations=3")
        self.assert_as_command(moore.verify("tnb", "glider", at=(6, 3)),
                               "puzzle", "verify", "tnb", "glider", "--at=6,3")
        self.assertRaises(ValueError, moore.solve, "tnb", max_population=-1)
        self.assertRaises(ValueError, moore.solve, "tnb", all=True, first=True)

    def test_odds(self) -> None:
        position = EXAMPLES / "position.mine"
        self.assert_as_command(moore.odds(position), "mines", "solve", position)
        hidden, flag = moore.HIDDEN, moore.FLAG
        self.assert_as_command(moore.odds([[hidden, 2, hidden], [flag, hidden, hidden]], 2),
                               "mines", "solve", text="3x2x2\nH2H\nFHH\n")
        self.assert_as_command(moore.odds("H3H", 2), "mines", "solve", text="3x1x2\nH3H\n")
        self.assertRaisesRegex(ValueError, "holds 11", moore.odds, [[11]], 1)
        self.assertRaisesRegex(ValueError, "several", moore.odds, "1x1x0\nH\n1x1x0\nH\n")


unittest.main()
