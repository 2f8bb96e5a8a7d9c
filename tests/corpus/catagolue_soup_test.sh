#!/bin/bash
# The shares of the ten commonest objects, against Catagolue's census in $MOORE_CORPUS.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

table=${MOORE_CORPUS-}/catagolue-top.tsv
[[ -f $table ]] || skip "MOORE_CORPUS does not hold Catagolue's census"
moore soup -n 0 >stdout 2>stderr || ! grep -q libmd stderr || skip "this build lacks libmd"

# Fewer soups scatter more. The tolerance is in percentage points.
soups=100000 tolerance=0.3
[[ -z ${MOORE_SANITIZE-} ]] || soups=3000 tolerance=1

jq -Rn '[inputs | split("\t")][1:] | map({key: .[0], value: (.[1] | tonumber)})' "$table" >theirs
exits 0 moore soup -n "$soups" --seed catagolue --json
jq --slurpfile theirs theirs '. as $ours | ($theirs[0] | map(.value) | add) as $total |
    $theirs[0][:10] | map(100 * ($ours.census[.key] / $ours.objects - .value / $total) | fabs)' \
    stdout >gaps
jq -e "length == 10 and max < $tolerance" gaps >/dev/null || fail "the gaps are $(jq -c . gaps)"
echo "The widest gap is $(jq max gaps) points."
