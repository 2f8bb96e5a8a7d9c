#!/bin/bash
# What newcomers type, and what they are told.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moved=$root/tests/data/puzzles/tnb-moved-goal.puzzle

# with TEXT ARGUMENT...
with() {
    printf '%b' "$1" | moore "${@:2}"
}

# Commands and options
refuses 2 "Did you mean 'mines generate'?" moore mines genrate --level expert
refuses 2 "see 'moore life --help'" moore life --steps 5
refuses 2 "Did you mean '--timeout'?" moore --timeot=5 life
refuses 2 '[-o FILE]' moore convert glider g.cells
refuses 2 'RLE goes in a file' moore convert "bo\$2bo\$3o!"
refuses 2 "'moore render' makes" moore run glider -g 4 -o g.png
refuses 2 "'moore render' makes" moore puzzle solve "$moved" --scene s.gif
refuses 2 "certificate's folder prof" moore puzzle check tnb prof
refuses 2 'expected 1 or more' moore puzzle solve tnb --max-generations 0
refuses 2 'are for a census' moore soup --seed a1 --to rle --shard 1/2
exits 3 moore puzzle solve tnb --max-population 2 --shard 1/2
holds stderr 'without --checkpoint'

# The judge tasks
refuses 2 'line 2 was taken for the number of steps' with '3 3\n000\n111\n000\n' life
refuses 2 "or else rows of '*' and '.'" with '3 3\n010\n00\n001\n' mines
refuses 2 "'mines solve' reads" moore mines "$root/examples/position.mine"

# A blank is no hint of 0, and a header has no spaces.
for position in '?,?,1,\n,?,1,1' '?,1,,1,?\n?,1,,1,?' '?\t\t1' '?1 1?\n?1 1?' '4 4 2\n???\n?1?\n???'; do
    refuses 2 'not all spaced alike' with "$position" mines solve --mines 2
done
exits 0 with '"?","1"\n"?","?"' mines solve --mines 1
refuses 2 '--mines N' with 'HHHHH\n11211\n' mines solve

# Dealing
refuses 1 'impossible: every 2x2 field' moore mines autoplay --size 2x2 --mines 1 --no-guess
exits 0 moore mines autoplay --games 16 --max-memory 4M --threads 16
refuses 3 ' of 1000000000 games' moore mines autoplay --games 1e9 --timeout 0.05
refuses 2 'expected UTF-8' moore mines generate --seed $'a\xffb' --json
id=5x5:3,4,u8000080
field=$(with $id mines convert --to judge)
prints "$field\n" with "Game ID: $id" mines convert --to judge
prints "$field\n" with "https://example.org/mines.html#$id\n" mines convert --to judge

# Answers
sed -n '/^r/p' "$root/puzzles/tnb-left-1.puzzle" | sed '4s/^rrrrrrrrr/rrrrrrXXX/' >marked
exits 0 moore puzzle verify "$moved" marked
refuses 2 'different shapes' moore render marked -o marked.png
exits 0 with '\n.........\n.........\n.........\n......XXX\n' puzzle verify "$moved"
exits 0 with '\n\n\n......XXX\n' puzzle verify "$moved"
holds stderr 'count as dead rows'
exits 1 with '# mine\n\n\n\n......XXX\n' puzzle verify "$moved"
holds stderr 'do not count'
exits 1 with '!\n\n\n\n      XXX\n' puzzle verify "$moved"
holds stderr "the blanks before the answer's rows"

# Patterns
exits 0 with 'x = 3, y = 3\nbo2bo3o!\n' convert
holds stderr 'signs may have been lost'
exits 0 with 'x = 3, y = 1\n3o!\nand also\nx = 1, y = 1\no!\n' convert --json
json_has '.population == 3'
holds stderr 'only the first is read'
exits 0 with '!Name: a\nOOO\n!Name: b\nOO\n' convert
holds stderr 'read as one'
for named in HighLife=B36/S23 'Day & Night=B3678/S34678' "Brian's Brain=/2/3" seeds:T8,8=B2/S:T8,8; do
    prints "$(moore convert glider -r "${named#*=}")\n" moore convert glider -r "${named%=*}"
done
