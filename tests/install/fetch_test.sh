#!/bin/bash
# FetchContent, from a git repository that holds the working tree as it is now.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/examples.sh
source "$root/tests/support/examples.sh"

unset "${!GIT_@}" CMAKE_BUILD_TYPE CMAKE_EXPORT_COMPILE_COMMANDS
export GIT_CONFIG_GLOBAL=/dev/null
git init -q -b main origin
git -C origin --work-tree="$root" add --all
git -C origin -c user.name=test -c user.email=test commit -q -m 'The working tree'

cp -r "$root/examples" .
exits 0 cmake -S examples -B fetched -DMOORE_URL="file://$scratch/origin"
exits 0 cmake --build fetched --parallel 2
check_examples fetched

# The project that fetched it gets the library, and nothing else.
grep -qx 'CMAKE_BUILD_TYPE:STRING=' fetched/CMakeCache.txt || fail "the build type was set"
if grep -E '^(MOORE_[A-Z]*:(BOOL|STRING)|CPACK_|CMAKE_INSTALL_LIBDIR)' fetched/CMakeCache.txt; then
    fail "options were added"
fi
prints '' find fetched -type f '(' -name moore -o -name '*.so.*' -o -name CTestTestfile.cmake \
    -o -name compile_commands.json ')'
exits 0 cmake --install fetched --prefix "$scratch/installed"
[[ ! -e installed ]] || fail "files were installed"
