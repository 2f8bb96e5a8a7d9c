#!/bin/bash
# moore render: its operand, options and limits. tests/picture/ looks at the pixels.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moved=$root/tests/data/puzzles/tnb-moved-goal.puzzle
echo '3o!' >row.rle

# A puzzle wins over the letters, a file over both, and a file or a pipe is told by its content.
moore render tnb -o tnb.svg
moore render "$root/puzzles/tnb-left-1.puzzle" --to svg | cmp - tnb.svg
sed 's/$/\r/' "$root/puzzles/tnb-left-1.puzzle" | iconv -f UTF-8 -t UTF-16 | gzip | moore render --to svg |
    cmp - tnb.svg
cp row.rle tnb
exits 0 moore render tnb -o out.svg --json
json_has '. == {width: 168, height: 120, x: -2, y: -2, scale: 24, zoom: 0, frames: 1}'
rm tnb
printf '%0300d\n' {1..900} | tr 0-9 '.[X*]' >long.cells
moore convert long.cells | moore render -o long.svg
moore render --to svg <long.cells | cmp - long.svg
refuses 2 "<stdin>:1:7: unknown goal 'win'" moore render -o out.svg <<<$'goal: win\nr'
refuses 2 'no destination' moore render -o out.svg <<<$'..X\n.rr'
refuses 2 '<stdin>:2:3:' moore render -o out.svg <<<$'x = 3, y = 1\n2o%!'
refuses 2 "Did you mean 'tnb-left-2'?" moore render tnb-lfet-2 -o out.svg
refuses 2 "Did you mean 'glider'?" moore render glidr -o out.svg
refuses 2 'cannot go with a puzzle' moore render tnb -r B36/S23 -o out.svg
refuses 2 'cannot go with a pattern' moore render acorn --answer row.rle -o out.svg
refuses 2 'expected --answer' moore render tnb --at 1,1 -o out.svg
refuses 2 'both come from standard input' moore render --answer - -o out.svg
refuses 2 'far outside' moore render tnb --answer - -o out.svg <<<$'#Life 1.06\n0 0\n99999999999 0'

# Notes stay text.
printf '#N <script>&\xef\xbf\xbf\n#C ]]></desc>\n3o!\n' | moore render -o out.svg
holds out.svg '<title>&lt;script&gt;&amp;?</title>'
holds out.svg '<desc>]]&gt;&lt;/desc&gt;'

exits 0 moore render glider --region -1,2,30,20 --scale 3 -o out.svg.gz --json
json_has '[.x, .y, .width, .height] == [-1, 2, 90, 60]'
exits 0 moore render glider -r B3/S23:T30,20 -o out.svg --json
json_has '[.x, .y, .width / .scale] == [-17, -12, 34]'
exits 0 moore render gosper-gun -g 2^200 --size 100x50 -o out.svg --json
json_has '[.width, .height, .zoom] == [100, 50, 193]'
exits 0 moore render acorn -g 5206 --size 1x1 -o out.svg
moore convert glider --move -2^3000,3^100 --to mc | moore render --to svg | grep -v '<title\|desc>' >far.svg
holds far.svg "$(moore render glider --to svg | grep 'fill="#141b2d"')"

echo old >old.svg
refuses 2 '100000 by 1 pixels; the limit is 16384' moore render glider --size 100000x1 -o old.svg
refuses 2 'far too large; the limit' moore render gosper-gun -g 2^70 --scale 1 -o old.svg
refuses 2 'limit for SVG' moore render glider --size 4000x4000 --scale 1 -o old.svg
refuses 3 'memory' moore render glider --size 2000x2000 --scale 1 --max-memory 1M -o old.svg
prints 'old\n' cat old.svg
refuses 2 'format is not known' moore render glider -o out.jpg
refuses 2 'format is not known' moore render glider
refuses 2 'expected -o FILE' moore render glider --to svg --json
refuses 2 'expected a GIF' moore render glider --frames 2 -o out.svg
refuses 2 'power of two' moore render glider --scale 1/3 -o out.svg
refuses 2 'expected X,Y,W,H' moore render glider --region 1,2,3 -o out.svg
refuses 2 'region is empty' moore render glider --region 0,0,0,5 -o out.svg
refuses 2 'at least 1x1' moore render glider --size 0x5 -o out.svg

moore render block -o out.gif 2>stderr || { holds stderr libgif-dev && skip "no GIF in this build"; }
frames() {
    exits 0 moore render "${@:2}" --scale 1 -o out.gif --json
    json_has ".frames == $1"
}
frames 15 pentadecathlon
frames 100 glider
frames 7 block --frames 7 --step 2^80
frames 89 "$moved" --answer row.rle --at 6,3 --region 0,0,9,9
frames 5 "$moved" --answer row.rle --at 6,3 -g 80 --step 2
refuses 2 'the limit is 10000' moore render glider --frames 1e9 -o out.gif
refuses 2 '2^32 pixels in all' moore render block --frames 100 --size 8000x8000 -o out.gif
refuses 2 'expected 0.01 to 50' moore render glider --fps 60 -o out.gif
