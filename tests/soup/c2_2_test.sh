#!/bin/bash
# C2_2's two layouts: Catagolue's soups, and jobs that release 0.1.0 began on the other.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moore soup -n 0 >stdout 2>stderr || ! grep -q libmd stderr || skip "this build lacks libmd"

# becomes SEED SYMMETRY LIFESPAN POPULATION
becomes() {
    exits 0 moore identify --json < <(moore soup --seed "$1" --symmetry "$2" --to rle)
    json_has ".lifespan == $3 and .final_population == $4"
}

becomes k_test0 C2_2 318 68
becomes k_test0 c2_2-untransposed 186 26

# Only "l_" chooses the untransposed layout, which is 32 cells wide and 31 high.
for seed in l_test0:32x31 l_:32x31 L_test0:31x32 l0:31x32 al_0:31x32; do
    exits 0 moore run -g 0 --json < <(moore soup --seed "${seed%:*}" --symmetry C2_2 --to rle)
    json_has ".bounding_box | \"\\(.width)x\\(.height)\" == \"${seed#*:}\""
done
for seed in k_test l_test; do
    exits 0 moore soup -n 1 --seed $seed --symmetry C2_2 --json
    [[ ! -s stderr ]] || fail "it remarks: $(cat stderr)"
    census=$(moore soup --seed ${seed}0 --symmetry C2_2 --to rle | moore identify --json | jq .census)
    json_has ".census == $census"
done

job=(soup -n 300 --seed release --json --symmetry)
cp "$root"/tests/data/release-0.1.0/checkpoints/soup-c2_2-{half,shard-1-of-2} .
moore "${job[@]}" C2_2 >new
moore "${job[@]}" C2_2-untransposed >old 2>stderr
! cmp -s new old || fail "the layouts give one census"

# An old job is finished on its own soups, and its checkpoint stays one of those.
for _ in half finished; do
    exits 0 moore "${job[@]}" C2_2 --checkpoint soup-c2_2-half
    cmp stdout old || fail "the old job changed its soups"
    holds stderr "not Catagolue's"
done

for shard in 1 2; do
    exits 0 moore "${job[@]}" C2_2 --shard $shard/2 --checkpoint new-$shard
done
exits 0 moore merge new-1 new-2 --json
cmp stdout new || fail "the new shards do not add up"
exits 0 moore "${job[@]}" C2_2 --shard 1/2 --checkpoint new-1
refuses 2 'another job' moore "${job[@]}" C2_2-untransposed --shard 1/2 --checkpoint new-1
refuses 2 "soup-c2_2-shard-1-of-2 has the C2_2 soups of moore 0.1, but new-2 has Catagolue's" \
    moore merge new-2 soup-c2_2-shard-1-of-2

# A shard that the old release never began can still be made.
exits 0 moore "${job[@]}" C2_2-untransposed --shard 2/2 --checkpoint old-2
exits 0 moore merge old-2 soup-c2_2-shard-1-of-2 --json
cmp stdout old || fail "the old shards do not add up"
