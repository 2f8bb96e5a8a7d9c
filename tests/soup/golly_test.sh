#!/bin/bash
# A soup's census is that of what bgolly makes of it, long after it has settled.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

command -v bgolly >/dev/null || skip "bgolly is not installed"
moore soup -n 0 >stdout 2>stderr || ! grep -q libmd stderr || skip "this build lacks libmd"

# agrees COUNT RULE SYMMETRY
agrees() {
    local options=(-r "$2" --symmetry "$3" --seed) i
    for ((i = 0; i < $1; i++)); do
        moore soup "${options[@]}" "peer$i" --to rle >soup.rle
        bgolly -m 16384 -i 16384 -o ash.rle soup.rle >/dev/null 2>&1
        # Ash that repeats as a whole gets no census from identify, so a distant glider is added.
        { moore convert ash.rle --to life106 2>/dev/null &&
            printf '%s\n' '90001 90000' '90002 90001' 9000{0,1,2}' 90002'; } |
            moore identify -r "$2" --json
    done >fates
    jq -s 'map(.census // {(.apgcode): 1} | .xq4_153 -= 1 | to_entries[] | select(.value > 0)) |
           group_by(.key) | map({(.[0].key): map(.value) | add}) | add' fates >expected
    exits 0 moore soup "${options[@]}" peer -n "$1" --json
    json_has ".census == $(cat expected)"
}

agrees 20 B3/S23 C1
agrees 10 B3/S23 D8_4
agrees 10 B36/S23 C2_2
agrees 10 B3/S2-i34q C1
