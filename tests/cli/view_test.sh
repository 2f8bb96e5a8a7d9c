#!/bin/bash
# moore view, and the terminal that it shares, in a real terminal.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

exits 2 moore view glider
! grep -q libncurses-dev stderr || skip "this build has no ncursesw"
holds stderr 'needs a terminal'

# shellcheck source=../support/terminal.sh
source "$root/tests/support/terminal.sh"

# has_cells ARGUMENT...: at two characters a cell, the screen has just what `moore run` prints.
has_cells() {
    sed '1d;$d;s/██/X/g;s/  /./g;s/^/./' screen >cells
    cmp -s <(moore run "$@" --to grid) <(moore convert cells --to grid 2>&1)
}

# Keys work after a pipe, and each generation is the true one.
launch "moore convert r-pentomino | moore view"
shows 'generation 0  population 5  paused'
shows 'q quit'
eventually has_cells r-pentomino -g 0
press n n n n n n n n n
shows 'generation 9 '
eventually has_cells r-pentomino -g 9
press p p
eventually has_cells r-pentomino -g 7
press Space ']'
shows 'playing 32/s'
hides 'generation 7 '
press r
shows 'generation 0  population 5  paused'
press +
shows '████████'
press - - b
shows 'zoom 1:1'
shows ' ⣀'
shows ' ⠈⠃'
press '?'
shows 'step back'
press Escape
hides 'step back'
press q
ends 0

# Panning, the mouse, and resizing.
launch "moore view block"
shows '████'
click 10 10 64
shows 'zoom 4:1'
press Left Left Left Left Left Left Left Left
hides '█'
press f
shows 'zoom 2:1'
in_tmux send-keys -l $'\e[<0;40;12M\e[<0;10;12m' # a drag to the left
eventually grep -qx ' \{8\}████' screen
press f
for size in '1 1' '200 2' '30 60'; do
    # shellcheck disable=SC2086 # a width and a height
    resize $size
    press n
done
eventually grep -qx ' \{12\}████' screen
resize 80 24
shows 'generation 3 '
press q
ends 0

# A puzzle plays to its goal. Without colours or Unicode, its boxes are letters.
echo '3o!' >row.rle
cp "$root/tests/data/puzzles/tnb-moved-goal.puzzle" moved
launch "LC_ALL=C NO_COLOR=1 moore view moved --answer row.rle --at 6,3"
shows 'Valid with 3 cells'
shows 'rrrrrrrrr'
shows 'bbbbbbbbb'
press b ']' ']' ']' ']' ']' Space
shows 'generation 88  population 3  paused'
capture -e
! LC_ALL=C grep -qP '[\x80-\xff]|\x1b\[[34][0-8]' screen || fail "colour or Unicode: $(cat screen)"
press q
ends 0

# WireWorld's wire is orange, which is 208 among the terminal's colours.
printf 'x = 3, y = 1, rule = WireWorld\nBAC!' >wire.rle
launch "moore view wire.rle"
shows 'population 3'
capture -e
holds screen '8;5;208m'
press q
ends 0

# Far places and generations, a name with control characters, and a step that would never end.
moore convert glider --move 2^3000,-2^3000 --to mc | sed '/^#[NOC]/d' >$'a\e[2Jb'
launch "LC_ALL=xx_XX.UTF-8 moore view a*b -g 2^100"
shows 'generation 1.2676e30'
shows 'a?[2Jb'
eventually has_cells glider -g 0
press q
ends 0
launch "moore view acorn -r B2/S"
shows paused
press ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' ']' Space
shows 'working 2^24/s'
press q
ends 0

# However it ends, the terminal is restored.
for ending in 'press C-c:130' 'signal TERM:143' 'signal HUP:129' 'signal QUIT:131'; do
    launch "moore view acorn"
    shows paused
    ${ending%:*}
    ends "${ending#*:}"
done
launch "moore view acorn"
shows paused
press C-z
ends 148
resize 70 20
launch fg
eventually grep -qx '.\{64\}Acorn' screen
press n
shows 'generation 1 '
press q
ends 0

launch "TERM=dumb moore view acorn; TERM=nonesuch moore view acorn; TERM= moore view acorn"
ends 2
shows 'cannot move its'
shows "'nonesuch', which is no terminal"
shows 'TERM is not set'
