#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

printf '3 3 1\n...\nXXX\n...\n' >blinker
prints '.X.\n.X.\n.X.\n' moore life blinker
prints '.X.\n.X.\n.X.\n' moore life - <blinker
prints '.X.\n.X.\n.X.\n' moore life < <(gzip <blinker)
prints 'XXX\nXXX\nXXX\n' moore --torus life blinker
prints 'X.X\n...\nX.X\n' moore life blinker -r B2/S
prints ' # \n # \n # \n' moore life blinker --symbols ' #'
prints '·█·\n·█·\n·█·\n' moore life blinker --symbols=·█
prints 'X\n' moore life <<<'1 1 0 X'
prints '...\nXXX\n...\n' moore life <<<'3 3 1000000000000000000 ... XXX ...'

# Under B0 the outside stays dead, so only the corners have exactly three neighbours.
prints 'X.X\n...\nX.X\n' moore life -r B0/S3 <<<'3 3 2 ... ... ...'

exits 0 moore life blinker --json --symbols '\"'
json_has '. == {width: 3, height: 3, generation: 1, population: 3, field: ([range(3) | "\\\"\\"])}'

refuses 2 'moore: <stdin>:2:3: row 1 is too short' moore life <<<$'1 3 1\nXX'
refuses 2 'moore: nowhere: cannot open' moore life nowhere
refuses 2 'moore: .: cannot read' moore life .
refuses 2 'B9/S23' moore life blinker -r B9/S23
refuses 2 'two different characters' moore life blinker --json --symbols X

# Seeds on a torus does not repeat for far longer than anyone waits.
awk 'BEGIN { srand(1); print "300 300 1e18"
             for (i = 1; i <= 90000; i++) printf "%d%s", rand() < 0.2, i % 300 ? "" : "\n" }' >chaos
refuses 3 'the time limit of 0.1 s was reached at step' moore life chaos --torus -r B2/S --timeout 0.1
refuses 3 'the memory limit of 1K was reached' moore life chaos --max-memory 1K
refuses 130 'interrupted at step' interrupted 1 life chaos --torus -r B2/S -o result
[[ ! -e result ]] || fail "an interrupted run left a result"
