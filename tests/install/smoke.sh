#!/bin/sh
# Tries an installed moore with nothing but a POSIX shell and a C compiler: smoke.sh PREFIX
set -eu
prefix=$1 moore=$1/bin/moore
examples=$(cd "$(dirname "$0")/../../examples" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# expect TEXT COMMAND...
expect() {
    text=$1
    shift
    "$@" >"$scratch/output"
    grep -qF -- "$text" "$scratch/output" || { echo "$* did not print $text" >&2 && exit 1; }
}

expect '"population":9,' "$moore" life --json "$examples/glider.txt"
for engine in tiled hash; do
    expect '"population":116,' "$moore" run r-pentomino -g 1103 --engine "$engine" --json
done
expect '"best":[3,2]' "$moore" mines solve --json "$examples/position.mine"
expect '"wins":15,' "$moore" mines autoplay --games 50 --threads 3 --json
"$moore" convert gosper-gun -o "$scratch/gun.rle.gz"
expect 5000000000000000000036 "$moore" run "$scratch/gun.rle.gz" -g 3e22 --json

"${CC:-cc}" "$examples/hints.c" -I"$prefix/include" -L"$prefix/lib" -Wl,-rpath,"$prefix/lib" -lmoore \
    -o "$scratch/hints"
expect '001*1' "$scratch/hints"
