#!/bin/bash
# The 'judge' commands, and programs that misbehave. tests/contest/ has the wrong solutions.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

refuses 2 'expected life or mines' moore judge generate sudoku
refuses 2 'Minesweeper has no steps' moore judge generate mines --steps 1
refuses 2 'from 0 to 1' moore judge generate life --density 30
refuses 2 '1 or more' moore judge generate life --size 0x3
refuses 2 'expected -o DIR' moore judge generate life --count 3
prints '2 3\n***\n***\n' moore judge generate mines --size 3x2 --density 1 --seed 1
exits 0 moore judge generate life
mv stdout first
exits 0 moore judge generate life --seed "$(sed 's/.*seed //' stderr)"
cmp stdout first || fail "the seed that was named gives another input"

for task in life mines; do
    exits 0 moore judge generate $task -o $task --count 2 --json
    json_has ".tests * 2 == $(find $task -type f | wc -l)"
    for input in "$task"/*.in; do
        prints 'Valid.\n' moore judge validate $task "$input"
        moore $task "$input" | cmp - "${input%.in}.ans" || fail "$input has a wrong answer"
    done
done
prints '200 200 200\n' head -n 1 life/*-largest.in
prints '1000 1000\n' head -n 1 mines/*-largest.in
refuses 2 'Not a directory' moore judge generate life -o first

exits 1 moore judge validate life --json <<<$'1 2 0\nX.\r'
json_has '.status == "invalid" and .line == 2 and .column == 3'
exits 0 moore judge validate life --steps 1e3 <<<$'1 1 1000\nX'
refuses 2 'cannot open' moore judge validate life missing

printf '3 3 1\r\n...\r\nXXX\r\n...\r\n' >input
prints 'Accepted.\n' moore judge check life input <<<$'.X.\n.X.\n.X.'
exits 1 moore judge check life input --json <<<$'.X.\n.XX\n.X.'
json_has '.status == "wrong answer" and .row == 2 and .column == 3 and .neighbours == 1'
exits 1 moore judge check life input --json < <(yes)
json_has '.reason | contains("far too long")'
refuses 2 'both come from standard input' moore judge check life -
refuses 2 'moore: <stdin>:' moore judge check life - input <<<'3 3 1 X'

stress() {
    moore judge stress life --json --size 5x5 --count 0 "$@"
}
touch solution.py
ln -s "$MOORE" right
refuses 2 'cannot run ./missing: No such file' stress -- ./missing
refuses 2 'expected ./right' stress -- right life
refuses 2 'after its interpreter' stress -- ./solution.py
refuses 2 'would overwrite' stress --save solution.py -- python3 solution.py
refuses 2 'seconds above 0' stress --time-limit 0 -- ./right life
exits 0 stress --save failed -- ./right life --symbols .X
[[ ! -e failed ]] || fail "an input was saved, though none failed"
without_streams() { stress -o report -- ./right life <&- >&- 2>&-; }
exits 0 without_streams
holds report accepted

exits 1 stress -- true
json_has '.status == "wrong answer" and .got == ""'
exits 1 stress -- yes
json_has '.status == "wrong answer" and (.got | length) < 100000'
exits 1 stress --time-limit 0.1 -- sh -c 'yes >&2'
json_has '.status == "time limit" and (.stderr | length) < 3000'
exits 1 stress --time-limit 0.1 -- sh -c 'exec >&- 2>&-; sleep 600'
json_has '.status == "time limit"'
exits 1 moore judge stress life -- sh -c 'printf "\033[2J"; echo why >&2; exit 7'
holds stdout 'exited with code 7'
holds stdout '?[2J'
holds stdout why
exits 3 stress --timeout 0.1 -- sleep 600
json_has '.status == "undecided"'

# Children that are left behind hold the lock, and the program's output too, until they are killed.
leaves_a_child='exec 9>>lock; flock -s 9; sleep 600 &'
exits 0 stress -- sh -c "$leaves_a_child ./right life"
exits 0 flock -w 20 lock true
exits 130 interrupted 0.3 judge stress life --time-limit 600 -- sh -c "$leaves_a_child wait"
exits 0 flock -w 20 lock true
