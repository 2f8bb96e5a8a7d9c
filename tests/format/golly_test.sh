#!/bin/bash
# bgolly reads what moore writes, and moore what bgolly writes, with every cell in its place.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

command -v bgolly >/dev/null || skip "bgolly is not installed"

# through_golly FILE ALGORITHM EXPECTED: of its outputs, only macrocell keeps a position.
through_golly() {
    bgolly -q -q -a "$2" -m 0 -o golly.mc "$1" >/dev/null 2>&1 || fail "bgolly refused $1"
    exits 0 moore convert golly.mc
    diff <(grep -v '^#[NC] ' "$3") stdout >&2 || fail "$1 changed"
}

for pattern in replicator 'gosper-gun --move -100,37' 'xs1_1yzyzyz3zz7 --move 5,-9'; do
    for format in rle mc life105 life106; do
        # shellcheck disable=SC2086
        moore convert $pattern -r Life --to $format >"written.$format"
        through_golly "written.$format" HashLife written.rle
    done
done

moore convert replicator -o highlife.rle
moore convert replicator -o highlife.lif
through_golly highlife.lif HashLife highlife.rle

moore convert pulsar -o pulsar.rle
moore convert pulsar -o pulsar.cells
through_golly pulsar.cells HashLife pulsar.rle

moore run r-pentomino -r 345/2/60 -g 70 -o dying.rle
moore convert dying.rle -o dying.mc.gz
holds dying.rle 'qA'
through_golly dying.rle Generations dying.rle
through_golly dying.mc.gz Generations dying.rle
