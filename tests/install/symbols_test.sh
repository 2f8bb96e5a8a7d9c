#!/bin/bash
# Both libraries export the recorded names, and no others. Programs depend on each of them.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

[[ -z ${MOORE_SANITIZE-} ]] || skip "sanitizers add names"
recorded=$root/tests/data/symbols.txt

exports() {
    nm --defined-only -j "$@" | grep -v -e '^$' -e ':$' | LC_ALL=C sort | diff "$recorded" - ||
        fail "$2 exports other names. If a function was added on purpose, run 'make symbols'"
}

exports -D "$(dirname "$MOORE")/libmoore.so"
exports -g "$(dirname "$MOORE")/libmoore.a"
if grep -v '^moore_' "$recorded"; then
    fail "an exported name lacks the prefix"
fi
