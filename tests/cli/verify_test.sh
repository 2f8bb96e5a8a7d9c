#!/bin/bash
# shellcheck disable=SC2016 # a dollar ends a row of RLE
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

puzzles=$root/tests/data/puzzles
moved=$puzzles/tnb-moved-goal.puzzle

while IFS=$'\t' read -r puzzle _ _ status population generation answer; do
    [[ $status == found ]] || continue
    echo "${answer//\//$'\n'}" >entry
    exits 0 moore puzzle verify "$puzzles/$puzzle" entry --json
    json_has "[.status, .population, .generation] == [\"valid\", $population, $generation]"
    json_has ".answer | join(\"/\") == \"$answer\""
    exits 3 moore puzzle verify "$puzzles/$puzzle" entry --json --max-generations $((generation - 1))
    json_has '.status == "undecided" and .generation == null'
done <"$puzzles/expected.tsv"

# wins TEXT [OPTION...]: TEXT is one more way to give the best answer to the moved goal.
wins() {
    exits 0 moore puzzle verify "$moved" --json "${@:2}" <<<"$1"
    json_has '[.population, .generation, .answer[3]] == [3, 88, "......XXX"]'
}
wins '3$6b3o!'
wins '3o!' --at 6,3
wins '$b3o!' --at 5,2
wins $'#CXRLE Pos=-40,17\nx = 3, y = 1\n3o!' --at 6,3
wins $'#Life 1.06\n6 3\n7 3\n8 3'
scene=$(sed -n '/^r/p' "$moved" | sed '4s/rrrX*\./XXX./' | tr r .)
wins "$scene"
json_has .scene
wins "$(cut -c 7- <<<"$scene" | tail -n +2)"
wins "$(moore convert --move -1000000000000,5 <<<"$scene")"
wins "$(cut -c 7- <<<"$scene" | tail -n +2)" --at 6,1

wins "$(moore puzzle solve "$moved" --max-population 3)"
wins "$(moore puzzle show "$moved" | sed '7s/rrr\./XXX./')"
wins '3o!' --at 6,3 --scene scene.rle
wins "$(cat scene.rle)"
json_has .scene

# What a search prints is an answer, however small its box, and so is a file with the cells drawn in.
for puzzle in 'goal: vanish\nr' 'goal: vanish\nrrr\nrrr' 'shift: 0,0\nrrr' 'shift: 0,0\nr\nr\nr' \
    'goal: match\n.\n..rrrr\ntarget: 3,0 o$o$o!' 'shift: 1,1\n.\n.rrrr\n.rrrr\n.rrrr\n.rrrr'; do
    printf '%b\n' "$puzzle" >small
    moore puzzle solve small | sed 's/$/\r/' >printed
    exits 0 moore puzzle verify small printed --json
    json_has ".answer == $(moore puzzle solve small --json | jq .answer)"
done
printf '# Blink.\ngoal: match\n.\n.rrrr\n.rrrr\ntarget:\n..X\n..X\n..X\n' >margin
for drawn in "$(sed '4s/rrr/XXX/' margin)" $'.\n.XXXr\n.rrrr' $'XXXr\nrrrr' XXXr; do
    exits 0 moore puzzle verify margin --json <<<"$drawn"
    json_has '.answer == ["XXX.", "...."]'
done
exits 1 moore puzzle verify margin <<<"$(sed '4s/.rr/XXX/' margin)"
holds stdout 'the cell at -1,0 is outside the red box'

prints "$(grep -v '^#' "$root/puzzles/tnb-right-2.puzzle")\n" moore puzzle show tnb-right-2
prints 'goal: match\n\n.....\n.rrrr\n.rrrr\n\ntarget:\n..X..\n..X..\n..X..\n' moore puzzle show margin
exits 0 moore puzzle show --json <<<$'shift: -1,0\nrule: HighLife\ngeneration: 2\nsymmetry: c2_2\nrr'
json_has '.lines | join("/") == "goal: transport/rule: B36/S23/shift: -1,0/generation: 2/symmetry: C2_2//rr"'

# loses PUZZLE TEXT REASON [OPTION...]
loses() {
    exits 1 moore puzzle verify "$1" "${@:4}" <<<"$2"
    holds stdout "The answer is invalid: $3"
}
loses "$moved" '3o!' 'the cell at 9,3 is outside the red box' --at 7,3
loses "$moved" '3o!' 'the cell at -2,0 is outside the red box, and so is 1 more' --at -2,0
loses "$moved" "$scene"$'\nX' 'the cell at 0,9 is outside the red box.'
loses "$moved" $'#Life 1.06\n0 0\n99999999999 0' 'cells lie far outside'
loses tnb $'x = 0, y = 0\n!' 'the answer is empty'
loses tnb 'o!' 'it repeats from generation 96 with period 2'
loses "$puzzles/glider.puzzle" '2o!' 'nothing is alive from generation 1'
loses "$puzzles/glider.puzzle" '3o$o$bo!' 'a glider escapes at generation 0, heading north-west'

printf 'goal: vanish\nrrrrr\nrrrrr\nrrrrr\nrrrrr\n' >vanish
loses vanish '2o$o!' 'it repeats from generation 1 as a still life'
loses vanish '3o$bo!' 'it repeats from generation 9 with period 2'
loses vanish 'o2bo$4bo$o3bo$b4o!' 'a lightweight spaceship escapes at generation 0, heading east'
loses vanish 'b2o$2o$bo!' 'a glider escapes at generation' --max-generations 500

# A switch engine that lays blocks, with the glider from its beginnings cut away.
printf 'goal: vanish\nr\n.\n.\n' >puffer
moore run infinite-growth -g 2000 --to grid | sed -n 1,300p >>puffer
loses puffer 'o!' 'it grows for ever, by 16 cells every 144 generations'

# A ship may be the answer however far it has to go, and is not once it has missed.
printf 'shift: 50000,50000\nrrr\nrrr\nrrr\n' >far
prints 'The answer is valid: with 5 cells, it meets the goal at generation 200000.
The red box as it was judged:\n.X.\n..X\nXXX\n' moore puzzle verify far <<<'bo$2bo$3o!'
printf 'shift: 50000,50001\nrrr\nrrr\nrrr\n' >near-miss
loses near-miss 'bo$2bo$3o!' 'a glider escapes'

# The distance counts extra and missing cells, but none that may be either.
printf 'goal: match\n..\n.rrr\ntarget:\n..?\n...X\n..X\n' >off
exits 1 moore puzzle verify off --json <<<'3o!'
json_has '[.distance, .nearest_generation, .extra, .missing] == [2, 1, [[1, 0]], [[2, 0]]]'
exits 1 moore puzzle verify off --max-generations 1e8 <<<'3o!'
holds stdout 'Up to generation 100000000 it comes nearest at generation 1, where it is 2 cells'
[[ $(tail -n 3 stdout | tr '\n' /) == X./+-/X./ ]] || fail "it drew: $(cat stdout)"
exits 1 moore puzzle verify off --json <<<'4o!'
json_has '[.distance, .nearest_generation, .extra] == [null, null, []]'
exits 0 moore puzzle verify far glider --json
json_has '[.distance, .nearest_generation, .missing] == [0, 200000, []]'

# The empty answer is allowed where nothing is carried, and generation 0 does not count.
printf 'goal: vanish\nr\n' >nothing
exits 0 moore puzzle verify nothing --json <<<$'x = 0, y = 0\n!'
json_has '[.population, .generation] == [0, 1]'
printf 'goal: match\n.r\n.X\n.X\ntarget:\n.?\n.X\n?X\n' >blinker
exits 0 moore puzzle verify blinker --json <<<'o!'
json_has '.generation == 2'

printf 'goal: vanish\nrule: B1/S\nrrr\nrrr\nrrr\n' >seeds
exits 3 moore puzzle verify seeds r-pentomino --timeout 0.1 --max-generations 1e8
holds stdout 'undecided: the time limit of 0.1 s was reached'
holds stderr "judged under the puzzle's rule B1/S, not B3/S23"
exits 130 interrupted 0.5 puzzle verify seeds r-pentomino --max-generations 1e8
holds stdout 'undecided: interrupted'

printf 'goal: vanish\nr.X.r\n' >twins
refuses 2 'in 2 places' moore puzzle verify twins <<<$'#Life 1.06\n50 50\n52 50'
refuses 2 'only live and dead' moore puzzle verify tnb <<<$'x = 2, y = 1, rule = /2/3\nAB!'
refuses 2 "Did you mean 'tnb-left-2'" moore puzzle verify tnb-lft-2 glider
refuses 2 'is not a place' moore puzzle verify tnb glider --at 3
refuses 2 'cannot both' moore puzzle verify -
printf 'rr.b\n' >tnb
refuses 2 'moore: tnb:1:2: red and blue have different shapes' moore puzzle verify tnb glider

moved=$root/tests/data/puzzles/tnb-moved-goal.puzzle
refuses 2 'bounded grid' moore puzzle verify "$moved" <<<$'x=9,y=4,rule=B3/S23:T100,100\n3$6b3o!'
exits 0 moore puzzle verify "$moved" --at 5,2 <<<$'#CXRLE Pos=1,1\nx=3,y=1\n3o!'
holds stderr 'do not start at its 0,0'

# Memory may run out before the answer is even read.
exits 3 moore puzzle verify "$moved" --json --max-memory 10 <<<'3o!'
json_has '. == {status: "undecided", reason: "the memory limit of 10 bytes was reached"}'
