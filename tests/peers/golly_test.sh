#!/bin/bash
# Every file in Golly's own collection either agrees with bgolly or is refused with a reason.
# To be quick, it takes a sample of the small ones, at one generation. With GOLLY_ALL=1 it takes all, at three.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

golly=${GOLLY_FILES:-/usr/share/golly}
if ! command -v bgolly >/dev/null || [[ ! -d $golly/Patterns ]]; then
    skip "Golly is not installed"
fi

export MOORE_RULES=$golly/Rules

# run_bgolly FILE LAST_GENERATION: leaves the result in golly.rle, from the first algorithm that works.
run_bgolly() {
    for algorithm in QuickLife HashLife Generations RuleLoader JvN; do
        rm -f golly.rle
        if bgolly -q -q -a "$algorithm" -s "$golly/Rules/" -m "$2" -o golly.rle "$1" >/dev/null 2>&1; then
            return
        fi
    done
    fail "bgolly cannot run $1"
}

# bgolly's output has no position, and under B0 no generation, so only the cells' shape is compared.
shape_of() {
    grep -v '^#' | sed 's/, rule.*//'
}

# number_of KEY: in the JSON in the file stdout. It is much quicker than jq.
number_of() {
    sed "s/.*\"$1\":\([0-9]*\).*/\1/" stdout
}

# agrees FILE STEPS
agrees() {
    exits 0 moore run "$1" -g "$2" --json
    run_bgolly "$1" "$(number_of generation)"
    moore run "$1" -g "$2" --keep-marks 2>stderr | shape_of >ours
    sed -i 's/:[A-Z][0-9][-+*,0-9]*$//' golly.rle
    moore convert golly.rle --keep-marks 2>stderr | shape_of >theirs
    cmp -s ours theirs || fail "$1 differs from bgolly after $2 generations"
}

# agrees_in_population FILE STEPS: for one that has too many cells to list.
agrees_in_population() {
    exits 0 moore run "$1" -g "$2" --json
    algorithm=$(jq -r '.rule | if test("/") then "HashLife" elif test("JvN|Nobili") then "JvN" else "RuleLoader" end' stdout)
    bgolly -a "$algorithm" -s "$golly/Rules/" -m "$(jq .generation stdout)" "$1" | tail -n 1 | tr -d , >theirs
    [[ $(cat theirs) == "$(jq -r '"\(.generation): \(.population)"' stdout)" ]] ||
        fail "$1 differs from bgolly's $(cat theirs)"
}

every=11 largest=20k generations=(37)
[[ -z ${GOLLY_ALL-} ]] || every=1 largest=2G generations=(1 37 128)
agreed=0 counted=0 refused=0
while read -r file; do
    if ! moore convert "$file" --json >stdout 2>stderr; then
        grep -qE 'rule|not a pattern|not supported|archive' stderr || fail "$file is refused for no good reason: $(cat stderr)"
        refused=$((refused + 1))
    elif population=$(number_of population) && ((${#population} > 6)); then
        for steps in "${generations[@]}"; do
            agrees_in_population "$file" "$steps"
        done
        counted=$((counted + 1))
    else
        for steps in "${generations[@]}"; do
            agrees "$file" "$steps"
        done
        agreed=$((agreed + 1))
    fi
done < <(find "$golly/Patterns" -type f -size "-$largest" | sort | awk -v every="$every" 'NR % every == 0')
((agreed > 0)) || fail "no file was compared"
echo "$agreed files agree cell for cell, $counted in their populations, and $refused are refused"

# The collection has few of the rarer rules and surfaces.
for rule in B2-a3i/S12ek4 B2/S34H B13/S012V B03/S23 B0123478/S0134678 B012/S1H 345/2/4 12/2a3/19 \
    B3/S23:{P,T,K,C}14,11 B3/S23:{T14+3\,11,T14\,11-2,K14*\,11,K14*+1\,12,K14\,12*+1,S13,T0\,9,P12\,0} \
    B03/S23:{P,T}14,11 345/2/4:K14*,11 W30 W110:T14,0 W254; do
    printf 'x = 7, y = 5, rule = %s\n%s\n' "$rule" "2ob3o\$obobobo\$b4o\$2o2b3o\$bobo!" >soup.rle
    agrees soup.rle 37
done
