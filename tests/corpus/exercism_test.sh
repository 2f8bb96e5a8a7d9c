#!/bin/bash
# Exercism's canonical cases, from $MOORE_CORPUS.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cases=${MOORE_CORPUS-}/exercism-minesweeper.json
[[ -f $cases ]] || skip "MOORE_CORPUS does not hold the cases"

count=$(jq '.cases | length' "$cases")
((count > 0)) || fail "there are no cases"
for ((i = 0; i < count; i++)); do
    jq -r ".cases[$i].input.minefield[]" "$cases" >input
    expected=$(jq -j ".cases[$i].expected[] | . + \"\\\\n\"" "$cases")
    prints "$expected" moore mines --dialect exercism input
    if grep -q . input; then
        prints "$expected" moore mines input
    fi
done
