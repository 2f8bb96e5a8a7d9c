#!/bin/bash
# Every command writes its files in the same way, and loses neither a file nor an answer.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moore convert glider -o g.rle
echo '3 3 1  ... XXX ...' >field
echo '2 3  *.. ..*' >minefield
printf '5x2x2\nHHHHH\n11211\n' >position
printf 'goal: vanish\nrr.X\n' >fades.puzzle
printf 'shift: 0,0\nrrr\nrrr\n' >still.puzzle
cp -r "$root/tests/data/release-0.1.0/certificate" proof
cp "$root/tests/data/release-0.1.0/checkpoints/enumerate-found-finished" saved

# A line is the command's input, or -, and its arguments.
cat >calls <<'END'
field life field
g.rle run g.rle -g 4 --json
g.rle run g.rle -g 4 --every 1
g.rle run glider g.rle -g 4 --json
g.rle convert g.rle --json
g.rle combine glider g.rle@5,5 --json
g.rle identify g.rle
g.rle render g.rle --to svg
g.rle puzzle verify fades.puzzle g.rle
still.puzzle puzzle solve still.puzzle
proof/manifest.txt puzzle check proof/blinker.puzzle proof
saved merge saved
minefield mines minefield
minefield mines convert minefield --json
position mines solve position
- mines generate --seed 1
- mines autoplay --level beginner --games 1 --seed 1
END

to_full_disk() { moore "$@" >/dev/full; }

# Its messages and results go through pipes, which have no size to limit.
without_room() {
    { (ulimit -f 0 && moore "$@") 2>&1 >&3 | cat >&2; } 3>&1 | cat
}

while read -r input line; do
    read -ra words <<<"$line"
    code=0
    moore "${words[@]}" >expected 2>stderr </dev/null || code=$?
    [[ -s expected && $code != 2 ]] || fail "$line gave no result: $(cat stderr)"

    exits 2 to_full_disk "${words[@]}"
    holds stderr 'No space left'
    refuses 2 'cannot write to nowhere/out' moore "${words[@]}" -o nowhere/out
    echo old >out
    exits 2 without_room "${words[@]}" -o out
    prints 'old\n' cat out

    # Links are followed, even to a file that is not there yet, and a descriptor is written to.
    rm -rf links target
    mkdir links
    ln -s ../target links/last
    ln -s last links/first
    exits $code moore "${words[@]}" -o links/first
    [[ -L links/first && -L links/last ]] || fail "$line replaced a link"
    cmp expected target || fail "$line did not follow the links"
    exits $code moore "${words[@]}" -o /dev/fd/3 3>>out
    cat - expected <<<old | cmp - out || fail "$line did not append to its descriptor"

    [[ $input != - ]] || continue
    cp "$input" before
    ln -sf "$input" soft
    ln -f "$input" hard
    for name in "$input" "links/../$input" soft hard; do
        refuses 2 'would overwrite the input' moore "${words[@]}" -o "$name"
    done
    cmp before "$input" || fail "$line changed its input"
done <calls
[[ -z $(find . -name '.moore-*') ]] || fail "a draft was left behind"

# shellcheck disable=SC2094 # that is the mistake
refuses 2 'would overwrite the input <stdin>' moore identify -o g.rle <g.rle
refuses 2 'would overwrite the input g.rle' moore render tnb --answer g.rle --to svg -o g.rle
refuses 2 'would overwrite the input' moore puzzle solve still.puzzle --scene still.puzzle
ln -s loop loop
refuses 2 'cannot write to loop' moore convert glider -o loop

# No two outputs may be one file, whether or not it exists yet.
ln -s new dangling
options=(-o --scene --list-open --checkpoint --certificate)
for ((i = 0; i < ${#options[@]}; i++)); do
    for second in "${options[@]:i+1}"; do
        for names in 'new ./new' 'dangling new' 'saved soft-saved'; do
            ln -sf saved soft-saved
            refuses 2 'would overwrite the file of' \
                moore puzzle solve tnb "${options[i]}" "${names% *}" "$second" "${names#* }"
        done
    done
done
[[ ! -e new ]] || fail "a refused call made a file"
refuses 2 'would overwrite' moore puzzle solve tnb --certificate proof/ -o proof/manifest.txt
refuses 2 'would overwrite' moore soup -n 1 --checkpoint new -o new
refuses 2 'a plain file' moore soup -n 1 --checkpoint /dev/fd/3 3>>saved
exits 0 moore puzzle solve still.puzzle -o /dev/null --scene /dev/null

# A pattern may be rewritten in place.
cp g.rle place.rle
prints '' moore run place.rle -g 4 -o place.rle
prints '' moore convert place.rle --move -1,-1 -o place.rle
prints "$(moore convert glider --to life106 2>stderr)\n" moore convert place.rle --to life106

# With standard error closed, no remark ends up in the file.
moore mines generate --seed 1 >expected 2>stderr
moore mines generate --seed 1 -o out 2>&-
cmp expected out || fail "a remark went into the file"

# An answer is printed whatever happens to the files.
for option in --scene --list-open -o; do
    refuses 2 'cannot write to nowhere/out' moore puzzle solve tnb $option nowhere/out
done
echo old >out
for option in --scene -o; do
    exits 2 moore puzzle solve still.puzzle $option /dev/full
    holds stdout 'Found an answer'
    exits 2 without_room puzzle solve still.puzzle $option out
    holds stdout 'Found an answer'
    prints 'old\n' cat out
done

# So is a census whose checkpoint can be saved only at the start.
with_little_room() (
    ulimit -f 1
    moore "$@"
)
exits 2 with_little_room soup -n 2000 --symmetry D8_1 --checkpoint small -o /dev/fd/3 3> >(cat >census)
holds stderr 'cannot write to small'
wait $!
holds census '2000 soups'

# An undecided report replaces no file, and goes to standard output instead.
chaos=(acorn -r B23/S23)
for line in "identify ${chaos[*]} --timeout 0.05" "identify ${chaos[*]} --max-memory 1K --json" \
    'puzzle solve tnb --timeout 0.05' 'puzzle verify tnb glider --at 6,3 --max-generations 1'; do
    read -ra words <<<"$line"
    exits 3 moore "${words[@]}" -o out
    holds stderr 'out is left as it was'
    grep -qi 'unknown\|undecided' stdout || fail "$line printed: $(cat stdout)"
    prints 'old\n' cat out
    rm -f new
    exits 3 moore "${words[@]}" -o new
    [[ -s new && ! -s stdout ]] || fail "$line made no new file"
done
exits 130 interrupted 1 identify "${chaos[@]}" --max-generations 1e8 -o out
prints 'old\n' cat out
exits 130 interrupted 1 puzzle solve tnb --list-open out
prints 'old\n' cat out

# --timeout ends a wait for input, and for a pipe's writer.
mkfifo silent unopened
exec 4<>silent
for line in life 'run -g 1' convert 'combine -' identify 'render -o out.svg' 'puzzle solve' \
    'puzzle verify tnb' 'mines solve'; do
    read -ra words <<<"$line"
    refuses 3 'time limit of 0.1 s was reached while reading' moore "${words[@]}" --timeout 0.1 <&4
done
refuses 3 'while reading unopened' moore convert unopened --timeout 0.1
