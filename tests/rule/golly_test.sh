#!/bin/bash
# Rule strings mean what they mean to bgolly, and get the same canonical spelling.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

command -v bgolly >/dev/null || skip "bgolly is not installed"

RANDOM=1
symbols=(b o)
soup=
for ((i = 1; i <= 40 * 40; i++)); do
    soup+=${symbols[RANDOM % 2]}
    ((i % 40)) || soup+=$'$\n'
done

# pick COUNT CHARACTERS: sets $picked. A subshell would not follow the seed.
pick() {
    picked=
    while ((${#picked} < $1)); do
        picked+=${2:RANDOM % ${#2}:1}
    done
}

# agrees RULE [ALGORITHM]: after two steps both give the same RLE, whose header spells the rule.
agrees() {
    printf 'x = 40, y = 40, rule = %s\n%s!\n' "$1" "$soup" >soup.rle
    bgolly -q -q -a "${2-QuickLife}" -m 2 -o golly.rle soup.rle >/dev/null 2>&1 || fail "bgolly refused $1"
    exits 0 moore run soup.rle -g 2
    [[ $(grep -v '^#' stdout | tr -d '\n') == "$(tr -d '\n' <golly.rle)" ]] ||
        fail "$1: $(head -n 3 stdout golly.rle)"
}

letters=('' ce aceikn aceijknqry aceijknqrtwyz aceijknqry aceikn ce)
for ((round = 0; round < 20; round++)); do
    rule=
    for list in B /S; do
        rule+=$list
        for count in 1 2 3 4 5 6 7; do
            pick $((1 + RANDOM % ${#letters[count]})) "${letters[count]}"
            rule+=$count$picked
        done
    done
    agrees "$rule"
done

base64=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/
for size in 6 22 86; do
    pick $((size - 2)) $base64
    agrees "MAPR${picked}g"
    agrees "MAPR${picked}g/5" Generations
done

for rule in 23/36 s238b38 b2/s34h B13/S012V B2-ace3-a/S1-c B03/S23 B0123478/S34678 B013/S4H B02/S14V; do
    agrees $rule
done
for rule in 345/2/4 B2/S/3 12/2-a/30 34/2/3H 1/12/4V; do
    agrees $rule Generations
done
for grid in P40,41 t40 T0,40 T41,0 T40+43,40 T40,40-3 K40,40 'K40*+3,40' 'K41*+1,40' 'K40,40*+1' \
    'K40*+40,40' 'K40,40*-80' 'K40*+41,40' T40+40,40 C41,40 S40; do
    agrees "B3/S23:$grid"
done
