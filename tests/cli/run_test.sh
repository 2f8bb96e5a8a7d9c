#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# jq rounds large numbers, so these look at the text.
exits 0 moore run gosper-gun -g 3e22 --json
holds stdout '"generation":30000000000000000000000,"population":5000000000000000000036,'
exits 0 moore run -g 2^100 --json <<<"bo\$2bo\$3o!"
holds stdout '"x":316912650057057350374175801344,"y":316912650057057350374175801344,"width":3,'
exits 0 moore run gosper-gun -g 2^3999 --json
holds stdout '"generation":65910204671547155005194489'

# A far generation survives being written and read.
moore run glider -g 2^100 -o far.rle
moore run far.rle -g 2^100 -o farther.rle
exits 0 moore run glider -g 2^101
cmp -s stdout farther.rle || fail "two runs differ from one"

for engine in dense tiled hash; do
    exits 0 moore run r-pentomino -g 1103 --engine "$engine" --json
    json_has ".population == 116 and .engine == \"$engine\" and .rule == \"B3/S23\""
    exits 0 moore run diehard -g 1e30 --engine "$engine" --json
    json_has '.population == 0 and .bounding_box == null'
    exits 0 moore run blinker -g 1000000000000000000000000000001 --engine "$engine" --json
    json_has '.population == 3 and .bounding_box.height == 3'

    # A glider comes home after 32 generations on this torus, and 10^30 is a multiple of 32.
    moore run glider -g 0 -r B3/S23:T8,8 --to life106 >home 2>stderr
    exits 0 moore run glider -g 1e30 -r B3/S23:T8,8 --engine "$engine" --to life106
    cmp -s stdout home || fail "the $engine engine lost the glider's phase"
done

# Long enough for the tiles that gliders leave to be tidied away many times.
moore run acorn -g 20001 --engine hash >expected
for engine in auto tiled; do
    exits 0 moore run acorn -g 20001 --engine "$engine"
    cmp -s stdout expected || fail "$engine differs from hash"
done

# A grid of several slabs, under rules whose circuits alternate or have dying states.
awk 'BEGIN { srand(2); for (y = 0; y < 300; y++) { for (x = 0; x < 300; x++) printf "%s", rand() < 0.4 ? "O" : "."; print "" } }' >soup.cells
for rule in B03/S23:P1300,1203 345/2/4:P1300,1203; do
    moore run soup.cells -r "$rule" -g 21 --engine hash >expected
    exits 0 moore run soup.cells -r "$rule" -g 21 --engine dense --threads 2
    cmp -s stdout expected || fail "dense differs from hash under $rule"
done

# Empty space costs nothing on a huge grid, which the dense engine refuses at once.
huge=(glider -r 'B3/S23:T2000000000,2000000000' --json)
moore run "${huge[@]}" -g 0 | jq -c .bounding_box >home
exits 0 moore run "${huge[@]}" -g 8e9
json_has ".bounding_box == $(cat home)"
refuses 3 'the dense engine needs' moore run "${huge[@]}" -g 1 --engine dense

prints 'generation,population\n0,5\n2,7\n4,8\n5,9\n' moore run r-pentomino -g 5 --every 2
exits 0 moore run r-pentomino -g 4 --every 2 --json
json_has '.populations == [[0, 5], [2, 7], [4, 8]] and .generation == 4'

# The last needs many collections, and leaps that are given up and tried shorter.
for engine in auto hash; do
    exits 0 moore run r-pentomino -g 1e6 --engine "$engine" --max-memory 10M --json
    json_has '.population == 116'
    exits 0 moore run lidka -g 1e6 --engine "$engine" --max-memory 400K --json
    json_has '.population == 1623'
done

# This rule fills the plane with chaos.
chaos=(acorn -r B23/S23 -g 1e12)
for engine in auto dense tiled hash; do
    refuses 3 'the time limit of 0.2 s was reached; the run got to generation' \
        moore run "${chaos[@]}" --engine "$engine" --timeout 0.2
    refuses 3 'memory limit of 300K' moore run "${chaos[@]}" --engine "$engine" --max-memory 300K
    holds stderr 'the run got to generation'
done
refuses 130 'interrupted; the run got to generation' interrupted 1 run "${chaos[@]}" -o result.rle
[[ ! -e result.rle ]] || fail "an interrupted run left a result"

refuses 2 '--to mc' moore run gosper-gun -g 3e22
refuses 2 'expected -g N' moore run glider
refuses 2 '--generations: -1 is negative' moore run glider -g -1
refuses 2 'the limit is below 2^4000' moore run glider -g 2^9999999999
refuses 2 'expected 1 or more' moore run glider -g 1 --every 0
refuses 2 "Did you mean 'hash'?" moore run glider -g 1 --engine hashlife
