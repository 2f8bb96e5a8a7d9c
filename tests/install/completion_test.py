"""Presses Tab in a real bash and a real zsh, and looks at the line that results."""
import os
import pty
import re
import select
import subprocess
import sys
import tempfile
from pathlib import Path

BUILD = Path(os.environ["MOORE"]).resolve().parent
FILES = ["field.txt", "my answer.rle", "proof/manifest.txt", "proverb.txt"]

# What is typed, and the arguments that moore then gets.
CASES = {
    "conv\t": "convert",
    "puz\tver\t": "puzzle|verify",
    "min\thi\t": "mines|hints",
    "--json ident\t": "--json|identify",
    "--vers\t": "--version",
    "life --tor\t": "life|--torus",
    "run --tor\t": "run|--tor",
    "run --engine ti\t": "run|--engine|tiled",
    "run --engine=ti\t": "run|--engine=tiled",
    "mines --dialect u\t": "mines|--dialect|uva",
    "run gosp\t": "run|gosper-gun",
    "-g 5 run -r B3/S23:T8,8 gosp\t": "-g|5|run|-r|B3/S23:T8,8|gosper-gun",
    "convert glider gosp\t": "convert|glider|gosp",
    "life gosp\t": "life|gosp",
    "life fi\t": "life|field.txt",
    "mines fi\t": "mines|field.txt",
    "run -g fi\t": "run|-g|fi",
    "run -o fi\t": "run|-o|field.txt",
    "puzzle solve tnb-r\t2": "puzzle|solve|tnb-right-2",
    "puzzle verify tnb my\t": "puzzle|verify|tnb|my answer.rle",
    "puzzle check tnb pro\tx": "puzzle|check|tnb|proof/x",
    "merge field.txt my\t": "merge|field.txt|my answer.rle",
}

# Each shell finds the file by itself, as it does once installed.
SHELLS = {
    "bash --norc --noprofile": "source /usr/share/bash-completion/bash_completion",
    "zsh -f": "fpath=($HOME/completions $fpath); autoload compinit; compinit -D -u",
}
STAND_IN = 'moore() { local IFS="|"; printf "got<%s>\\n" "$*"; }'


def enter(terminal: int, line: str) -> str:
    """Types a line that ends by calling the stand-in, and returns its arguments."""
    os.write(terminal, line.encode() + b"\n")
    screen = ""
    while not (match := re.search(r"got<([^%\n]*)>\r\n", screen)):
        if not select.select([terminal], [], [], 60)[0]:
            sys.exit(f"no answer to {line!r}: {screen!r}")
        screen += os.read(terminal, 4096).decode(errors="replace")
    return match[1]


def count_failures(shell: str, home: Path) -> int:
    terminal, device = pty.openpty()
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TERM": "vt100",
                   "BASH_COMPLETION_USER_DIR": str(home)}
    process = subprocess.Popen(["setsid", "--ctty", *shell.split()], stdin=device, stdout=device,
                               stderr=device, cwd=home / "work", env=environment)
    os.close(device)
    failures = 0
    try:
        enter(terminal, f"{SHELLS[shell]}; {STAND_IN}; moore")
        for typed, expected in CASES.items():
            if (got := enter(terminal, "moore " + typed)) != expected:
                print(f"{shell}: {typed!r} gave {got!r}; expected {expected!r}")
                failures += 1
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
    return failures


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        for name in FILES:
            (home / "work" / name).parent.mkdir(parents=True, exist_ok=True)
            (home / "work" / name).touch()
        (home / "completions").mkdir()
        (home / "completions/moore").symlink_to(BUILD / "moore.bash")
        (home / "completions/_moore").symlink_to(BUILD / "moore.zsh")
        return 1 if sum(count_failures(shell, home) for shell in SHELLS) else 0


if __name__ == "__main__":
    sys.exit(main())
