#!/bin/bash
# Checkpoints, shards and merging. Each must end in the very bytes that one unbroken run prints.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

puzzles=$root/tests/data/puzzles
cells=6 soups=2000
[[ -z ${MOORE_SANITIZE-} ]] || cells=5 soups=300

# status_of ARGUMENT...: runs moore into stdout and stderr, and prints its exit code.
status_of() {
    moore "$@" >stdout 2>stderr && echo 0 || echo $?
}

same_as_whole() {
    cmp -s stdout whole || fail "$1 gave $(cat stdout stderr), not $(cat whole)"
}

# check_job ARGUMENT...
check_job() {
    local code pause
    code=$(status_of "$@" --json)
    mv stdout whole

    rm -f saved
    for pause in 0.01 0.05 0.11 0.12; do
        status_of "$@" --checkpoint saved --timeout "$pause" --threads 1 >/dev/null
        { timeout -s KILL "$pause" "$MOORE" "$@" --checkpoint saved || true; } >/dev/null 2>&1
    done
    exits "$code" moore "$@" --json --checkpoint saved --max-memory 1G
    same_as_whole "a resumed run"
    exits "$code" moore "$@" --json --checkpoint saved
    same_as_whole "a finished checkpoint"

    rm -f part?
    for shard in 1 2 3; do
        status_of "$@" --shard "$shard/3" --checkpoint "part$shard" --threads "$shard" --json >/dev/null
        json_has '.status != "none" and .optimal != true'
    done
    exits "$code" moore merge part3 part1 part2 --json
    same_as_whole "merging"
}

check_job puzzle solve "$puzzles/six.puzzle" --max-generations 60 --method enumerate
printf 'goal: match\nrrrr.XX\nrrrr.X\nrrr\ntarget:\n.\n.??\n..X?\n' >match.puzzle
check_job puzzle solve match.puzzle --method enumerate
check_job puzzle solve "$puzzles/glider.puzzle" --max-generations 16 --method sat
check_job soup -n "$soups" --seed 'a seed'
refuses 3 'shard 2/3 is missing' moore merge part1 part3
cp part1 soup_part

check_job puzzle solve tnb --max-population "$cells"
exits 3 moore merge part1 --json
json_has '.status == "undecided" and .max_population == -1'
holds stderr 'shards 2/3, 3/3 are missing'
refuses 2 'shard 1/3 is repeated: in part1 and in part1' moore merge part1 part1 part2 part3
refuses 2 'soup_part is from another job than part2' moore merge part2 part3 soup_part
refuses 2 'saved is one of 1 shards' moore merge part1 saved
rm part2
exits 3 moore puzzle solve tnb --max-population "$cells" --shard 2/3 --checkpoint part2 --timeout 1e-9
exits 3 moore merge part1 part2 part3
holds stderr 'shard 2/3 is unfinished'

# refuses_checkpoint MESSAGE ARGUMENT...: the file `bad` is refused, and left as it is.
refuses_checkpoint() {
    cp bad before
    refuses 2 "moore: bad: $1" moore "${@:2}" --checkpoint bad
    cmp -s bad before || fail "a refused checkpoint was changed"
}
job=(puzzle solve tnb --max-population "$cells")
cp saved bad
refuses_checkpoint 'the checkpoint is from another job' puzzle solve tnb --max-population 3
refuses_checkpoint 'the checkpoint is from another job' puzzle solve tnb-left-0 --max-population "$cells"
refuses_checkpoint 'the checkpoint is from another job' soup -n 10
refuses_checkpoint 'the checkpoint is for shard 1/1, not 1/2' "${job[@]}" --shard 1/2
sed 's/^stage .*/stage 9/' saved >bad
refuses_checkpoint 'the checkpoint is damaged' "${job[@]}"
head -c 100 saved >bad
refuses_checkpoint 'the checkpoint is damaged' "${job[@]}"
sed '1s/1/2/' saved >bad
refuses_checkpoint 'the checkpoint has version 2' "${job[@]}"
echo 'my notes' >bad
refuses_checkpoint 'this is some other file' "${job[@]}"

refuses 2 'cannot write to nowhere/saved' moore "${job[@]}" --checkpoint nowhere/saved
refuses 2 'expected I/N' moore "${job[@]}" --shard 0/2
# A finished search extends to more cells, and so does one that release 0.1.0 left.
exits 1 moore puzzle solve tnb --max-population 5 --json
mv stdout whole
exits 1 moore puzzle solve tnb --max-population 4 --checkpoint extended
exits 3 moore puzzle solve tnb --max-population 5 --checkpoint extended --timeout 1e-9 --json
json_has '.max_population == 4'
exits 1 moore puzzle solve tnb --max-population 5 --checkpoint extended --json
same_as_whole "an extended checkpoint"
cp "$root/tests/data/release-0.1.0/checkpoints/enumerate-found-finished" extended
exits 0 moore puzzle solve "$root/tests/data/puzzles/seven.puzzle" --method enumerate \
    --max-population 8 --max-generations 60 --checkpoint extended --json
json_has '[.population, .generation, .optimal, .runs] == [7, 31, true, 15296]'

# Samples and maps have shards too.
for words in '3 solve tnb --samples 9000' '0 map tnb --samples 3000' '0 map tnb --max-population 5'; do
    read -ra search <<<"${words#? }"
    exits "${words%% *}" moore puzzle "${search[@]}" --json
    mv stdout whole
    rm -f half1 half2
    for half in 1 2; do
        exits 3 moore puzzle "${search[@]}" --shard "$half/2" --checkpoint "half$half"
    done
    exits "${words%% *}" moore merge half1 half2 --json
    same_as_whole "the shards of $words"
done

refuses 130 'interrupted after' interrupted 1 soup -n 1e9 --checkpoint endless
refuses 3 'shard 1/1 is unfinished' moore merge endless

# Checkpoints of format 1, stopped in the middle of a stage. They hold only if units keep their numbers.
for kind in solve soup; do
    job=(puzzle solve tnb --max-population 5) code=1
    [[ $kind == solve ]] || job=(soup -n 600) code=0
    exits "$code" moore "${job[@]}" --json
    mv stdout whole
    cp "$root/tests/data/release-0.1.0/checkpoints/$kind-1" old
    exits "$code" moore "${job[@]}" --json --checkpoint old
    # Release 0.1.0 kept no near misses.
    [[ $(jq -c 'del(.entries)' stdout) == "$(jq -c 'del(.entries)' whole)" ]] ||
        fail "an old checkpoint gave $(cat stdout stderr), not $(cat whole)"
done
