"""Includes point one way: up the table of folders in docs/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE, API = ROOT / "src", ROOT / "include"


def layers() -> list[str]:
    """The folders directly under src/ that the first column names, in reading order."""
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    table = page[page.index("| Folder |"):].split("\n\n")[0]
    column = " ".join(row.split("|")[1] for row in table.splitlines())
    return re.findall(r"`(\w+)/`", column)


def includes(folder: Path) -> Iterator[tuple[Path, Path]]:
    """Each file in the folder, with each header of the project that it includes."""
    for file in sorted(folder.rglob("*")):
        if file.suffix not in (".c", ".h", ".cpp"):
            continue
        text = file.read_text(encoding="utf-8")
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', text, re.MULTILINE):
            places = (file.parent, folder, API, SOURCE, ROOT / "cli", ROOT / "tests")
            found = [place / name for place in places if (place / name).is_file()]
            if found:
                yield file, found[0].resolve()


def faults(folder: Path, allowed: list[Path]) -> Iterator[str]:
    for file, header in includes(folder):
        if not any(header.is_relative_to(place) for place in (folder, *allowed)):
            yield f"{file.relative_to(ROOT)} must not include {header.relative_to(ROOT)}"


def all_faults() -> Iterator[str]:
    order = layers()
    for name in sorted(set(order) ^ {path.name for path in SOURCE.iterdir() if path.is_dir()}):
        yield f"src/ and the table in docs/architecture.md disagree about {name}/"
    for index, name in enumerate(order):
        yield from faults(SOURCE / name, [API, *(SOURCE / above for above in order[:index])])
    yield from faults(API, [])
    yield from faults(ROOT / "cli", [API])
    yield from faults(ROOT / "examples", [API])
    yield from faults(ROOT / "tests/oracle", [])


if __name__ == "__main__":
    sys.exit("\n".join(all_faults()) or 0)
