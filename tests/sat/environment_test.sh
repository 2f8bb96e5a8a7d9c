#!/bin/bash
# CaDiCaL reads its options from the environment. None of them may change what moore does.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

printf 'shift: 1,1\nrrr\nrrr\nrrr\n' >glider.puzzle
solve=("$MOORE" puzzle solve glider.puzzle --method sat --max-generations 4)
if ! "${solve[@]}" --certificate clean >expected 2>stderr; then
    holds stderr 'built without a SAT solver'
    skip "this moore has no SAT solver"
fi
exits 0 moore puzzle check glider.puzzle clean

# These change the proof's format, print, abort, or only change the search, in some version.
for setting in FACTOR=1 FACTORCHECK=2 LRAT=1 FRAT=1 IDRUP=1 LIDRUP=1 VERIPB=1 BINARY=1 \
    QUIET=0 VERBOSE=3 REPORT=1 STATS=1 LOG=1 CHECK=1 CHECKFROZEN=1 REVERSE=1 MINIMIZE=0; do
    exits 0 env "CADICAL_$setting" "${solve[@]}" --certificate "$setting"
    cmp -s expected stdout || fail "CADICAL_$setting changes the output: $(head -c 2000 stdout)"
    [[ ! -s stderr ]] || fail "CADICAL_$setting prints: $(head -c 2000 stderr)"
    diff -rq clean "$setting" || fail "CADICAL_$setting changes the certificate"
done

# These act before moore can set anything, so it refuses to start the solver.
for name in CADICAL_API_TRACE CADICALAPITRACE CADICAL_LIDRUP_TRACE CADICALLIDRUPTRACE; do
    refuses 2 "$name is set" env "$name=trace" "${solve[@]}" --certificate clean
    [[ ! -e trace ]] || fail "$name wrote a trace"
    exits 0 env "$name=trace" "$MOORE" puzzle solve glider.puzzle --method enumerate
done
diff -rq clean FACTOR=1 || fail "a refused run changed the certificate"
