#!/bin/bash
# shellcheck disable=SC2016 # a dollar ends a row of RLE
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# is PATTERN FILTER [OPTION...]: PATTERN is a name, a code, or the body of an RLE.
is() {
    if [[ $1 == *! ]]; then
        exits 0 moore identify --json "${@:3}" <<<"$1"
    else
        exits 0 moore identify --json "$1" "${@:3}"
    fi
    json_has "$2"
}

# settles PATTERN LIFESPAN POPULATION [CENSUS]
settles() {
    is "$1" "[.type, .lifespan, .final_population] == [\"settles\", $2, $3]"
    [[ -z ${4-} ]] || json_has ".census == $4"
}

is block '. == {type: "still life", population: 4, period: 1, dx: 0, dy: 0, apgcode: "xs4_33", name: "block"}'
is pulsar '[.type, .period, .name] == ["oscillator", 3, "pulsar"]'
is queen-bee-shuttle '[.type, .period] == ["oscillator", 30]'
is '3o$o$bo!' '[.type, .period, .dx, .dy, .apgcode] == ["spaceship", 4, -1, -1, "xq4_153"]'
is copperhead '[.type, .period, (.dx + .dy | fabs)] == ["spaceship", 10, 1]'
is '2ob2o$2ob2o!' '[.type, .apgcode] == ["still life", "xs8_rr"]'
is '3o20$2bo4bo$2ob4ob2o$2bo4bo!' '[.type, .period] == ["oscillator", 30]'
is diehard '[.type, .lifespan, .final_population, .census] == ["dies", 130, 0, {}]'
is 'x = 0, y = 0
!' '[.type, .lifespan] == ["dies", 0]'

settles tnb 96 7 '{xs4_33: 1, xp2_7: 1}'
settles r-pentomino 1103 116 \
    '{xs4_33: 8, xq4_153: 6, xs6_696: 4, xp2_7: 4, xs5_253: 1, xs7_2596: 1, xs6_356: 1}'
settles acorn 5206 633
settles rabbits 17331 1744
settles lidka 29055 1625
settles '3o$o$bo20$21bo$22bo$20b3o!' 0 10 '{xq4_153: 2}'

# Objects part as they do in Catagolue. The lone cells only keep each from being one still life.
settles '3o$bo!' 9 12 '{xp2_7: 4}'
settles '2ob2o$2ob2o9$o!' 1 8 '{xs4_33: 2}'
settles '2o$2o2$4o$o2bo9$o!' 1 10 '{xs10_32qr: 1}'
settles '2o$o$3bo$2b2o9$o!' 1 8 '{xp2_318c: 1}'
# Here four islands share one dead cell.
settles '2ob2o$2ob2o2$2ob2o$2ob2o9$o!' 1 16 '{xs4_33: 4}'

is gosper-gun '[.type, .period, .growth] == ["grows", 30, 5]'
is simkin-gun '[.type, .period] == ["grows", 120]'
is infinite-growth '[.type, .period, .growth] == ["grows", 144, 16]'
# One row that turns into two switch engines.
is '8ob5o3b3o6b7ob5o!' '.type == "grows"'

# Other rules, and other surfaces.
is '2o$2o!' '.type == "still life" and .apgcode == "xs4_33" and .name == null' -r B36/S23
is '2o!' '[.type, .lifespan] == ["dies", 4]' -r 345/3/5
is '2A$2B!' '[.type, .period, .dy] == ["spaceship", 1, -1]' -r /2/3
is glider '[.type, .period] == ["oscillator", 96]' -r B3/S23:T8,6
is '3o$bo!' '[.type, .lifespan, .period, .final_population] == ["settles", 9, 2, 12]' -r B3/S23:T40,40
is 'bo$2bo$3o!' '[.type, .period] == ["spaceship", 4]' -r B0123478/S01234678
is 'o!' '[.type, .lifespan] == ["dies", 1]' -r B012345678/S0

prints 'It settles at generation 96 into 7 cells: a blinker and a block.\n' moore identify tnb
prints 'It dies out at generation 130.\n' moore identify diehard
prints 'It is the blinker, an oscillator of 3 cells with period 2. Its apgcode is xp2_7.\n' \
    moore identify blinker
exits 0 moore identify acorn
holds stdout '13 gliders, 8 boats, 5 loaves, 3 ships, 2 barges, 2 ponds and a mango.'
exits 0 moore identify glider
holds stdout 'moves 1 right and 1 down every 4 generations'

# A long apgcode is left to --json.
moore combine block@{0,3,6,9,12,15,18,21},{0,3,6,9,12,15,18,21} >blocks.rle
length=$(moore identify blocks.rle --json | jq '.apgcode | length')
prints "It is a still life of 256 cells. Its apgcode has $length characters; --json gives it.\n" \
    moore identify blocks.rle

# Limits leave it unknown.
exits 3 moore identify r-pentomino --max-generations 1102 --json
json_has '[.type, .generations_checked] == ["unknown", 1102]'
is r-pentomino '.lifespan == 1103' --max-generations 1103
exits 3 moore identify replicator --max-generations 1e8 --timeout 0.1
holds stdout 'the time limit of 0.1 s was reached'
exits 3 moore identify --json --max-memory 10 <<<'3o!'
json_has '. == {type: "unknown", reason: "the memory limit of 10 bytes was reached"}'
exits 3 moore identify acorn --max-memory 4K
holds stdout 'the memory limit of 4K was reached'
exits 130 interrupted 0.5 identify replicator --max-generations 1e8
holds stdout 'interrupted'
exits 3 moore identify <<<$'#Life 1.06\n0 0\n9999999999 0'
holds stdout 'cells across'
refuses 2 'expected 1 or more' moore identify glider --max-generations 0

# A hexagonal rule lacks most orientations, and a code must still name the same object.
code=$(moore convert -r B/S12H --to apgcode 2>stderr <<<"b2o\$2o\$o!")
exits 0 moore identify -r B/S12H "$code" --json
json_has '.type == "still life" and .population == 5'

exits 3 moore identify --json <<<"2o\$2o1000000000000\$3o!"
json_has '.type == "unknown" and .population == 7'
