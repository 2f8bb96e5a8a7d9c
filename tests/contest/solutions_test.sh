#!/bin/bash
# 'judge stress' on right and wrong solutions.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cc -O2 -o solution "$root/tests/contest/solution.c"
# A launcher, such as pyenv's, would take longer than the solution.
interpreter=$(python3 -c 'import sys; print(sys.executable)')
# shellcheck disable=SC2034 # both are used by name
c=(./solution) python=("$interpreter" -I -S "$root/tests/contest/solution.py")

for task in life mines; do
    exits 0 moore judge stress $task --json --count 30 -- ./solution $task none
    json_has '.status == "accepted" and .tests > 50 and (has("input") | not)'
    exits 0 moore judge stress $task --size 12x12 --count 0 -- "${python[@]}" $task none
done

# CELLS is the most that the shrunk input may have.
while IFS='|' read -r solution cells status slip; do
    read -r language task fault <<<"$solution"
    declare -n program=$language
    exits 1 moore judge stress "$task" --json --save failed -- "${program[@]}" "$task" "$fault"
    json_has "(.input | split(\"\n\")[1:] | add | length) <= $cells and .status == \"$status\"
              and (.slips // [] | join(\",\")) == \"$slip\""
    # The report is true: the input is legal, and gives those two outputs.
    jq -j .input stdout | cmp - failed || fail "$solution: another input was saved"
    jq -j .expected stdout | cmp - <(./solution "$task" none <failed) || fail "$solution: expected"
    jq -j .got stdout | sed 's/\xEF\xBF\xBD/\x0/' |
        cmp - <("${program[@]}" "$task" "$fault" <failed 2>/dev/null) || fail "$solution: got"
    exits 0 moore judge validate "$task" failed
done <<'END'
c life in_place|16|wrong answer|updating in place
c life torus|16|wrong answer|wrapping round the edges
c life rows_run_on|16|wrong answer|wrapping round the edges
c life counts_itself|16|wrong answer|counting the cell itself
c life swapped_header|2|wrong answer|rows and columns swapped
c life swapped_bounds|16|wrong answer|rows and columns swapped
c life extra_step|1|wrong answer|one step too many
c life missing_step|1|wrong answer|one step too few
c life no_diagonals|16|wrong answer|leaving out the diagonal neighbours
c life skips_edges|1|wrong answer|skipping the cells on the edges
c life first_row_unseen|16|wrong answer|
c life last_column_unseen|16|wrong answer|
c life corner_unseen|16|wrong answer|
c life highlife|16|wrong answer|
c life survives_with_4|16|wrong answer|
c life do_while|1|wrong answer|
c life stops_on_same_population|16|wrong answer|
c life steps_capped|16|wrong answer|
c life steps_mod_2|42|wrong answer|
c life small_array|129|wrong answer|
c life prints_header|1|wrong answer|
c life prints_nul|1|presentation error|
c life no_last_line_end|1|presentation error|
c life crashes_on_one_column|3|runtime error|
c life returns_1|1|runtime error|
c mines torus|2|wrong answer|wrapping round the edges
c mines rows_run_on|16|wrong answer|wrapping round the edges
c mines swapped_header|2|wrong answer|rows and columns swapped
c mines no_diagonals|4|wrong answer|leaving out the diagonal neighbours
c mines corner_unseen|2|wrong answer|
c mines eight_is_zero|9|wrong answer|
c mines zero_is_dot|1|wrong answer|
c mines small_array|129|wrong answer|
python life shallow_copy|16|wrong answer|updating in place
python life negative_index|16|wrong answer|wrapping round the edges
python life range_from_1|1|wrong answer|one step too few
python life shared_rows|16|wrong answer|
python life cyrillic|1|wrong answer|
python life prompts|1|wrong answer|
python mines transposed|2|wrong answer|rows and columns swapped
python mines square_only|2|wrong answer|rows and columns swapped
python mines spaces|2|presentation error|
END
