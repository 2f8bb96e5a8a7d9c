#!/bin/bash
# moore mines solve, and moore mines autoplay
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# solve TEXT OPTION...: with printf's escapes.
solve() {
    printf '%b' "$1" | moore mines solve "${@:2}"
}

prints '     0   1   2   3   4
0|  ok   *  ok   F  ok
1|   1   1   2   1   1

safe:  0,0 2,0 4,0
mines: 1,0 3,0
best:  0,0, which is safe
' solve '5x2x2\nHHHFH\n11211\n'
exits 0 solve '9x1x2\nH1H1HHHHH\n'
holds stdout '0| 20%   1 80%   1 20% 20% 20% 20% 20%'
holds stdout 'a guess with a risk of 20.00%'
exits 0 solve '2x1x1\n1H\n' --json
json_has '. == {status: "solved", probabilities: [[null, 1]], safe: [], mines: [[1, 0]], best: null}'

# What is nearly certain is never shown as certain.
row=$(printf 'H%.0s' {1..300})
exits 0 solve "$row" --mines 1
holds stdout '0|  1%  1%'
exits 0 solve "$row" --mines 299
holds stdout '0| 99% 99%'

# The spellings of one position.
exits 0 solve '4x2x2\nF1HH\nHHHH\n' --json
cp stdout expected
# shellcheck disable=SC2016 # the backticks are Markdown's
for text in '4x2x2\r\nF1HH\r\nHHHH' '\xEF\xBB\xBF4 X 2 × 2 \n\nf1hh  \n\nhhhh\n\n' \
    'My game, move 3\n```\n4x2x2\nF 1 ? ?\n# # # #\n```\n' '4x2\nF,1,H,H\nH;H;H;H\n' \
    'F1??\n####\n' '\n F\t1 h H\n ? # h H\n\n'; do
    exits 0 solve "$text" --mines 2 --json
    cmp -s stdout expected || fail "$text gave $(cat stdout)"
done

refuses 2 '<stdin>:1:1: there is no position' solve ''
refuses 2 '<stdin>:1:1: expected a header such as 30x16x99' solve '1H\nHH\n'
refuses 2 '<stdin>:1:1: the header has 1 mine, but 2 were given' solve '2x1x1\n1H\n' --mines 2
refuses 2 '<stdin>:1:1: the size is 0x1' solve '0x1x0\n\n'
refuses 2 '<stdin>:1:1: the size is 99999x99999' solve '99999x99999x1\nH\n'
refuses 2 '<stdin>:1:5: the number of mines is too large' solve '2x1x99999999999999999999\nHH\n'
refuses 2 '<stdin>:1:5: the number of mines is missing' solve '2x1x-1\nHH\n'
refuses 2 "<stdin>:2:2: found '9'; expected a hint" solve '2x1x1\nH9\n'
refuses 2 "<stdin>:1:2: found '+'; expected a hint" solve 'H+\nHH\n' --mines 1
refuses 2 '<stdin>:3:2: this row has 1 cell; expected 2, as in the header' solve '2x2x1\n1H\nH\n'
refuses 2 '<stdin>:2:4: this row has 3 cells; expected 2, as in the first' solve '1H\nHHH' --mines 1
refuses 2 "<stdin>:3:1: there are more rows than the header's 1" solve '2x1x1\n1H\nHH\n' --mines 1
refuses 2 '<stdin>:3:1: an empty line follows a single row' solve '1H\n\nHH\n' --mines 1
refuses 2 '<stdin>:5:1: the position ends after 1 row' solve '2x1x1\n1H\n2x2x1\n1H\n' --json

# Flags are believed unless --ignore-flags.
refuses 1 'contradiction: the 1 at 1,0 cannot be met: it touches 2 flags' solve '4x1x2\nF1FH\n'
exits 0 solve '4x1x2\nF1FH\n' --ignore-flags --json
json_has '.probabilities == [[0.5, null, 0.5, 1]]'
refuses 1 'the total of 1 mine cannot be met: the position needs at least 2' solve '3x1x1\nFFH\n'
refuses 1 'the position has room for at most 2' solve '2x1x3\nHH\n'
refuses 1 'the hints allow fewer and more' solve '5x4x15\nH4F4H\nFFHFF\nFF7FF\nFFHFF\n'

# A batch gives a line for each position, and the worst exit code.
exits 1 solve '2x1x1\n1H\n2x1x0\n1H\n\n2x1x0\n2H\n3x1x1\nHHH\n' --json
[[ $(jq -c '[.status, .hint]' stdout | tr -d '\n') == \
    '["solved",null]["contradiction",null]["contradiction",[0,0]]["solved",null]' ]] ||
    fail "the batch gave $(cat stdout)"
holds stderr '<stdin>: position 3: contradiction: the 2 at 0,0'
exits 0 solve '1H\nHH\n\nHH\nH1\n' --mines 1
holds stdout 'Position 2'

# A lattice of hints is hopeless.
{
    echo 61x61x1200
    for _ in {1..30}; do
        printf 'H%.0s' {1..61}
        printf '\n%s\n' "$(printf 'H3%.0s' {1..30})H"
    done
    printf 'H%.0s' {1..61}
    echo
} >hard.mine
refuses 3 'the time limit of 0.01 s was reached' moore mines solve hard.mine --timeout 0.01
refuses 3 'the memory limit of 1M was reached' moore mines solve hard.mine --max-memory 1M
exits 3 solve "$(cat hard.mine)\n2x1x1\n1H\n" --max-memory 1M --json
[[ $(jq -r .status stdout | xargs) == 'undecided solved' ]] || fail "it gave $(cat stdout)"

# With a mine in one of the three other cells of 2x2, a third of the games are won.
exits 0 moore mines autoplay --size 2x2 --mines 1 --games 3000 --json
json_has '.games == 3000 and (.wins - 1000 | fabs) < 100 and .first == [0, 0]'
json_has '.confidence_interval | (.[1] - .[0] - 0.0337 | fabs) < 0.001'
prints '3x3 with 0 mines, classic rules, first click at 0,0
won 10 of 10: 100.00% (95% confidence interval: 72.25% to 100.00%)
' moore mines autoplay --size 3x3 --mines 0 --games 10
exits 0 moore mines autoplay --rules modern --games 200 --seed 1 --json
json_has '.width == 30 and .first == [3, 3] and .wins > 85 and .wins < 130'
# Given fields: the same games as when they are dealt, and each outcome in words.
exits 0 moore mines autoplay --level intermediate --games 40 --seed 3 --first 0,0 --json
wins=$(jq .wins stdout)
moore mines generate --level intermediate --count 40 --seed 3 --first 0,0 -o fields 2>stderr
exits 0 moore mines autoplay fields --json
json_has "[.games, .wins] == [40, $wins] and .wins < 40"
exits 0 moore mines autoplay - --json < <(moore mines generate --no-guess -n 9 --to tatham 2>/dev/null)
json_has '.wins == 9 and all(.fields[]; .guesses == 0 and .first == [4, 4] and .mine == null)'
prints 'first click at 0,0: won, with 1 guess
first click at 0,0: lost on guess 1, at 2,0, with 1 cell to go
won 1 of 2\n' moore mines autoplay - --first 0,0 <<<'2 3 ... ..*  2 3 ..* ...  0 0'
prints 'first click at 0,0: lost at once; --first X,Y names a safe cell\n' \
    moore mines autoplay - <<<'3 3 *.. ... ...'
prints 'first click at 0,0: won, with 0 guesses\n' moore mines autoplay - <<<'1 2 **'
refuses 2 'on a mine in field 1' moore mines autoplay - --first 0,0 <<<'1 2 *.'
refuses 2 'cannot go with a FILE' moore mines autoplay fields --games 5
refuses 2 '--games is 0' moore mines autoplay --games 0
refuses 2 'mines' moore mines autoplay --size 3x3 --mines 9
refuses 3 'the time limit of 0.01 s' moore mines autoplay --games 1e9 --timeout 0.01
refuses 3 'the memory limit' moore mines autoplay --max-memory 4K

# On a terminal the odds are a heat map, which shrinks to fit.
# shellcheck source=../support/terminal.sh
source "$root/tests/support/terminal.sh"
printf '30x1x2\nH1%s\n' "${row:0:28}" >wide.mine
launch 'moore mines solve wide.mine'
ends 0
shows '0|50 150 4 4'
capture -e
holds screen '48;5;209m'
launch 'NO_COLOR=1 moore mines solve wide.mine'
ends 0
shows '0| 50%   1 50%  4%'

# What the command holds counts towards --max-memory: the odds while it seeks the best move, the other
# positions of a batch, and fields that wait to be printed.
blank_position() {
    echo 300x300x9000
    for _ in {1..300}; do printf '%0300d\n' 0; done | tr 0 H
}
blank_position >blank.mine
exits 0 moore mines solve blank.mine --max-memory 6700K
refuses 3 'the memory limit of 6200K was reached' moore mines solve blank.mine --max-memory 6200K
for _ in {1..8}; do cat blank.mine; done >batch.mine
exits 3 moore mines solve batch.mine --max-memory 6700K
refuses 3 'the memory limit of 1M was reached' \
    moore mines generate --count 1e5 --timeout 500 --max-memory 1M
