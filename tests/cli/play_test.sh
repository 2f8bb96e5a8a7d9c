#!/bin/bash
# moore mines play, through a terminal.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

refuses 2 'needs a terminal' moore mines play
refuses 2 'too many mines' moore mines play --mines 81
refuses 2 'cannot go with a FILE' moore mines play field --no-guess

# shellcheck source=../support/terminal.sh
source "$root/tests/support/terminal.sh"
plain='NO_COLOR=1 LC_ALL=C moore mines play'

# field_is ROWS: a small field on the plain screen, with / between rows and . for a zero.
has_field() {
    [[ $(sed -n 's/^ *|\(.*\)|$/\1/p' screen | sed 's/.\(.\)./\1/g' | tr ' \n' './') == "$1/" ]]
}
field_is() {
    eventually has_field "$1"
}

# cell X Y [BUTTON]: clicks on a field of 5x3.
cell() {
    click $((33 + 3 * $1)) $((9 + $2)) "${3:-0}"
}

echo '3 5  ..*.. ..... ....*' >field
launch "$plain field"
field_is '#####/#####/#####'
shows 'Mines 2'

# The keyboard: a chord waits for its flag, and a flag guards its cell.
press Left Left Space
field_is '.1###/.112#/...1#'
press d d Space k f Space
field_is '.1F##/.112#/...1#'
shows 'Mines 1'
press j Enter
field_is '.1F1#/.112#/...1#'
hides 'Time 0:00'
press p
shows Paused
field_is '#####/#####/#####'
press Space p
field_is '.1F1#/.112#/...1#'

# Hints see through a wrong flag.
press L K f '?'
shows 'This cell is safe, so its flag is wrong'
press f Space
shows 'You won in'
shows '3BV 2, 8 clicks, 1 hint.'
field_is '.1F1./.1121/...1F'

# The mouse: a chord on a wrong flag loses.
press r
field_is '#####/#####/#####'
cell 0 0
cell 3 0 2
field_is '.1#F#/.112#/...1#'
cell 2 1 1
shows 'You lost, with 3 cells to go'
field_is '.1@X#/.112#/...1*'
cell 4 0
click 40 7
field_is '#####/#####/#####'
press q
ends 0
shows 'You won 1 of 2 games.'

# Undo takes back flags and losses, and a review judges each move by what could be seen.
launch "$plain field"
field_is '#####/#####/#####'
cell 0 0
cell 4 0 2
field_is '.1##F/.112#/...1#'
press u
field_is '.1###/.112#/...1#'
cell 3 0
cell 4 1 2
cell 2 0
shows 'You lost'
press '['
shows 'Move 3 of 3: a certain mine. 2 cells were safe.'
field_is '.1*1o/.112F/...1*'
press '['
shows 'Move 2 of 3: safe. 2 cells were safe.'
press x x
shows 'Saved. Try: moore mines solve position-2.mine'
prints '5x3x2\n01HHH\n0112H\n0001H\n' cat position-1.mine
exits 0 moore mines solve position-2.mine --json
json_has '.safe == [[3, 0], [4, 0]]'
press l j
shows 'The risk here is 50%'
press '[' '['
shows 'Move 1 of 3: a risk of 13.3%. No cell was safe; the least risk was 13.3%.'
press ']' ']' ']' ']'
shows 'You lost'
field_is '.1@1#/.112X/...1*'
press u
field_is '.1#1#/.112F/...1#'
cell 4 2
shows 'You lost'
press '[' '[' u
field_is '.1###/.112#/...1#'
cell 3 0
cell 4 0
shows ', 3 undos.'
press q
ends 0
shows 'You won 0 of 1 game.'

# A game id makes its own first click, and the odds of a toss are shown as such.
launch "echo 3x2:0,0,u20 | $plain -"
field_is '.1#/.1#'
press u
shows 'There is no move to undo'
press o
shows '50%|'
press '?'
shows 'Nothing is certain. This is the best guess, with a risk of 50%'
press C-c
ends 130

# A seed deals what `generate` deals, and hints alone win a field without guesses.
id=$(moore mines generate --size 5x3 --mines 4 --first 0,0 --no-guess --seed 1 --to tatham 2>stderr)
launch "$plain --size 5x3 --mines 4 --no-guess --seed 1 --json"
shows 'no guessing'
cell 0 0
shows '|[ ]'
until grep -q 'You won' screen; do
    press '?'
    eventually grep -qE 'This cell is safe|You won' screen
    press Space
    hides 'This cell is safe'
done
field_is "$(moore mines <<<"$id" | tr '*0' 'F.' | paste -sd /)"
press 3
shows 'expert, no guessing'
shows 'Mines 99'
press g
hides 'expert, no guessing'
press q
ends 0
shows '{"games":1,"wins":1,"seed":"1"}'

launch 'moore mines play --size 3x3 --mines 1 --no-guess'
shows 'Mines 1'
press Space
shows 'Every field needs a guess after this click'
press q
ends 0

# A large field scrolls, survives any size of screen, and opens at one click.
launch 'moore mines play --size 1000x1000 --mines 1 --seed 1'
shows 'at 500,500'
press $'\eOF' NPage # End, as xterm sends it
shows 'at 539,518'
click 1 2 65
shows 'at 539,521'
click 1 2 2
shows 'at 520,512'
resize 3 2
hides 'at 520'
resize 100 30
shows 'at 520,512'
press Space
shows 'You won in'
press q
ends 0
