# shellcheck shell=bash
# What the tests of installing share, after cli.sh.
# shellcheck disable=SC2154 # cli.sh sets root

[[ -z ${MOORE_SANITIZE-} ]] || skip "a library with sanitizers is not for installing"

# check_examples FOLDER: the programs that were built there from examples/*.c work.
check_examples() {
    local puzzle=$root/tests/data/puzzles/lone-cell.puzzle
    prints '.X.\n.X.\n.X.\n' "$1/field" <<<'3 3 1  ... XXX ...'
    refuses 1 'line 1, column' "$1/field" <<<'3 x'
    prints '**100\n22211\n001*1\n' "$1/hints"
    exits 0 "$1/solve" 4 <"$puzzle"
    holds stdout 'The best answer, with 4 cells, at generation 14:'
    prints 'No answer of up to 3 cells exists.\n' "$1/solve" 3 <"$puzzle"
}
