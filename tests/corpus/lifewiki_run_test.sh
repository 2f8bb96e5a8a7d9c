#!/bin/bash
# The LifeWiki collection in $MOORE_CORPUS, against bgolly's populations at three generations.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

corpus=${MOORE_CORPUS-}/lifewiki-2014
[[ -f $corpus.tar.gz ]] || skip "MOORE_CORPUS does not hold the collection"
tar -xzf "$corpus.tar.gz"

# A sanitized command is slow to start, so it gets a sample.
every=1
[[ -z ${MOORE_SANITIZE-} ]] || every=13
engines=(auto tiled hash)
count=0
while read -r file start middle end; do
    exits 0 moore run "$file" -g 1000 --every 100 --engine "${engines[count % 3]}"
    mapfile -t rows <stdout
    [[ "${rows[1]} ${rows[2]} ${rows[11]}" == "0,$start 100,$middle 1000,$end" ]] ||
        fail "$file on ${engines[count % 3]}: ${rows[*]}"
    count=$((count + 1))
done < <(awk -v every="$every" 'NR > 1 && NR % every == 0' "$corpus.tsv")
((count > 0)) || fail "there are no files"
