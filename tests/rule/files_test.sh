#!/bin/bash
# Rule files as a user meets them: where they are found, what is refused, and what each command does.
# shellcheck disable=SC2016 # RLE has dollar signs
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

unset MOORE_RULES
export HOME=$scratch

# drift STATES COLOUR: every cell moves one to the east.
drift() {
    printf '@RULE Drift\n@TABLE\nn_states:%d\nneighborhood:oneDimensional\nsymmetries:none\n' "$1"
    printf 'var a={%s}\nvar b={a}\nvar c={a}\na,b,c,b\n@COLORS\n0 1 2 3\n2 %s\n' "$(seq -s, 0 $(($1 - 1)))" "$2"
}

cells='x = 3, y = 1, rule = Drift\nAByO!\n'
moved="#CXRLE Pos=5,0 Gen=5\n$cells"
mkdir rules own
drift 256 '18 52 86' >rules/Drift.rule
printf '%b' "$cells" | tee own/drift.rle >drift.rle

# Where a rule is found.
refuses 2 'there is no Drift.rule in own' moore run own/drift.rle -g 5
refuses 2 'there is no Drift.rule in own, .' moore run drift.rle -g 5 --rules own
refuses 2 'a folder of .rule files' moore run drift.rle -g 5 --rules drift.rle
refuses 2 "no folder and no '.rule'" moore run drift.rle -g 5 -r rules/Drift.rule
prints "$moved" moore run drift.rle -g 5 --rules rules
MOORE_RULES=own:rules prints "$moved" moore run drift.rle -g 5
cp rules/Drift.rule own
prints "$moved" moore run own/drift.rle -g 5
for name in ../rules/Drift "$scratch/rules/Drift" '..\rules\Drift'; do
    exits 2 moore run glider -g 1 -r "$name" --rules own
done

# A rule in the text wins, goes with the cells, and may come before them.
drift 3 '0 0 0' >Drift.rule
refuses 2 'drift.rle:2:3: a cell is in state 255; expected states 0 to 2' moore convert drift.rle
{ printf 'Look:\n[code]\n%b[/code]\nIt needs:\n[code]' "$cells" && cat rules/Drift.rule && echo '[/code] Bye.'; } >post.txt
cat rules/Drift.rule drift.rle >before.txt
for file in post.txt before.txt; do
    exits 0 moore run "$file" -g 5 -o moved.mc
    exits 0 moore convert moved.mc
    holds stdout 'AByO!'
    holds stdout 'Pos=5,0 Gen=5'
    holds stdout '@RULE Drift'
done
rm Drift.rule

export MOORE_RULES=rules
exits 0 moore run drift.rle -g 1e30 -r Drift:T3,1
holds stdout 'yOAB!'
prints 'x = 4, y = 1, rule = Drift\n2AByO!\n' moore combine drift.rle drift.rle@1,0
exits 0 moore render drift.rle -o drift.svg
holds drift.svg '<path fill="#010203" d="M0 0'
holds drift.svg '#123456'
holds drift.svg '#ff0000'
refuses 2 'only two states' moore convert drift.rle --to cells
refuses 2 'states' moore puzzle verify tnb drift.rle
refuses 2 'states' moore soup -n 1 -r WireWorld
refuses 2 'states' moore life "$root/examples/glider.txt" -r WireWorld

# Marks. The boundary kills the cell next to it, whether or not it is written.
printf 'x = 4, y = 2, rule = LifeHistory\n2AF$2A!' >wall.rle
prints '#CXRLE Pos=0,0 Gen=1\nx = 3, y = 2, rule = LifeHistory\nABF$AB!\n' moore run wall.rle -g 1 --keep-marks
prints '#CXRLE Pos=0,0 Gen=1\nx = 1, y = 2, rule = B3/S23\no$o!\n' moore run wall.rle -g 1
holds stderr 'with them the boundary cells'
exits 0 moore render wall.rle -o marks.svg --keep-marks
holds marks.svg '#606060'
exits 0 moore render wall.rle -o live.svg
holds stderr 'the marks are left out'
moore convert wall.rle 2>/dev/null | moore render -o plain.svg
cmp -s live.svg plain.svg || fail "marks were drawn"

# bad PLACE MESSAGE TEXT: with printf's escapes.
bad() {
    printf '@RULE Bad\n%b\n' "$3" >rules/Bad.rule
    refuses 2 "rules/Bad.rule:$1" moore run glider -g 1 -r Bad
    holds stderr "$2"
}

table='@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n'
bad 1:1 'no @TABLE and no @TREE' 'Words.'
bad 3:10 'from 2 to 256' '@TABLE\nn_states:257'
bad 4:14 'Moore, vonNeumann' '@TABLE\nn_states:3\nneighborhood:Margolus'
bad 5:12 'rotate4reflect or permute' "${table/none/rotate8}"
bad 6:9 'a state from 0 to 2' "${table}0,1,0,0,3,1"
bad 6:3 'a variable that is defined' "${table}0,a,0,0,0,1"
bad 6:10 'the line ends too soon' "${table}0,1,0,0,1"
bad 7:11 'a variable that is an input too' "${table}var a={1,2}\n0,1,0,0,0,a"
bad 2:1 'turns empty space into state 2' "${table}0,0,0,0,0,2"
bad 6: 'the line is too long' "$table$(printf '%020000d' 0)"
tree='@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n'
bad 7:5 'an earlier node' "${tree}2 0 1"
bad 7:3 'a node of the level below' "${tree}3 0 0"
bad 6:1 'expected num_nodes, 5' "$tree"

# Four bound variables of 256 states would make 2^32 transitions.
variables=$(for name in a b c d; do echo "var $name={$(seq -s, 0 255)}"; done)
bad 10:1 'the table is too large' "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n$variables\n1,a,a,b,b,c,c,d,d,2"
refuses 3 'memory limit' moore run glider -g 1 -r Bad --max-memory 4M
repeats=$(printf 'a,%.0s' {1..8000})
bad 18:1 'too many variables' "${table/3/256}$variables$(for _ in {1..9}; do printf '\nvar e={%s}' "$repeats"; done)"
