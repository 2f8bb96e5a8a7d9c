"""Holds what docs/architecture.md claims: includes point one way, up its table of folders, and the
judge, the engines and the formats keep apart."""
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE, API = ROOT / "src", ROOT / "include"

Graph = dict[Path, set[Path]]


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


def code_of(file: Path) -> str:
    """The file's text without comments and strings."""
    return re.sub(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", "",
                  file.read_text(encoding="utf-8"), flags=re.DOTALL)


def definitions(code: str) -> Iterator[tuple[str, str]]:
    """The name and the text of each function, table and type at the top level."""
    for match in re.finditer(r"^(\w[^;{}#=]*[)\]\w]) (?:=\s+)?\{.*?(?=^[\w#]|\Z)", code,
                             re.MULTILINE | re.DOTALL):
        start = re.sub(r"__attribute__\(\(.*?\)\)", "", match[1])
        name = re.search(r"(\w+)[(\[]|(\w+)$", start)
        if name:
            yield name[1] or name[2], match[0]


def dependencies() -> Graph:
    """A file needs what it includes and defines. A definition in a .c file needs only the headers
    and the other definitions that it names, so calling one function does not reach all its file."""
    needs: Graph = defaultdict(set)
    for file, header in includes(SOURCE):
        needs[file].add(header)
    codes = {file: code_of(file) for file in [*files_in("."), *API.rglob("*.h")]}
    headers = {file: reach(needs, [file]).keys() - {file} for file in codes}
    declared = {file: set(re.findall(r"(?<=struct )\w+|(?<=define )\w+|\w+(?=[(\[;])",
                                     " ".join(re.findall(r"^\S.*", code, re.MULTILINE))))
                for file, code in codes.items()}
    texts: dict[Path, tuple[Path, str]] = {}  # a definition is known as FILE/NAME
    exported = defaultdict(set)
    for file, code in codes.items():
        if file.suffix == ".h":
            texts[file] = file, " ".join(re.findall(r"^[ #].*", code, re.MULTILINE))
            continue
        for name, text in definitions(code):
            texts[file / name] = file, texts.get(file / name, (file, ""))[1] + text
            needs[file].add(file / name)
            if not re.match(r"[^{]*\bstatic\b|(struct|union|enum)( \w+)? \{", text):
                exported[name].add(file / name)
    for node, (file, text) in texts.items():
        words, own_words = set(re.findall(r"\w+", text)), set(re.findall(r"(?<![.>\w])\w+", text))
        needs[node] |= {file / word for word in own_words} & texts.keys()
        for header in headers[file]:
            if words & declared[header]:
                needs[node].add(header)
            for word in own_words & declared[header]:
                needs[node] |= exported[word]
    return needs


def reach(needs: Graph, starts: Iterable[Path]) -> dict[Path, str]:
    """All that these need, however indirectly, each with a shortest chain that leads to it."""
    chains = {start: str(start.relative_to(ROOT)) for start in starts}
    queue = list(chains)
    for node in queue:
        for needed in sorted(needs[node] - chains.keys()):
            chains[needed] = f"{chains[node]} -> {needed.relative_to(ROOT)}"
            queue.append(needed)
    return chains


def is_in(file: Path, places: Iterable[str]) -> bool:
    return any(file.is_relative_to(SOURCE / place) for place in places)


def files_in(place: str) -> list[Path]:
    return sorted((SOURCE / place).rglob("*.[ch]"))


def trust_faults(needs: Graph) -> Iterator[str]:
    types_only = SOURCE / "kernel/circuit.h"
    if re.search(r"\w\(", code_of(types_only)):
        yield "kernel/circuit.h must hold no functions"
    judge = [SOURCE / "puzzle/verify.c", SOURCE / "puzzle/judge.c"]
    if SOURCE / "reference/step.c/next_in_life" not in reach(needs, judge[:1]):
        yield "this test has lost track of the judge's calls"
    trusted = ["base", "rule", "pattern", "reference", "puzzle"]
    for file, chain in reach(needs, judge + files_in("reference")).items():
        is_trusted = is_in(file, trusted) and not is_in(file, ["puzzle/search", "puzzle/proof"])
        if not (is_trusted or file == types_only or file.is_relative_to(API)):
            yield f"the judge and reference/ must stand alone: {chain}"


def engine_faults(needs: Graph) -> Iterator[str]:
    engines = [f"engine/{path.name}" for path in (SOURCE / "engine").iterdir() if path.is_dir()]
    for engine in engines:
        for file, chain in reach(needs, files_in(engine)).items():
            if is_in(file, engines) and not is_in(file, [engine]):
                yield f"engines must not know each other: {chain}"
    for file, chain in reach(needs, files_in("format")).items():
        if is_in(file, ["engine"]):
            yield f"formats must not know engines: {chain}"


def all_faults() -> Iterator[str]:
    order = layers()
    for name in sorted(set(order) ^ {path.name for path in SOURCE.iterdir() if path.is_dir()}):
        yield f"src/ and the table in docs/architecture.md disagree about {name}/"
    for index, name in enumerate(order):
        yield from faults(SOURCE / name, [API, *(SOURCE / above for above in order[:index])])
    yield from faults(API, [])
    yield from faults(ROOT / "cli", [API])
    yield from faults(ROOT / "python", [API])
    yield from faults(ROOT / "examples", [API])
    yield from faults(ROOT / "tests/oracle", [])
    needs = dependencies()
    yield from trust_faults(needs)
    yield from engine_faults(needs)


if __name__ == "__main__":
    sys.exit("\n".join(all_faults()) or 0)
