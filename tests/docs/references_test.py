"""Holds what the manual names without running it: links, and commands in prose or in a block.

Every link and anchor must exist, and so must each page that a source file names. Each command line
of moore must name a command, and only options that its --help lists; one of make, a target.
"""
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
SOURCES = ("bench", "cli", "cmake", "examples", "include", "python", "scripts", "src", "web")
MOORE_LINE = re.compile(r"(?:^|[ (]|build/)moore(?:-mpi)? ([^|#)]+)")
FENCE = re.compile(r"^ *```\w*\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def prose(page: Path) -> str:
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)}


def link_faults(page: Path) -> Iterator[str]:
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield f"a link leads to {name}#{anchor}, which does not exist"


@cache
def help_of(*command: str) -> str:
    """Empty for a command that does not exist."""
    return subprocess.run([os.environ["MOORE"], *command, "--help"], capture_output=True,
                          encoding="utf-8", check=False).stdout


def moore_faults(line: str) -> Iterator[str]:
    words = line.split(" -- ")[0].split()
    command = re.findall(r"[a-z]+", re.sub(r"\S*[^a-z ].*", "", " ".join(words[:2])))
    if not (text := help_of(*command)):
        yield f"'moore {line}' names no command"
    for option in set(words) - {"--help", "--version"}:
        if re.fullmatch(r"--?[a-z][a-z-]*", option) and not re.search(rf" {option}[ ,]", text):
            yield f"'moore {line}' has {option}, which its --help does not list"


def command_faults(page: Path) -> Iterator[str]:
    targets = re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    blocks = FENCE.findall(page.read_text(encoding="utf-8"))
    # A block that starts with "$ " is run. A checkpoint or a certificate starts with its version.
    lines = [line for block in blocks if not re.match(r" *\$ |moore \w+ \d+\n", block)
             for line in block.splitlines()]
    for line in lines:
        if line.lstrip().startswith("$ "):
            yield f"'{line}' is not run, since its block starts otherwise"
    for line in lines + re.findall(r"`([^`]+)`", prose(page)):
        for rest in MOORE_LINE.findall(line.replace("\n", " ")):
            if not re.fullmatch(r"(checkpoint|certificate) \d+", rest):
                yield from moore_faults(rest)
        for target in re.findall(r"(?:^|sudo |\S=\S* )make ([a-z-]+)", line):
            if target not in targets:
                yield f"the Makefile has no target '{target}'"


def faults() -> Iterator[str]:
    contents = prose(ROOT / "README.md").partition("## Manual")[2]
    for page in PAGES:
        for fault in (*link_faults(page), *command_faults(page)):
            yield f"{page}: {fault}"
        if page.parent != ROOT and f"(docs/{page.name})" not in contents:
            yield f"the README's table lacks {page.name}"
    search = ["grep", "-rIoE", "--exclude-dir=node_modules", r"docs/[a-z-]+\.md", *SOURCES]
    named = subprocess.run(search, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    for line in named.stdout.splitlines():
        if not (ROOT / line.rpartition(":")[2]).exists():
            yield f"{line} does not exist"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or 0)
