#!/bin/bash
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

printf '1 2\n*.\n' >field
prints '*1\n' moore mines field
prints '*1\n' moore mines hints <field
prints 'Field #1:\n*1\n' moore mines --dialect uva field
prints '' moore mines --dialect exercism
refuses 2 'moore: <stdin>:1:1: the input is empty' moore mines
refuses 2 "Did you mean 'exercism'?" moore mines --dialect exercise

# A fault in a later field leaves nothing printed of the earlier ones.
refuses 2 '<stdin>:4:2: row 1 is too long' moore mines <<<$'1 1\n*\n1 1\n..\n0 0'

exits 0 moore mines --json <<<'1 2 *. 2 1 . . 0 0'
json_has '.dialect == "uva" and (.fields | map(.hints)) == [["*1"], ["0", "0"]]'
json_has '.fields[0] | .width == 2 and .height == 1 and .mines == 1'
