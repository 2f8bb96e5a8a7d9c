#!/bin/bash
# moore mines generate, and moore mines convert.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

generate() {
    moore mines generate "$@"
}

# A seed means the same field on every platform, and in every version.
prints '9x9:4,4,u400a00002012002882000\n' generate --seed 1 --to tatham-plain
prints '9x9:4,4,u402800004012002a20000\n' generate --seed 1 --to tatham-plain --no-guess

exits 0 generate --level expert
holds stderr 'first click 15,8; 3BV '
[[ $(head -n 1 stdout) == '16 30' && $(tr -cd '*' <stdout | wc -c) == 99 ]] || fail "not Expert"
mv stdout fresh
exits 0 generate --level expert --seed "$(sed 's/.*seed //' stderr)"
cmp -s stdout fresh || fail "the seed that was named gives another field"
exits 0 generate --level expert
! cmp -s stdout fresh || fail "two calls without a seed gave one field"

prints '2 3\n***\n**.\n' generate --size 3x2 --mines 5 --first 2,1
prints '1 4\n..**\n' generate --size 4X1 --mines 2 --first '0, 0' --rules modern
prints '1 2\n*.\n1 2\n*.\n0 0\n' generate --size 2x1 --mines 1 --count 2
exits 0 generate --level intermediate --mines 50 -n 3 --no-guess --seed '"' --to tatham --json
json_has '.seed == "\"" and (.fields | map(.id) | unique | length) == 3 and
    all(.fields[]; .mines == 50 and .first == [8, 8] and (.rows | length) == 16 and .["3bv"] > 0)'

# Proved impossible, by argument and by exhausting; out of time; and badly asked.
refuses 1 'impossible: every 3x3 field with 1 mine' generate --size 3x3 --mines 1 --first 1,1 --no-guess
refuses 1 impossible generate --mines 75 --no-guess --count 2
refuses 1 impossible generate --size 2x500 --mines 101 --no-guess
refuses 3 'gave up at the time limit of 0.01 s, with 0 of 1 dealt, though one may exist' \
    generate --size 2000x2000 --mines 2e6 --no-guess --timeout 0.01
refuses 3 'one may exist' generate --size 2x500 --mines 3 --no-guess --timeout 0.05
refuses 3 'gave up' generate --count 1e9 --timeout 0.05
refuses 3 'memory' generate --size 500x500 --mines 1000 --no-guess --max-memory 1M
refuses 3 'memory' generate --size 500x500 --mines 1000 --max-memory 1M
refuses 2 'too many mines: 9x9 has room for 80' generate --mines 82
refuses 2 'too many mines: 9x9 has room for 80' generate --mines 81 --first 0,0
refuses 2 'too many mines: 9x9 has room for 80' generate --mines 81 --no-guess
prints '2 3\n***\n***\n' generate --size 3x2 --mines 6
exits 0 generate --mines 81 --count 2 --to tatham --json
json_has '[.fields[] | .mines, .first, ."3bv"] == [81, null, 0, 81, null, 0]'
refuses 2 'room for 72 outside the first click and its neighbours' generate --mines 73 --rules modern
refuses 2 'outside the field; expected 0,0 to 8,8' generate --first 9,0
refuses 2 'the size is 0x5' generate --size 0x5 --mines 0
refuses 2 'the size is 100000x100000' generate --size 1e5x1e5 --mines 1
refuses 2 "--size is '30'" generate --size 30 --mines 1
refuses 2 "--first is '-1,0'" generate --first -1,0
refuses 2 'the number of mines is missing' generate --size 30x16
refuses 2 "Did you mean 'expert'" generate --level exprt
refuses 2 'expected judge, mbf' generate --to rle
refuses 2 'holds one field' generate --to mbf --count 2
refuses 2 'MBF holds sides of 1 to 255' generate --size 256x1 --mines 1 -o wide.mbf
[[ ! -e wide.mbf ]] || fail "a failure left a file"

echo '3 4 *... ..*. ....' >field
prints '\x04\x03\x00\x02\x00\x00\x02\x01' moore mines convert field --to mbf
holds stderr '3BV 7'
for name in field.mbf field.MBF.gz; do
    exits 0 moore mines convert field -o $name
    prints '*211\n12*1\n0111\n' moore mines $name
    prints '4x3:0,2,u820\n' moore mines convert $name --dialect mbf --to tatham-plain --first 0,2
done
refuses 2 'field: mine 1 of this MBF file' moore mines field --dialect mbf
refuses 2 'the first click 0,0 is on a mine in field 1' moore mines convert field --first 0,0

printf '5x5:3,4,u1001080\n2x1:u8\n' >ids
prints '5x5:3,4,mfa2f220\n' moore mines convert --to tatham <(head -n 1 ids)
prints 'Field #1:\n001*1\n00111\n11000\n*2000\n*2000\n\nField #2:\n*1\n' moore mines ids
exits 0 moore mines convert ids --json
json_has '(.fields | map(.first)) == [[3, 4], null] and .fields[1].rows == ["*."]'
refuses 2 'outside field 2' moore mines convert ids --first 2,2
