#!/bin/bash
# Every worked case in tests/data/positions.jsonl.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cases=$root/tests/data/positions.jsonl

jq -j 'select(.probabilities) | .position' "$cases" >batch.mine
exits 0 moore mines solve batch.mine --json
# shellcheck disable=SC2016 # the variables are jq's
wrong=$(jq -nr --slurpfile cases "$cases" --slurpfile answers stdout '
    def cells(p): [.probabilities | paths(. == p) | reverse];
    [$cases[] | select(.probabilities)] as $cases
    | if ($cases | length) < 60 or ($cases | length) != ($answers | length) then "the count"
      else [$cases, $answers] | transpose[] as [$case, $answer]
      | select([$case, $answer | .probabilities | flatten] | transpose
               | any(((.[0] // -1) - (.[1] // -1) | fabs) > 1e-9)
                 or $answer.safe != ($case | cells(0)) or $answer.mines != ($case | cells(1)))
      | $case.name end')
[[ -z $wrong ]] || fail "wrong: $wrong"

count=0
while IFS=$'\t' read -r position error; do
    printf '%b' "$position" >case.mine
    case $error in
    malformed*) refuses 2 "case.mine:" moore mines solve case.mine ;;
    *total*) refuses 1 "contradiction: the total of" moore mines solve case.mine ;;
    *) refuses 1 "cannot be met" moore mines solve case.mine ;;
    esac
    count=$((count + 1))
done < <(jq -r 'select(.error) | [.position, .error] | @tsv' "$cases")
((count > 0)) || fail "there are no faulty cases"
