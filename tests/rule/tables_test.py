"""Random tables of every neighbourhood and symmetry, and random trees, run as they do in bgolly."""
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

MOORE = os.environ["MOORE"]
SIDE = 24
SHAPES = {
    "Moore": (9, "none rotate4 rotate8 reflect_horizontal rotate4reflect rotate8reflect permute"),
    "vonNeumann": (5, "none rotate4 reflect_horizontal rotate4reflect permute"),
    "hexagonal": (7, "none rotate2 rotate3 rotate6 rotate6reflect permute"),
    "oneDimensional": (3, "none reflect permute"),
}


def random_table(rng: random.Random, shape: str, symmetries: str, used: list[int]) -> str:
    """A variable that comes twice in a line is bound, and may then be the result."""
    lines = ["@TABLE", f"n_states:{used[-1] + 1}", f"neighborhood:{shape}",
             f"symmetries:{symmetries}"]
    names = rng.sample("abcdefgh", 8)
    for name in names:
        states = rng.sample(used, rng.randint(2, len(used)))
        lines.append(f"var {name}={{{','.join(map(str, states))}}}")
    size = SHAPES[shape][0]
    for _ in range(3 if symmetries == "permute" else 12):
        words = [rng.choice(names[:2] if symmetries == "permute" else names)
                 if rng.random() < 0.6 else str(rng.choice(used)) for _ in range(size)]
        words[rng.randrange(size)] = str(rng.choice(used[1:]))  # empty space stays empty
        lines.append(",".join([*words, rng.choice([*words, *map(str, used)])]))
    return "\n".join(lines)


def random_tree(rng: random.Random, neighbours: int, states: int) -> str:
    """Each level has three nodes, and the first of them leads to 0 in empty space."""
    nodes: list[str] = []
    for level in range(1, neighbours + 2):
        below = range(states) if level == 1 else range(len(nodes) - 3, len(nodes))
        for _ in range(1 if level > neighbours else 3):
            entries = [below[0], *rng.choices(below, k=states - 1)]
            if len(nodes) % 3:
                entries[0] = rng.choice(below)
            nodes.append(" ".join(map(str, [level, *entries])))
    return "\n".join(["@TREE", f"num_states={states}", f"num_neighbors={neighbours}",
                      f"num_nodes={len(nodes)}", *nodes])


def symbol(state: int) -> str:
    page, letter = divmod(state - 1, 24)
    return ["", *"pqrstuvwxy"][page] + chr(ord("A") + letter) if state else "."


def cells_of(rle: str) -> str:
    return re.sub(r"(?m)^[#x].*=.*|\s", "", rle)


class AgainstGolly(unittest.TestCase):
    def agrees(self, rng: random.Random, rule: str, used: list[int], function: str = "",
               algorithm: str = "RuleLoader") -> None:
        with tempfile.TemporaryDirectory() as folder:
            if function:
                Path(folder, "Trial.rule").write_text(f"@RULE Trial\n{function}\n")
            rows = ("".join(map(symbol, rng.choices(used, k=SIDE))) for _ in range(SIDE))
            soup, theirs = Path(folder, "soup.rle"), Path(folder, "theirs.rle")
            soup.write_text(f"x = {SIDE}, y = {SIDE}, rule = {rule}\n" + "$\n".join(rows) + "!\n")
            subprocess.run(["bgolly", "-a", algorithm, "-m", "5", "-o", theirs, "-s",
                            f"{folder}/" if function else "/usr/share/golly/Rules/", soup],
                           check=True, capture_output=True)
            ours = subprocess.run([MOORE, "run", soup, "-g", "5", "--keep-marks"], check=True,
                                  capture_output=True, text=True).stdout
            self.assertEqual(cells_of(ours), cells_of(theirs.read_text()), rule + function)

    def test_tables(self) -> None:
        rng = random.Random(1)
        for shape, (_, all_symmetries) in SHAPES.items():
            for symmetries in all_symmetries.split():
                used = rng.choice([[0, 1, 2], [0, 1, 2, 3], [0, 1, 25, 255]])
                self.agrees(rng, "Trial", used, random_table(rng, shape, symmetries, used))

    def test_trees_on_bounded_grids(self) -> None:
        rng = random.Random(2)
        for grid in "", ":P24,25", ":T24,24", ":T25+3,24", ":K24*,24", ":C24,25", ":S24", ":T0,24":
            states = rng.choice([3, 5, 40])
            self.agrees(rng, f"Trial{grid}", list(range(states)),
                        random_tree(rng, rng.choice([4, 8]), states))

    def test_built_in_rules(self) -> None:
        rng = random.Random(3)
        self.agrees(rng, "WireWorld", [0, 1, 2, 3, 3])
        self.agrees(rng, "LifeHistory", [0, 1, 2, 3, 4, 5] * 4 + [6])
        for _ in range(3):
            self.agrees(rng, "JvN29", list(range(29)), algorithm="JvN")
            self.agrees(rng, "Nobili32", list(range(32)), algorithm="JvN")


if not shutil.which("bgolly"):
    print("skipped: bgolly is not installed")
    sys.exit(77)
unittest.main()
