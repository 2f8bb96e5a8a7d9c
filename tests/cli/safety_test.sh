#!/bin/bash
# A write that fails or is interrupted loses nothing, and no file can command the terminal.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

is_untouched() {
    [[ $(cat "$1") == old ]] || fail "$1 was changed"
    [[ -z $(find . -name '.moore-*') ]] || fail "a draft was left behind"
}

# Its messages go through a pipe, which has no size to limit.
without_room() {
    (ulimit -f 0 && moore "$@") 2>&1 | cat >&2
}

# fails_to_write FILE ARGUMENT...
fails_to_write() {
    echo old >"$1"
    refuses 2 'File too large' without_room "${@:2}"
    is_untouched "$1"
}

fails_to_write out.rle convert glider -o out.rle
fails_to_write out.mc.gz run glider -g 4 -o out.mc.gz
fails_to_write out.svg render glider -o out.svg
fails_to_write out.txt mines generate -o out.txt
cp "$root/tests/data/release-0.1.0/checkpoints/soup-1" saved
refuses 2 'File too large' without_room soup -n 600 --checkpoint saved
cmp saved "$root/tests/data/release-0.1.0/checkpoints/soup-1" || fail "the checkpoint was changed"

# Each signal comes once the draft holds something.
echo old >out.csv
for signal in INT TERM HUP KILL; do
    env --default-signal "$MOORE" run blinker -g 1e18 --every 1 -o out.csv 2>stderr &
    until [[ -n $(find . -name '.moore-*' -size +0 2>/dev/null) ]]; do
        kill -0 $! || fail "the run ended by itself: $(cat stderr)"
        sleep 0.02
    done
    kill -s $signal $!
    ! wait $! 2>/dev/null || fail "SIG$signal did not stop the run"
    [[ $signal != KILL ]] || rm .moore-*
    is_untouched out.csv
done

# is_harmless ARGUMENT...: whatever it prints is UTF-8, with no control character but the newline.
is_harmless() {
    moore "$@" >printed 2>&1 || (($? <= 3)) || fail "it crashed: ${*@Q}"
    [[ -s printed ]] || fail "it printed nothing: ${*@Q}"
    if ! iconv -f UTF-8 -t UTF-8 printed >/dev/null ||
        LC_ALL=C grep -qaP '[\x00-\x09\x0B-\x1F\x7F]|\xC2[\x80-\x9F]' printed; then
        fail "${*@Q} printed $(od -c printed | head -n 20)"
    fi
}

# Escape sequences, C0 and DEL, and C1 in UTF-8 and as a bare byte.
hostile=$'\e]0;t\a\e[2J\b\x7F\xC2\x9B2J\x9B2J'
printf '%s\n' "$hostile" >"$hostile"
for command in life mines 'mines solve' convert identify 'puzzle solve' 'puzzle check tnb' merge; do
    read -ra words <<<"$command"
    is_harmless "${words[@]}" "$hostile"
    is_harmless "${words[@]}" "no$hostile"
done
printf '#N %s\n#O %s\n#C %s\nx = 1, y = 1\no!\n#C %s\n' "$hostile"{,,,} >notes.rle
for format in rle cells life105 mc; do
    is_harmless convert notes.rle --to $format
done
is_harmless convert <<<"x = 1, y = 1, rule = $hostile"
is_harmless life <<<"1 1 1$hostile"
is_harmless puzzle solve <<<"goal: $hostile"
is_harmless puzzle solve <<<"$hostile: 1"
is_harmless soup -n 1 --seed "$hostile"
is_harmless convert glider -o "$hostile/out"
is_harmless "$hostile"
cp "$root/tests/data/release-0.1.0/checkpoints/solve-1" "$hostile"
is_harmless merge "$hostile" "$hostile" --json
refuses 2 'moore: Жизнь…: cannot open' moore life 'Жизнь…'
