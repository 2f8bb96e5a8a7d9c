"""Replays the command lines that were recorded with release 0.1.0.

Each line of a .jsonl file in tests/data/release-0.1.0 is one case:

  command        the arguments, where paths start from that folder
  input          standard input, if any
  exit           the exit code
  json or text   standard output: the JSON objects, or the exact text
  varying        keys whose values depend on the clock or the SAT solver; only types are compared
  recorded_from  the unbroken job that gave the output, for a checkpoint that is resumed or merged

Today's JSON must hold every recorded key with the same value. It may hold more keys.
"""
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RELEASE = Path(__file__).resolve().parents[1] / "data" / "release-0.1.0"
MOORE = os.path.abspath(os.environ["MOORE"])


def json_type(value: Any) -> object:
    return float if type(value) is int else type(value)


def differences(old: Any, new: Any, varying: list[str], path: str) -> Iterator[str]:
    if json_type(old) is not json_type(new):
        yield f"{path} is {new!r}, but was {old!r}"
    elif isinstance(old, dict):
        for key in old:
            if key not in new:
                yield f"{path}.{key} is missing"
            elif key not in varying or json_type(old[key]) is not json_type(new[key]):
                yield from differences(old[key], new[key], varying, f"{path}.{key}")
    elif isinstance(old, list) and len(old) == len(new):
        for index, item in enumerate(old):
            yield from differences(item, new[index], varying, f"{path}[{index}]")
    elif old != new:
        yield f"{path} is {new!r:.300}, but was {old!r:.300}"


def copy_fixtures(words: list[str], folder: Path) -> None:
    """Resuming rewrites a checkpoint, so a command gets its own copies of the files it names."""
    for word in words:
        if (RELEASE / word).is_dir():
            shutil.copytree(RELEASE / word, folder / word, dirs_exist_ok=True)
        elif (RELEASE / word).is_file():
            (folder / word).parent.mkdir(exist_ok=True)
            shutil.copyfile(RELEASE / word, folder / word)


def replay(case: dict[str, Any], folder: Path) -> list[str]:
    words = shlex.split(case["command"])
    copy_fixtures(words, folder)
    result = subprocess.run([MOORE, *words], input=case.get("input", ""), cwd=folder,
                            capture_output=True, encoding="utf-8")
    if result.returncode != case["exit"]:
        return [f"the exit code is {result.returncode}, but was {case['exit']}: {result.stderr}"]
    if "text" in case:
        return list(differences(case["text"], result.stdout, [], "text"))
    objects = [json.loads(line) for line in result.stdout.splitlines()]
    return list(differences(case["json"], objects, case.get("varying", []), "json"))


def main() -> int:
    failures = 0
    for name in ("checkpoints", "puzzles", "commands"):
        lines = (RELEASE / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for number, line in enumerate(lines, 1):
            case = json.loads(line)
            with tempfile.TemporaryDirectory() as scratch:
                for problem in replay(case, Path(scratch))[:5]:
                    print(f"{name}.jsonl:{number}: moore {case['command']}: {problem}")
                    failures += 1
        print(f"{name}.jsonl: replayed {len(lines)} cases")
    return 1 if failures else 0


sys.exit(main())
