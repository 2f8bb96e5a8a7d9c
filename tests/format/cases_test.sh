#!/bin/bash
# Every case in tests/data/pasted is read rightly, or gets a message that names the cause.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cases=$root/tests/data/pasted
count=0
while IFS=$'\t' read -r file command expected _; do
    read -ra words <<<"$command"
    run=(moore "${words[@]}" "$cases/$file")
    value=${expected#* }
    case $expected in
    told* | error*)
        code=0
        moore "${words[@]}" <"$cases/$file" >stdout 2>stderr || code=$?
        [[ $code == 2 || $code$expected == 0told* ]] || fail "$file gave the exit code $code"
        grep -qiE "$value" stderr || fail "$file does not say '$value': $(cat stderr)"
        ;;
    shape*)
        prints "#Life 1.06\n$(tr ' ,' '\n ' <<<"$value")\n" "${run[@]}" --to life106
        ;;
    population*)
        exits 0 "${run[@]}" --json
        json_has ".population == $value"
        ;;
    prints*)
        prints "${value//\//\\n}\n" "${run[@]}"
        ;;
    *)
        exits 0 "${run[@]}"
        holds stdout "$value"
        ;;
    esac
    count=$((count + 1))
done < <(tail -n +2 "$cases/expected.tsv")
((count > 0)) || fail "there are no cases"

# solve TEXT OPTION...: with printf's escapes.
solve() {
    printf '%b' "$1" | moore mines solve --json "${@:2}"
}

# The spellings of one position.
exits 0 solve '3x2x1\n01H\n01H\n'
cp stdout expected
for text in '.1?\n.1?' '3x2x1\n 1H\n 1H\n' '  0 1 #\n  0 1 #\n' '[[0, 1, "?"], [0, 1, "?"]]' \
    '3x2\n[\n  "01H",\n  "01H"\n]\n' '[" 1?", " 1?"]' '01\xCD\n01\xED\n'; do
    exits 0 solve "$text" --mines 1
    cmp -s stdout expected || fail "$text gave $(cat stdout)"
done
exits 0 solve '    ?1\n    ?1\n' --mines 1
exits 0 solve '"1","?"\n"1","?"\n' --mines 1
refuses 2 'may stand for 0' solve ',1,?\n,1,?\n' --mines 1
refuses 2 'no blank for an empty cell' solve '3x2x1\n 1H\n01H\n'
refuses 2 'no blank for an empty cell' solve ' 1?\n11?\n' --mines 1
refuses 2 'size of the rows' solve '2 3\n?1?\n???\n' --mines 1
refuses 2 'size of the rows' solve '10 1 1\n?1????????\n' --mines 1
refuses 2 'may be a 0 or a hidden cell' solve '2x2x1\n1.\n..\n'
refuses 2 "only one of '.' and 0" solve '3x2x1\n01H\n.1H\n'

# Each reader says what an input of another kind seems to be.
for command in life mines 'mines solve' convert 'puzzle solve'; do
    read -ra words <<<"$command"
    refuses 2 'binary data' moore "${words[@]}" "$cases/replay.bin"
    refuses 2 'Simon Tatham' moore "${words[@]}" <(printf 'SAVEFILE:41:Puzzles\nVERSION :1:1\n')
    refuses 2 'a link' moore "${words[@]}" <(echo 'https://example.org/game/123?b=9x9')
done

# Tatham's Mines opens no field of under 9 cells.
exits 0 moore mines convert --to tatham-plain <(printf '2 4\n*...\n....\n')
holds stderr 'fewer than 9 cells'
exits 0 moore mines convert --to tatham-plain <(printf '1 9\n*........\n')
! grep -q fewer stderr || fail "an id of 9 cells gave $(cat stderr)"

# Notes are right in the encoding that is named, and the cells in any case.
printf '!Author: Ren\xE9 M\xFCller\n.\xD5\n' >latin1.cells
prints '!Author: Ren\xEF\xBF\xBD M\xEF\xBF\xBDller\nO\n' moore convert latin1.cells --to cells
holds stderr '--encoding'
prints '!Author: René Müller\nO\n' moore convert <(tr '\325' O <latin1.cells) --to cells --encoding latin1
printf '!Author: \xC0\xED\xED\xE0\n.\xD5\n' >cp1251.cells
prints '!Author: Анна\nO\n' moore convert cp1251.cells --to cells --encoding cp1251
