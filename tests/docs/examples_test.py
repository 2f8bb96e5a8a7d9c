"""Runs the examples in the README and the manual, against an installed copy.

In a fenced block that starts with "$ ", each such line is a command, and the lines after it are
what it prints on both streams; a line "..." stands for any lines. A block of C must compile, and
if its first line is a comment that starts with a file name, later commands can use that file.
A command that fills the terminal gets one, and must draw on it and quit at the key q.
Each page has a folder of its own, which looks like the checkout after `make`.
If the only faults are parts that the build left out, the test counts as skipped.
"""
import os
import re
import shlex
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["MOORE"]).resolve().parent
SKIPPED = 77
LEFT_OUT = "moore: this build has no"


def run(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["bash", "-c", command], cwd=folder, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
                          errors="replace", timeout=120, check=False)


def run_on_terminal(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """The result has no output if the command drew on the terminal's alternate screen."""
    result = run(f"echo q | TERM=xterm script -qec {shlex.quote(command)} /dev/null", folder)
    result.stdout = "" if "\x1b[?1049h" in result.stdout else f"nothing drawn: {result.stdout}"
    return result


def matches(expected: list[str], output: str) -> bool:
    """Editors strip the blanks at the ends of lines, so those do not count."""
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + " *\n"
                      for line in expected)
    return re.fullmatch(pattern, output) is not None


def session_faults(block: str, folder: Path) -> Iterator[str]:
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *expected = step.splitlines()
        fills_terminal = re.search(r"moore (view|mines play)\b", command)
        result = (run_on_terminal if fills_terminal else run)(command, folder)
        # A command that shows no output can only be judged by its exit code.
        if not matches(expected, result.stdout) or (result.returncode and not expected):
            yield f"$ {command}\nexits with {result.returncode}, and prints:\n{result.stdout}"


def c_faults(block: str, folder: Path) -> Iterator[str]:
    named = re.match(r"/\* (\w+\.c)\b", block)
    name = named[1] if named else "block.c"
    (folder / name).write_text(block, encoding="utf-8")
    result = run(f"cc -fsyntax-only -Wall -Wextra -Werror $(pkg-config --cflags moore) {name}",
                 folder)
    if result.returncode:
        yield result.stdout


def page_faults(page: Path, folder: Path) -> Iterator[str]:
    (folder / "build").mkdir(parents=True)
    (folder / "build/moore").symlink_to(BUILD / "moore")
    for name in ("docs", "examples", "patterns", "puzzles", "tests"):
        (folder / name).symlink_to(ROOT / name)
    text = page.read_text(encoding="utf-8")
    for fence in re.finditer(r"^ *```(\w*)\n(.*?)^ *```$", text, re.MULTILINE | re.DOTALL):
        line = text.count("\n", 0, fence.start()) + 1
        block = textwrap.dedent(fence[2])
        if fence[1] == "c" or block.startswith("$ "):
            for fault in (c_faults if fence[1] == "c" else session_faults)(block, folder):
                yield f"{page}:{line}: {fault}"


def install(prefix: Path) -> None:
    # Naming the component keeps this from replacing the manifest of a real install.
    os.environ.pop("DESTDIR", None)
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix, "--component", "Unspecified"],
                   stdout=subprocess.DEVNULL, check=True)
    libraries = next(prefix.rglob("libmoore.a")).parent
    # A version manager's python3 is a script, and slow to start for each test of 'judge stress'.
    (prefix / "bin/python3").symlink_to(sys.executable)
    os.environ.update(PATH=f"{prefix}/bin:{os.environ['PATH']}", LD_LIBRARY_PATH=str(libraries),
                      PKG_CONFIG_PATH=f"{libraries}/pkgconfig")


def main(names: list[str]) -> int:
    if os.environ.get("MOORE_SANITIZE"):
        return SKIPPED
    pages = [Path(name) for name in names] or [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
    with tempfile.TemporaryDirectory() as scratch:
        install(Path(scratch, "prefix"))
        faults = [fault for page in sorted(pages)
                  for fault in page_faults(page, Path(scratch, page.name))]
    print(*faults, sep="\n")
    if not faults:
        return 0
    return SKIPPED if all(LEFT_OUT in fault for fault in faults) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
