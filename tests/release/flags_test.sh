#!/bin/bash
# Each command accepts every flag that its --help listed in release 0.1.0.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# A line is a command, and then each use of a flag. --help keeps the command from running.
while IFS=$'\t' read -r -a fields; do
    read -r -a command <<<"${fields[0]}"
    exits 2 moore "${command[@]}" --no-such-flag --help # or else --help would hide a refusal
    for use in "${fields[@]:1}"; do
        read -r -a words <<<"$use"
        exits 0 moore "${command[@]}" "${words[@]}" --help
    done
done <"$root/tests/data/release-0.1.0/flags.tsv"
