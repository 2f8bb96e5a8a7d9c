#!/bin/bash
# The built-in patterns do what their comments say.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

for file in "$root"/patterns/*.rle; do
    name=$(basename "$file" .rle)
    moore convert "$name" | cmp - "$file"
    comment=$(sed -n 's/^#C //p' "$file")
    number=$(grep -oE '[0-9]+' <<<"$comment" | head -n 1 || true)
    case $comment in
    *"still life"*) claim='.type == "still life"' ;;
    *oscillator*) claim=".type == \"oscillator\" and .period == $number" ;;
    *spaceship* | Moves*) claim=".type == \"spaceship\" and .period == $number" ;;
    Sends*) claim=".type == \"grows\" and .period * 5 == .growth * $number" ;;
    *"to settle"*) claim=".type == \"settles\" and .lifespan == $number" ;;
    *"leave nothing"*) claim=".type == \"dies\" and .lifespan == $number" ;;
    *) continue ;;
    esac
    exits 0 moore identify "$name" --json
    json_has "$claim"
done

prints "$(sed -n '/X/s/^r*\.\(.*\)\.b*$/\1/p' "$root/tests/data/puzzles/tnb.puzzle")\n" moore convert tnb --to grid
exits 0 moore convert tnb --json
json_has '.bounding_box.x == 0 and .bounding_box.y == 0'
