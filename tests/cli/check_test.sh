#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

puzzles=$root/tests/data/puzzles
stored=$root/tests/data/release-0.1.0/certificate

# A stored certificate opens for ever, with a solver or without.
claims='No answer of any size meets the goal by generation 1.
No answer of up to 2 cells meets the goal by generation 2.\n'
prints "The certificate is valid.\n$claims" moore puzzle check "$stored/blinker.puzzle" "$stored"
exits 0 moore puzzle check "$stored/blinker.puzzle" "$stored" --json
json_has '[.status, .max_population, .max_generations, .reason] == ["valid", 2, 2, null]'
json_has '.claims[0] == {max_population: null, max_generations: 1}'

# after COMMAND...: runs the command in a fresh copy of the certificate, called copy.
after() {
    rm -rf copy
    cp -r "$stored" copy
    (cd copy && "$@")
}

# spoils MESSAGE COMMAND...
spoils() {
    after "${@:2}"
    exits 1 moore puzzle check "$stored/blinker.puzzle" copy --json
    json_has '.status == "invalid" and .claims == []'
    holds stdout "$1"
}

last='generation-002-rank-3'
spoils "$last.drat: the file is missing" rm $last.drat
spoils "$last.cnf: the file is missing" rm $last.cnf
spoils 'manifest.txt: the file is missing' rm manifest.txt
spoils 'ends early' truncate -s 0 $last.drat
spoils 'ends early' sed -i '/^0$/d' $last.drat
spoils 'altered' truncate -s -1 $last.drat
spoils 'altered' sed -i '1i c nothing' $last.drat
spoils "$last.drat:1:1: this clause does not follow" sed -i '1i 0' $last.drat
spoils 'not the formula' sed -i '2s/.*/0/' $last.cnf
spoils 'not the formula' sed -i '$ a 0' $last.cnf
spoils 'not the formula' truncate -s -1 $last.cnf
spoils 'altered' sed -i 's/population 2/population 3/' manifest.txt
spoils 'altered' sed -i '/^generation 2/d' manifest.txt
spoils 'cut short' sed -i '$ d' manifest.txt
spoils 'cut short' truncate -s 0 manifest.txt
exits 1 moore puzzle check tnb "$stored"
holds stdout 'The certificate is invalid: manifest.txt: it is for another puzzle.'
mkdir empty
exits 1 moore puzzle check tnb empty

# What an editor does to the manifest or the puzzle changes nothing.
after sed -i -e '1s/^/\xEF\xBB\xBF/' -e 's/ /  /; s/$/ \r\n/' manifest.txt blinker.puzzle
exits 0 moore puzzle check copy/blinker.puzzle copy

# Trouble and limits are not verdicts.
after eval "rm $last.drat && mkdir $last.drat"
refuses 2 "cannot read copy/$last.drat" moore puzzle check copy/blinker.puzzle copy
refuses 2 'Not a directory' moore puzzle check tnb "$stored/manifest.txt"
exits 3 moore puzzle check "$stored/blinker.puzzle" "$stored" --max-memory 2K --json
json_has '.status == "undecided" and (.reason | contains("memory"))'

if ! moore puzzle solve tnb --method sat --max-generations 1 >/dev/null 2>stderr && [[ -s stderr ]]; then
    holds stderr libcadical-dev
    exit
fi

prints_none='None. No answer of any size meets the goal by generation 30.'
exits 1 moore puzzle solve tnb --max-generations 30 --certificate proof
holds stdout "$prints_none"
exits 0 moore puzzle check tnb proof
holds stdout "${prints_none#None. }"
exits 1 moore puzzle check tnb-left-2 proof
[[ -z $(find proof -name '.*') ]] || fail "a draft was left behind"

# The worked cases that are within reach of a quick test.
while IFS=$'\t' read -r file cells generations status population generation _; do
    ((generations <= 15)) || continue
    exits "$([[ $status == none ]] && echo 1 || echo 0)" moore puzzle solve "$puzzles/$file" \
        --method sat --max-population "$cells" --max-generations "$generations" --json
    json_has "[.status, .max_population, .max_generations] == [\"$status\", $cells, $generations]"
    [[ $status == none ]] ||
        json_has ".population == $population and .generation == $generation and .optimal"
done < <(tail -n +2 "$puzzles/expected.tsv")

# auto takes SAT for many candidates and few generations, and enumeration otherwise.
exits 1 moore puzzle solve tnb --max-generations 20 --json
json_has '[.max_population, .max_generations, .excluded_generations] == [null, 20, 20]'
exits 1 moore puzzle solve tnb --max-generations 20 --max-population 3 --json
json_has '.excluded_generations == 0'

# Without a bound on the generations, enumeration finishes what the first answer begins.
exits 0 moore puzzle solve --method sat --json <<<$'shift: 1,1\nrrr\nrrr\nrrr'
json_has '[.population, .generation, .optimal, .max_generations] == [5, 4, true, null]'

# A run that is stopped claims what it has done.
rm -r proof
exits 3 moore puzzle solve tnb --certificate proof --max-memory 3K --json
prints 'The certificate is valid, but claims nothing: it rules out no generation.\n' \
    moore puzzle check tnb proof
exits 3 moore puzzle solve tnb-left-0 --certificate proof --max-memory 2M --json
json_has '.status == "undecided" and .max_generations == .excluded_generations'
excluded=$(jq .excluded_generations stdout)
exits 0 moore puzzle check tnb-left-0 proof --json
json_has ".max_generations == $excluded and $excluded >= 20"
exits 3 moore puzzle solve tnb-left-0 --method sat --timeout 0.5
holds stdout 'the time limit of 0.5 s was reached'
exits 130 interrupted 1 puzzle solve tnb-left-0 --certificate stopped
holds stdout 'The search stopped: interrupted.'
[[ -z $(find proof stopped -name '.*') ]] || fail "a draft was left behind"

# An older certificate stays, unless the new run finishes or proves all that it did.
exits 1 moore puzzle solve tnb --max-generations 12 --certificate older
echo notes >older/notes.txt
cp -r older before
for limit in --timeout=1e-6 --max-memory=3K; do
    exits 3 moore puzzle solve tnb --method sat --max-generations 31 --certificate older $limit
    holds stderr 'the certificate in older is left as it was'
    diff -r before older || fail "a stopped run changed the certificate"
done
(
    ulimit -f 8
    refuses 2 'File too large' moore puzzle solve "$puzzles/ship.puzzle" --certificate older
)
rm -rf older/unfinished-*
diff -r before older || fail "a failed run changed the certificate"
exits 3 moore puzzle solve tnb-left-0 --certificate older --max-memory 2M
holds stderr 'what this run proved is in older/unfinished-'
exits 0 moore puzzle check tnb-left-0 older/unfinished-*
rm -r older/unfinished-*
diff -r before older || fail "a stopped run on another puzzle changed the certificate"
exits 3 moore puzzle solve tnb --certificate older --max-memory 2M
exits 0 moore puzzle check tnb older --json
json_has '.max_generations > 12'
exits 1 moore puzzle solve tnb --max-generations 5 --certificate older
exits 0 moore puzzle check tnb older --json
json_has '.max_generations == 5'
[[ -e older/notes.txt && -z $(find older -mindepth 1 -type d) ]] || fail "the folder holds $(ls older)"

mkdir parcel
echo 'three boxes' >parcel/manifest.txt
refuses 2 "is not a certificate's" moore puzzle solve tnb --max-generations 5 --certificate parcel
prints 'three boxes\n' cat parcel/*

# Nor is anything ruled out if the best answer is empty, or no generation is searched.
printf 'goal: vanish\nrr.X\n' >fades.puzzle
exits 0 moore puzzle solve fades.puzzle --certificate proof
exits 0 moore puzzle check fades.puzzle proof --json
json_has '[.status, .max_generations, .claims] == ["valid", 0, []]'

refuses 2 "only the method 'sat'" moore puzzle solve tnb --method sample --certificate unmade
[[ ! -e unmade ]] || fail "a refused search made its folder"
refuses 2 'cannot make the folder' moore puzzle solve tnb --certificate no/such/folder
refuses 2 'Not a directory' moore puzzle solve tnb --certificate stdout
(
    ulimit -f 8
    refuses 2 'File too large' moore puzzle solve "$puzzles/ship.puzzle" --certificate full
)

# example NAME GENERATIONS POPULATION GENERATION
example() {
    exits 0 moore puzzle solve "$root/examples/$1.puzzle" --method sat --max-generations "$2" --json
    json_has "[.population, .generation, .optimal] == [$3, $4, true]"
}
example spaceship 4 9 4
example predecessor 1 17 1
example destroy 10 4 8
