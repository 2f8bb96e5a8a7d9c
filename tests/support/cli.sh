# shellcheck shell=bash
# What the scripts that drive the command share. Each runs in a scratch folder of its own, with the
# command in $MOORE, and stops at the first check that fails.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
MOORE=$(realpath "${MOORE:-$root/build/moore}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
exec </dev/null

moore() {
    "$MOORE" "$@"
}

fail() {
    local depth=$((${#BASH_LINENO[@]} - 2))
    printf '%s:%s: %s\n' "$0" "${BASH_LINENO[depth]}" "$*" >&2
    exit 1
}

skip() {
    echo "skipped: $*"
    exit 77
}

# exits CODE COMMAND...: leaves what it printed in the files stdout and stderr.
exits() {
    local expected=$1 code=0
    shift
    "$@" >stdout 2>stderr || code=$?
    ((code == expected)) || fail "exit code $code, expected $expected: $*: $(cat stderr)"
}

# holds FILE TEXT
holds() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -c 2000 "$1")"
}

# prints TEXT COMMAND...: succeeds, and prints exactly TEXT, with printf's escapes.
prints() {
    local expected=$1
    shift
    exits 0 "$@"
    printf '%b' "$expected" | cmp -s - stdout || fail "$* printed: $(head -c 2000 stdout)"
}

# refuses CODE MESSAGE COMMAND...: exits with CODE, says MESSAGE, and prints no result.
refuses() {
    local code=$1 message=$2
    shift 2
    exits "$code" "$@"
    holds stderr "$message"
    [[ ! -s stdout ]] || fail "$* printed a result: $(head -c 2000 stdout)"
}

# json_has FILTER: stdout is one line of JSON for which the jq FILTER is true.
json_has() {
    [[ $(wc -l <stdout) == 1 ]] || fail "not one line: $(head -c 2000 stdout)"
    jq -e "$1" stdout >/dev/null || fail "not $1: $(head -c 2000 stdout)"
}

# interrupted SECONDS ARGUMENT...: runs moore, and presses Ctrl-C after that long.
interrupted() {
    timeout --preserve-status -s INT "$1" env --default-signal=INT "$MOORE" "${@:2}"
}

# list_commands: prints the name of each command that the help lists.
list_commands() {
    moore --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]\+\( [a-z]\+\)\?\) .*/\1/p' | grep .
}
