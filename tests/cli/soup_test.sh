#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moore soup -n 0 >stdout 2>stderr || ! grep -q libmd stderr || skip "this build lacks libmd"
holds stdout "0 soups (B3/S23, C1, seed 'moore') left 0 objects."

# A soup is the bits of its seed's hash.
exits 0 moore soup --seed moore0 --to grid
[[ $(head -1 stdout) == X.X.XXX.X.X.XXXX ]] || fail "the top row is $(head -1 stdout)"
moore soup --seed moore0 --to rle >soup.rle
exits 0 moore run soup.rle -g 1000 --json
json_has '.population == 71'

exits 0 moore soup -n 60 --json --threads 1
json_has '.soups == 60 and .objects == (.census | add) and .unsettled == []'
json_has '.rule == "B3/S23" and .symmetry == "C1" and .seed == "moore"'
json_has '.names.xs4_33 == "block" and .seeds.xs6_39c == "moore10"'
json_has '(.census | keys) == (.seeds | keys)'
cp stdout alone
exits 0 moore soup -n 6e1 --json --threads 3
cmp stdout alone || fail "the census depends on the threads"

# A printed seed brings its object back.
exits 0 moore identify --json < <(moore soup --seed moore10 --to rle)
json_has '.census.xs6_39c == 1'
exits 0 moore soup -n 11
grep -q '^ *1 .*% *aircraft carrier *moore10 *xs6_39c$' stdout || fail "no carrier: $(cat stdout)"

exits 0 moore soup -n 3 --symmetry d4_+2 -r 23/36 --seed 'a "é" ' --json
json_has '.symmetry == "D4_+2" and .rule == "B36/S23" and .seed == "a \"é\" "'

refuses 2 'the number of soups is missing' moore soup
refuses 2 '--count' moore soup -n many
refuses 2 'expected one of C1 C2_1' moore soup -n 1 --symmetry C3
refuses 2 'byte 2 of the seed' moore soup -n 1 --seed $'a\tb'
refuses 2 'at most 255' moore soup -n 1 --seed "$(printf '%256s' x)"
refuses 2 'writes one soup' moore soup -n 1 --seed a --to rle
refuses 2 'writes one soup' moore soup -n 1 -o census.rle
prints '' moore soup --seed moore0 -o named.mc
moore soup --seed moore0 --to mc | cmp -s - named.mc || fail "the extension did not choose the format"
refuses 2 'more than two states' moore soup -n 1 -r 345/2/4
refuses 2 'its grid is bounded' moore soup -n 1 -r B3/S23:T64,64
refuses 2 '(B0)' moore soup -n 1 -r B03/S23
refuses 2 'every soup grows' moore soup -n 1 -r B13/S23
refuses 2 'not isotropic' moore soup -n 1 -r B2/S34H
refuses 3 'the time limit of 0.2 s' moore soup -n 1e12 --timeout 0.2
refuses 3 'the time limit of 0.2 s' moore soup -n 1e12 --timeout 0.2 -r B2/S
refuses 3 'the memory limit of 1K' moore soup -n 10 --max-memory 1K
refuses 130 'interrupted' interrupted 0.5 soup -n 1e12 -o result
[[ ! -e result ]] || fail "an interrupted census left a result"
