#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

puzzles=$root/tests/data/puzzles

while IFS=$'\t' read -r file cells generations status population generation _; do
    bounds=("$puzzles/$file" --max-population "$cells" --max-generations "$generations" --json)
    if [[ $status == none ]]; then
        exits 1 moore puzzle solve "${bounds[@]}"
    else
        exits 0 moore puzzle solve "${bounds[@]}"
        json_has ".population == $population and .generation == $generation and .optimal"
    fi
    json_has "[.status, .max_population, .max_generations] == [\"$status\", $cells, $generations]"
done < <(tail -n +2 "$puzzles/expected.tsv")

# All generations.
prints 'Found an answer: 4 cells, at generation 14.\nX.X.\n..X.\n..X.\n....\nIt is optimal.\n' \
    moore puzzle solve "$puzzles/lone-cell.puzzle" --scene scene.rle --list-open open
[[ -f open && ! -s open ]] || fail "the list of open candidates is not empty"
prints '.....XX.\nX.X..X.X\n..X..X.X\n..X...X.\n' moore convert scene.rle --to grid
exits 0 moore puzzle solve "$puzzles/lone-cell.puzzle" --scene scene.mc
holds scene.mc '[M2]'
prints "$(moore convert scene.rle)\n" moore convert scene.mc
refuses 2 'cannot hold a scene' moore puzzle solve tnb --scene scene.apgcode
exits 1 moore puzzle solve tnb --max-population 4 --scene no-scene.rle
holds stdout 'None. No answer of up to 4 cells meets the goal at any generation.'
[[ ! -e no-scene.rle ]] || fail "there is a scene without an answer"
exits 1 moore puzzle solve --json <<<$'shift: 1,0\nrrr\nrrr\nrrr'
json_has '.max_population == null and .max_generations == null and .open == 0'

# The empty answer, a goal that is met in the first generation, and a cell that travels alone.
exits 0 moore puzzle solve --json <<<$'goal: vanish\nr.XX'
json_has '[.population, .generation, .answer] == [0, 1, ["."]]'
exits 0 moore puzzle solve --json <<<$'shift: 0,0\nrule: B3/S0\nrr'
json_has '[.population, .generation, .answer] == [1, 1, ["X."]]'
exits 0 moore puzzle solve --json --max-generations 30 <<<$'shift: 0,-30\nrule: B2/S\nrrrr\nrrrr'
json_has '[.population, .generation, .answer] == [4, 30, [".XX.", "X..X"]]'

# A destination far beyond any window.
exits 0 moore puzzle solve --json <<<$'shift: -3000,3000\nrrr\nrrr\nrrr'
json_has '[.population, .generation, .optimal] == [5, 12000, true]'

# Two gliders meet and vanish, after a journey so long that the judge takes over and hands back.
gap=$(printf '%4080s' '' | tr ' ' .)
printf '%s\n' 'goal: vanish' .X. "..X${gap}X.X" "XXX${gap}XX." "...$gap.X." .......r >meeting
exits 0 moore puzzle solve meeting --json
json_has '[.population, .generation, .optimal] == [0, 8252, true]'

# Under this rule a lone cell fills the plane for ever, and nothing proves it.
exits 3 moore puzzle solve --json --list-open open <<<$'shift: 5,0\nrule: B1357/S1357\nrr'
json_has '.status == "undecided" and .open == 3 and .max_population == 0 and .stopped == null'
[[ $(cut -f 1 open | xargs) == 'X. .X XX' ]] || fail "the open candidates are $(cat open)"
exits 1 moore puzzle solve --max-generations 100 <<<$'shift: 5,0\nrule: B1357/S1357\nrr'

# Sampling proves a small answer optimal, and never claims that there is none.
exits 0 moore puzzle solve "$puzzles/seven.puzzle" --method sample --seed any --json
json_has '[.population, .generation, .optimal] == [7, 31, true]'
exits 3 moore puzzle solve tnb --method sample --timeout 0.2 --json
json_has '.status == "undecided" and .max_population == -1 and .runs > 0'

exits 3 moore puzzle solve tnb --samples 20000 --best 3 --json
json_has '.samples == 20000 and .arrivals > 0 and .answers_expected > 0 and (.entries | length) == 3'
exits 3 moore puzzle solve --samples 100 --json <<<$'goal: vanish\nr....XX\n.....XX'
json_has '.status == "undecided" and .answers_expected == null and .entries[0].distance == 4'
exits 3 moore puzzle solve tnb --samples 1000 --max-population 2
holds stdout 'Answers still to be found: under 0.001,'
refuses 2 "only the method 'sample'" moore puzzle solve tnb --method sat --samples 9

# A map agrees with a search for one of its destinations, and is drawn beside its report.
exits 0 moore puzzle map tnb --max-population 4 --json -o map.svg
json_has '[.destinations[] | [.dx, .dy, .population, .generation, .optimal]] ==
    [[3, -11, 3, 88, true], [2, 1, 4, 66, true]] and .status == "none"'
holds map.svg '#4cc98a'
moore puzzle show tnb | tr b . | sed 's/^goal:.*/shift: 2,1/; /^#/d' >moved
exits 0 moore puzzle solve moved --json
json_has '[.population, .generation] == [4, 66]'
cp map.svg before
exits 3 moore puzzle map tnb --timeout 0.01 -o map.svg
cmp -s map.svg before || fail "an unfinished map replaced a picture"
exits 0 moore puzzle map --max-generations 40 <<<$'shift: 1,0\nrrr\nrrr\nrrr'
holds stdout 'Found an answer for 41 destinations.'
holds stdout 'This answer goes on to 9 more.'
refuses 2 "a map needs the goal 'transport'" moore puzzle map "$puzzles/tnb-vanish.puzzle"
refuses 2 '--seed is for sampling' moore puzzle map tnb --seed 1
exits 0 moore puzzle map tnb --max-population 2
holds stdout 'No destination within 68 cells has an answer of up to 2 cells.'
refuses 2 'are for a picture' moore puzzle map tnb --dark

# The built-in destinations have the answers that their files speak of.
exits 0 moore puzzle solve tnb-easy --json
json_has '[.population, .generation, .optimal] == [3, 88, true]'
exits 0 moore puzzle solve tnb-medium --json
json_has '[.population, .generation, .optimal] == [5, 112, true]'
# shellcheck disable=SC2016 # the dollars are RLE's
exits 0 moore puzzle verify tnb-hard --at 4,2 <<<'2o$2o3$2b3o!'
# shellcheck disable=SC2016
exits 0 moore puzzle verify tnb-expert --at 2,3 <<<'2o2$b2o$2ob2o$2o2bo$2b3o!'

# Every answer of the published maps is valid, at the soonest of its destinations.
for map in "$root"/puzzles/maps/*.json; do
    moore puzzle show "$(basename "$map" .json)" | grep -v '^[#gs]' | tr b . >picture
    jq -r '.destinations | group_by(.answer)[] | min_by(.generation) |
        "\(.dx),\(.dy) \(.generation) \(.answer | join(" "))"' "$map" >answers
    while read -r shift generation rows; do
        cat <(echo "shift: $shift") picture >moved
        exits 0 moore puzzle verify moved --json <<<"${rows// /$'\n'}"
        json_has ".generation == $generation"
    done <answers
done

# A search that is stopped says how far it got.
exits 3 moore puzzle solve tnb --timeout 0.5 --json
json_has '.status == "undecided" and .max_population < 9 and (.stopped | test("time limit"))'
exits 3 moore puzzle solve tnb --max-memory 1K
holds stdout 'the memory limit of 1K was reached'
exits 1 moore puzzle solve tnb --max-population 5 --max-generations 50 --max-memory 100K
exits 130 interrupted 1 puzzle solve tnb
holds stdout 'interrupted'
holds stdout 'No answer of up to'

refuses 2 'cannot write to nowhere/scene.rle' moore puzzle solve tnb --scene nowhere/scene.rle
refuses 2 "Did you mean 'sample'" moore puzzle solve tnb --method sampel
refuses 2 '--max-population' moore puzzle solve tnb --max-population -1
