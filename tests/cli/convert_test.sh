#!/bin/bash
# moore convert, and the PATTERN operand.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cases=$root/tests/data/patterns
header='x = 3, y = 3, rule = B3/S23\n'
echo "bo\$2bo\$3o!" >g.rle

quietly() {
    "$@"
    [[ ! -s stderr ]] || fail "$* said: $(cat stderr)"
}

# The worked cases that take no step. An apgcode has no position, so its shape starts at 0,0.
while IFS=$'\t' read -r file generations expected _; do
    [[ $generations == 0 ]] || continue
    case $expected in
    error) refuses 2 "$file" moore convert "$cases/$file" ;;
    population*)
        exits 0 moore convert "$cases/$file" --json
        json_has ".population == ${expected#* }"
        ;;
    *) prints "#Life 1.06\n$(tr ' ,' '\n ' <<<"${expected#* }")\n" moore convert "$cases/$file" --to life106 ;;
    esac
done <"$cases/expected.tsv"

# Formats, by --to and by extension.
quietly prints "${header}bo\$2bo\$3o!\n" moore convert <g.rle
quietly prints '.O.\n..O\nOOO\n' moore convert g.rle --to cells
quietly prints '.X.\n..X\nXXX\n' moore convert - --to GRID <g.rle
quietly prints '#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n' moore convert g.rle --to life105
quietly prints '[M2] (moore)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n' moore convert g.rle --to mc
for pair in cells:cells lif:life105 MC:mc life106:life106 txt:rle; do
    moore convert g.rle -o "out.${pair%:*}.gz"
    gzip -dc "out.${pair%:*}.gz" | cmp - <(moore convert g.rle --to "${pair#*:}")
    prints "${header}bo\$2bo\$3o!\n" moore convert "out.${pair%:*}.gz"
done
moore convert g.rle --to grid -o out.mc
holds out.mc XXX
refuses 2 "Did you mean 'cells'?" moore convert missing.rle --to cell

prints '{"generation":100,"population":5,"bounding_box":{"x":-10,"y":7,"width":3,"height":3},"rule":"B3/S23"}\n' \
    moore convert "$cases/rle-position.rle" --json
exits 0 moore convert "$cases/rle-empty.rle" --json
json_has '.bounding_box == null'
refuses 2 "cannot go with --json" moore convert g.rle --json --to mc

# Names and apgcodes.
prints 'XXX\n..X\n.X.\n' moore convert xq4_153 --to grid
prints 'XX\nXX\n' moore convert Block --to grid
echo 'o!' >block
prints 'X\n' moore convert block --to grid
mkdir boat
prints 'XX.\nX.X\n.X.\n' moore convert boat --to grid
refuses 2 "Did you mean 'gosper-gun'?" moore convert gospergun
refuses 2 "lists the names" moore convert nothing-like-it
refuses 2 "missing.rle: cannot open" moore convert missing.rle
refuses 2 "Is a directory" moore convert .
refuses 2 "xs4_3?:1:6: unexpected '?'" moore convert 'xs4_3?'
refuses 2 "only a label" moore convert yl144_1_16_afb5f3db909e60548f086e22ee3353ac
refuses 2 "binary data" moore convert "$MOORE"
exits 0 moore convert --help
diff <(sed -n '/built-in names:/,/^$/p' stdout | tail -n +2 | xargs -n 1 | sort) \
    <(basename -s .rle "$root"/patterns/*.rle | sort)

# Writing an apgcode takes the best of all phases and orientations.
for pair in glider:xq4_153 lwss:xq4_6frc beehive:xs6_696 toad:xp2_7e pentadecathlon:xp15_4r4z4r4 \
    pulsar:xp3_co9nas0san9oczgoldlo0oldlogz1047210127401; do
    quietly prints "${pair#*:}\n" moore convert "${pair%:*}" --rotate 90 --to apgcode
done
prints 'xs0_0\n' moore convert "$cases/rle-empty.rle" --to apgcode
refuses 2 "dies out" moore convert diehard --to apgcode
refuses 2 "grows for ever" moore convert gosper-gun --to apgcode
refuses 2 "never returns" moore convert r-pentomino --to apgcode
refuses 2 "on the infinite plane" moore convert glider -r B3/S23:T8,8 --to apgcode
refuses 3 "needs a period" moore convert acorn -r B2/S --to apgcode --timeout 0.1
exits 0 moore convert glider -r B36/S23 --to apgcode
holds stderr "-r 'B36/S23'"

# Turning and moving.
prints "#CXRLE Pos=-2,0\n${header}o\$obo\$2o!\n" moore convert g.rle --rotate 90
prints "#CXRLE Pos=10,-5\n${header}2bo\$obo\$b2o!\n" moore convert g.rle --move '+10, -5' --flip y --rotate -90
prints '.X.\nX..\nXXX\n' moore convert g.rle --flip x --to grid
refuses 2 "multiple of 90" moore convert g.rle --rotate 45
refuses 2 "two whole numbers" moore convert g.rle --move 5
refuses 2 "--move: " moore convert g.rle --move 1,x
refuses 2 "does not fit the grid :T8,8" moore convert g.rle -r B3/S23:T8,8 --move 6,0
quietly exits 0 moore convert "$cases/rule-hex.rle" --rotate 180
exits 0 moore convert "$cases/rule-hex.rle" --rotate 90
holds stderr "lack this symmetry"
exits 0 moore convert "$cases/grid-torus-shifted.rle" --flip x
holds stderr "lack this symmetry"

# What a format cannot hold.
refuses 2 "only two states" moore convert "$cases/rule-generations.rle" --to cells
exits 0 moore convert replicator --to cells
holds stderr "-r 'B36/S23'"
quietly exits 0 moore convert replicator --to life105
exits 0 moore convert g.rle --move 1,1 --to grid
holds stderr "no position"
exits 0 moore convert "$cases/rle-position.rle" --to life106
holds stderr "no generation"
exits 0 moore run "$cases/rule-b0.rle" -g 1 --to life105
holds stderr "background is alive"
exits 0 moore convert <<<$'x = 2, y = 1, rule = LifeHistory\nAF!'
holds stderr "boundary cells"

# Numbers of any size, and patterns that only a tree can hold.
far=1267650600228229401496703205376
moore convert --move 2^100,-2^100 -o far.mc <<<$'#CXRLE Gen=2^100\nbo$2bo$3o!'
prints "#CXRLE Pos=$far,-$far Gen=$far\n${header}bo\$2bo\$3o!\n" moore convert far.mc
moore convert far.mc -o far.rle
moore convert far.rle --to mc | cmp - far.mc
refuses 2 "from the origin" moore convert far.mc --to life106
moore convert g.rle --move -2^3999,2^3999 --to mc | moore convert --move 2^3999,-2^3999 >back.rle
prints "${header}bo\$2bo\$3o!\n" cat back.rle

# tower LEVEL CHILDREN: a macrocell of gliders, whose every node has these children, with n for the last.
tower() {
    printf '[M2]\n.*$..*$***$\n'
    for ((level = 4; level <= $1; level++)); do
        echo "$level ${2//n/$((level - 3))}"
    done
}
tower 100 'n n n n' >full.mc
refuses 2 "--to mc" moore convert full.mc
moore convert full.mc --rotate 90 --move 12345,-7 -o turned.mc
moore convert turned.mc --move -7,0 --rotate 180 --to mc | moore convert --move 12352,-7 --to mc |
    moore convert --rotate 90 --to mc >back.mc
moore convert full.mc --to mc | cmp - back.mc
exits 0 moore convert turned.mc --json
holds stdout '"population":125542034707733615276715788464153328322047108889280690257920,'
{ tower 100 'n 0 0 0' && echo '101 98 0 0 98'; } >apart.mc
refuses 2 "2^61 cells or more across" moore convert apart.mc
echo "o1000000\$1000000bo!" >sparse.rle
refuses 2 "1000001 by 1000001" moore convert sparse.rle --to grid -o kept
[[ ! -e kept ]] || fail "a refusal left a file"
prints '#Life 1.06\n0 0\n1000000 1000000\n' moore convert sparse.rle --to life106
refuses 3 "memory limit" moore convert --max-memory 1M <<<'99999999o!'
refuses 2 "No space left" moore convert g.rle -o /dev/full

refuses 2 '<stdin>:1:2: the picture has no dead cell' moore convert <<<$'OXO\nOOX\nXXX'
prints '.X.\n..X\nXXX\n' moore convert --to grid <<<$'.Х.\n..х\nХХХ'
prints 'XX\nX.\n' moore convert --to grid <<<$'ХХ\nХ'
refuses 2 '--flip is given twice' moore convert glider --flip x --flip y
