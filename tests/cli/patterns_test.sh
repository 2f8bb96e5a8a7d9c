#!/bin/bash
# What the commands for patterns share: fields, regions, combining, batches and encodings.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# field SEED HEIGHT WIDTH STEPS
field() {
    awk -v seed="$1" -v h="$2" -v w="$3" -v k="$4" 'BEGIN {
        srand(seed); print h, w, k
        for (y = 0; y < h; y++) { for (x = 0; x < w; x++) printf "%s", rand() < 0.4 ? "X" : "."; print "" }
    }'
}

# same COMMAND...: it prints what the file expected holds.
same() {
    exits 0 "$@"
    cmp -s expected stdout || fail "$* printed: $(head -c 2000 stdout)"
}

# A field is a pattern, and `life` and `run` agree on it.
for shape in '1 1 1' '5 8 0' '12 7 9' '33 70 40'; do
    # shellcheck disable=SC2086 # three words
    field 1 $shape >input
    cp input expected
    same moore convert input --to judge
    moore life input >expected
    same moore run input --to grid
    moore run input -g 0 --to judge >same-answer
    same moore life same-answer
    moore life input -g 3 >expected
    same moore run input -g 3 --to grid
    moore life input -g 10 --every 4 >expected
    same moore run input -g 10 --every 4
done
moore life input >expected
moore run input -g 15 --to judge >later
same moore life later
moore run input --every 7 --json | jq -c .populations >expected
exits 0 moore life input --every 7 --json
json_has ".populations == $(cat expected) and .generation == 40 and (.field | length) == 33"
prints 'generation,population\n0,3\n1,9\n' moore life --torus --every 1 <<<'3 3 1  ... XXX ...'
refuses 2 'expected 1 or more' moore life input --every 0
exits 3 moore life input -g 1e15 --every 1 --timeout 0.05 -o samples.csv
holds stderr 'the time limit of 0.05 s was reached at step'
exits 0 moore identify --json <<<'3 3 1  ... XXX ...'
json_has '.type == "oscillator" and .period == 2'
moore convert input -o input.rle
moore render input.rle --to svg >expected
same moore render input --to svg

# A region is the same cells as cutting the rows. The grid runs from -35,-16.
moore life input | sed -n 7,11p | cut -c 31-42 >expected
same moore run input --region -5,-10,12x5 --to grid
same moore run input --region=-5,-10,12,5 --to grid
exits 0 moore run input --region -5,-10,12x5 --json
json_has ".population == $(tr -cd X <expected | wc -c)"
prints '....\n.XX.\n.XX.\n' moore convert block --region -1,-1,4x3 --to grid
prints 'xs4_33\n' moore combine block glider@9,9 --region 0,0,2x2 --to apgcode
refuses 2 'X,Y,WxH' moore run glider -g 1 --region 1,2
refuses 2 'region is empty' moore convert glider --region 0,0,0x1
refuses 2 '--region: ' moore convert glider --region a,0,1x1
refuses 2 '--region cannot go with --every' moore run glider -g 1 --every 1 --region 0,0,1x1

# Combining, against the same operations on lists of cells.
cells() {
    moore "$@" --to life106 2>/dev/null | sed 1d | sort
}
cells convert acorn >first
cells convert pulsar --move -3,-1 >second
declare -A columns=([or]='' [xor]=-3 [and]=-12 [minus]=-23)
for mode in "${!columns[@]}"; do
    # shellcheck disable=SC2086 # it may be no word
    comm ${columns[$mode]} first second | tr -d '\t' | sort >expected
    [[ -s expected ]] || fail "the patterns do not test $mode"
    same cells combine acorn pulsar@-3,-1 --mode "$mode"
done
exits 0 moore combine block@-2^70,0 block block@5,5 --json
holds stdout '"population":12,"bounding_box":{"x":-1180591620717411303424,'
moore convert blinker -o 'me@1,2'
prints 'XXX\n' moore combine 'me@1,2' --region 0,0,3x1 --to grid
exits 0 moore combine glider replicator@50,0
holds stderr 'replicator@50,0 has the rule B36/S23'
refuses 2 'block@5: no such file; expected PATTERN@X,Y' moore combine glider block@5
refuses 2 "Did you mean 'block'?" moore combine glider blokc@5,5
refuses 2 'block@900,0: ' moore combine input block@900,0
refuses 2 'both come from standard input' moore combine - -

# Objects, which put together again are the pattern.
moore combine block@-7,3 blinker@10,-4 -o two.rle
exits 0 moore identify two.rle --objects --json
json_has '[.objects[] | [.apgcode, .x, .y]] == [["xp2_7", 10, -4], ["xs4_33", -7, 3]]'
exits 0 moore identify two.rle --objects
holds stdout '      -7        3  xs4_33 (block)'
exits 0 moore identify diehard --objects --json
json_has '.objects == []'
exits 0 moore identify gosper-gun --objects
holds stderr 'objects are listed only'

# Several patterns: a bad one hides no other, and any name makes valid JSON.
odd=$'a "b\\\t\xFF\xC2\x9B.rle'
moore convert glider -o "$odd"
printf 'x = 1, y = 1\nb?o!\n' >bad.rle
for command in identify 'run -g 4'; do
    read -ra words <<<"$command"
    exits 2 moore "${words[@]}" block bad.rle missing.rle "$odd" --json
    holds stderr 'bad.rle:2:2: '
    iconv -f UTF-8 -t UTF-8 stdout >/dev/null || fail "the JSON is not UTF-8"
    jq -se '[.[].file] == ["block", "bad.rle", "missing.rle", "a \"b\\\t\ufffd\u009b.rle"]
        and [.[].population] == [4, null, null, 5] and (.[1].error | startswith("2:2: "))' \
        stdout >/dev/null || fail "$command printed: $(cat stdout)"
    refuses 2 '--threads' moore "${words[@]}" block glider --json --threads 0
done
exits 3 moore identify acorn block --max-generations 10
holds stdout 'acorn: Its fate is unknown'
holds stdout 'block: It is the block'
refuses 2 '--json for several patterns' moore run block glider -g 1
refuses 2 '--engine' moore run block glider -g 1 --json --engine none

printf '1 4 0\n…X\n' | iconv -f UTF-8 -t UTF-16LE >unmarked
refuses 2 '--encoding UTF-16LE' moore life unmarked
prints '...X\n' moore life unmarked --encoding UTF-16LE
refuses 2 "'moore run' reads" moore life < <(moore convert glider)

# Every command that reads text takes --encoding. UTF-16 without its mark is unreadable otherwise.
printf '#O Иван\nx = 1, y = 1\no!\n' | iconv -f UTF-8 -t CP1251 | gzip >russian.gz
exits 0 moore convert russian.gz --encoding cp1251
holds stdout '#O Иван'
printf 'shift: 0,0\nrr\nrr\n' >still.puzzle
moore convert block -o block.rle
echo '2 3  *.. ..*' >minefield
printf '5x2x2\nHHHHH\n11211\n' >position
while read -r file line; do
    read -ra words <<<"$line"
    moore "${words[@]}" "$file" >expected 2>stderr </dev/null
    iconv -f UTF-8 -t UTF-16BE "$file" >encoded
    same moore "${words[@]}" encoded --encoding UTF-16BE
    refuses 2 '--encoding: ' moore "${words[@]}" encoded --encoding klingon
done <<'END'
input life
input run
block.rle convert
block.rle combine glider
block.rle identify
still.puzzle render --to svg
still.puzzle puzzle solve
minefield mines
minefield mines convert
position mines solve
END
