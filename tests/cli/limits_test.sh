#!/bin/bash
# Input past a limit is refused within 1 GB and 10 s of processor time, and the limit is named.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

[[ -z ${MOORE_SANITIZE-} ]] || skip "a sanitizer needs more address space than the cap"
ulimit -v 1048576 -t 10

# given TEXT ARGUMENT...: runs moore on TEXT, which has printf's escapes.
given() {
    printf '%b' "$1" >input
    moore "${@:2}" <input
}

# endless START CHARACTER ARGUMENT...: runs moore on a line that never ends.
endless() {
    moore "${@:3}" < <(printf '%b' "$1" && tr '\0' "$2" </dev/zero)
}

# Endless lines, for every reader.
barren='the limit is 32M at a stretch'
refuses 2 "$barren" endless '' t life
refuses 2 "$barren" endless '1 1\n' . mines
refuses 2 "$barren" endless '' '*' mines
refuses 2 "$barren" endless '2x2:u' 0 mines
refuses 2 "$barren" endless '2x2x1\n' ' ' mines solve
refuses 2 "$barren" endless 'x = 1, y = 1\n' b convert
refuses 2 "$barren" endless '!\n' . run -g 1
refuses 2 "$barren" endless '#Life 1.06\n' 0 identify
refuses 2 "$barren" endless '[M2]\n' 0 convert
refuses 2 "$barren" endless 'xs1_' z puzzle verify tnb
refuses 2 "$barren" endless 'r\n#' t puzzle solve
refuses 2 'at most 4096 cells' endless '' r puzzle solve
refuses 2 'the limit is 65536 bytes' endless '#C ' t convert
refuses 2 'over 64 digits' endless '' 1 life
refuses 2 'the limit of 512M for a checkpoint' moore merge /dev/zero
cp -r "$root/tests/data/release-0.1.0/certificate" proof
for file in generation-001-rank-3.drat manifest.txt; do
    ln -sf /dev/stdin "proof/$file"
    exits 1 endless '' ' ' puzzle check proof/blinker.puzzle proof
    holds stdout "$barren"
done

# What counts may go on for longer than that.
head -c 40000000 /dev/zero | tr '\0' . | fold -w 8000 >dots
exits 0 moore convert --json dots
exits 0 moore life -o /dev/null < <(echo 5000 8000 0 && cat dots)
refuses 2 'the limit is 1048576' moore mines < <(yes '1 1 *')

# A gzip bomb: 4G of dead cells in 10M.
head -n 128 dots | gzip >piece.gz
for ((i = 0; i < 12; i++)); do
    cat piece.gz piece.gz >bomb.gz
    mv bomb.gz piece.gz
done
refuses 2 'the limit for that is 128M' moore convert piece.gz

# Runs and sizes.
refuses 2 'the limit is 2^27' given '1000000000000000000o!' convert
refuses 2 'the limit is 2^61' given "10000000000000000000\$o!" convert
refuses 2 'the limit on the area is 2^30' given 'o1000000000000000000bo!' convert --to cells
refuses 3 'limit of 1M' given '134217728o!' convert --max-memory 1M
refuses 2 'this machine can spare 768M' given '1e9 1e9 1' life
refuses 2 'this machine can spare 768M' given '1e9 1e9 0' mines
refuses 2 'this machine can spare 768M' given '999999999x999999999:u0' mines
refuses 2 '268435456 cells' given '999999999x999999999x1' mines solve
refuses 2 'at most 2000000000' moore run glider -g 1 -r B3/S23:T9999999999,1
refuses 2 'N up to 1048576' moore soup -n 1 --shard 1/1e18

# deep LEVELS: a macrocell file that is full of blocks.
deep() {
    printf '[M2]\n**$**$\n'
    seq 4 "$1" | awk '{ print $1, NR, NR, NR, NR }'
}
deep 9000 >deeper.mc
deep 4000 >deep.mc
refuses 2 'expected 1 to 4008' moore convert deeper.mc
refuses 2 'the limit is 2^27' moore run deep.mc -g 100
refuses 2 'more than 2^63 cells' moore identify deep.mc
refuses 2 'the limit is 2^61' moore run deep.mc -g 1 --engine tiled
refuses 3 'needs over 16E, which is past the memory limit of 768M' moore run deep.mc -g 1 --engine dense
exits 0 moore convert deep.mc --rotate 90 --to mc

# Huge counts, wherever one is taken.
huge=2^9999999999
refuses 2 'below 2^4000' moore run glider -g $huge
refuses 2 'below 2^4000' moore run glider -g 1 --every $huge
refuses 2 'below 2^4000' moore convert glider --move $huge,0
refuses 2 'below 2^4000' moore render glider -o out.svg -g $huge
refuses 2 'below 2^4000' given "#CXRLE Pos=$huge,0\no!" convert
refuses 2 'below 2^4000' given "#CXRLE Gen=$huge\no!" convert
most='at most 18446744073709551615'
refuses 2 "$most" given "1 1 $huge X" life
refuses 2 "$most" moore soup -n $huge
refuses 2 "$most" moore identify glider --max-generations $huge
refuses 2 "$most" moore puzzle solve tnb --max-population $huge
refuses 2 "$most" moore mines generate --count $huge
refuses 2 "$most" moore mines autoplay --games $huge
