#!/bin/bash
# Catagolue's commonest objects and some of LifeWiki's patterns, from $MOORE_CORPUS.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

codes=${MOORE_CORPUS-}/catagolue-top.tsv
wiki=${MOORE_CORPUS-}/lifewiki-2014.tar.gz
[[ -f $codes && -f $wiki ]] || skip "MOORE_CORPUS does not hold the patterns"

# Turned round and a generation on, each keeps its code. Beside a spark, it is counted as one object.
count=0 wanted=298
[[ -z ${MOORE_SANITIZE-} ]] || wanted=60
while read -r code _; do
    moore run "$code" -g 1 | moore convert --rotate 90 --to life106 >object
    exits 0 moore identify object --json
    holds stdout "\"apgcode\":\"$code\""
    echo '1000 1000' >>object
    exits 0 moore identify object --json
    holds stdout "\"census\":{\"$code\":1}"
    count=$((count + 1))
done < <(grep -m "$wanted" '^x' "$codes")
((count == wanted)) || fail "there are $count codes"

# The lifespans are those in the files' comments.
tar -xzf "$wiki" --wildcards '*.rle'
for known in 7468m:7468 bheptomino:148 blockandglider:106 century:103 glidersbythedozen:184 \
    multuminparvo:3933 switchengine:3911 thunderbird:243 twoglidermess:530; do
    exits 0 moore identify "${known%:*}.rle" --json
    json_has ".lifespan == ${known#*:}"
done

for name in puffer1 spacerake backrake1 blocklayingswitchengine gliderproducingswitchengine \
    sidecargun p44guns wickstretcher1 c2wickstretcher; do
    exits 0 moore identify "$name.rle" --json
    json_has '.type == "grows"'
done

# For long stretches these gain cells as steadily as a gun, but they keep losing them again.
for name in sawtooth260 sawtooth269 sawtooth1163 hacksaw; do
    exits 3 moore identify "$name.rle" --max-generations 16384
done
