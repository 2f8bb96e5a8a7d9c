#!/bin/bash
# Game ids pass both ways between moore and Simon Tatham's Mines.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

PATH=$PATH:/usr/games
command -v sgt-mines >/dev/null || skip "sgt-puzzles is not installed"

for request in 5x5n3 9x9n10 7x11n20 30x16n60 41x23n300a; do
    sgt-mines --generate 5 "$request#1" >theirs
    mines=${request#*n}

    # Undone wrongly, the obfuscation would give neither the total nor a clear first click.
    exits 0 moore mines convert theirs --json
    # shellcheck disable=SC2016 # the variables are jq's
    json_has '(.fields | length) == 5 and all(.fields[]; .mines == '"${mines%a}"' and
        (.first as [$x, $y] | .rows[$y][$x:$x + 1] == "."))'
    moore mines convert theirs --to tatham-plain 2>stderr | moore mines convert --to tatham >ours 2>stderr
    cmp -s ours theirs || fail "the ids for $request do not come back"

    # Given an id, it checks it and prints it again.
    for format in tatham tatham-plain; do
        id=$(moore mines generate --size "${request%n*}" --mines "${mines%a}" --no-guess --seed 1 \
            --to $format 2>stderr)
        prints "$id\n" sgt-mines --generate 1 "$id"
    done
done
