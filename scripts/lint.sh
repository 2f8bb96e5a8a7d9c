#!/bin/bash
# Checks the layout, the scripts, and the warnings of clang and clang-tidy.
#   lint.sh            everything
#   lint.sh FILE...    only the layout and clang-tidy, on these C files
#   lint.sh --format   rewrites the layout instead of checking it
set -euo pipefail
cd "$(dirname "$0")/.."
jobs=$(getconf _NPROCESSORS_ONLN)

mapfile -t c_files < <(find include src cli python tests bench examples web/*.c web/wasm -path tests/data -prune -o \
    \( -name '*.[ch]' -o -name '*.cpp' \) -print | sort)
if [[ ${1-} == --format ]]; then
    npm --prefix web run --silent format
    exec clang-format -i "${c_files[@]}"
fi

# The kernels of other architectures are not in the compilation database.
tidy() {
    printf '%s\n' "$@" | grep -E '\.c(pp)?$' | while read -r file; do
        if grep -qF "\"$PWD/$file\"" build-clang/compile_commands.json; then echo "$file"; fi
    done | xargs -r -n 2 -P "$jobs" clang-tidy --quiet -p build-clang 2>&1 |
        { grep -v 'warnings\? generated' || true; }
}

CC=clang cmake -S . -B build-clang -DMOORE_STRICT=ON -DMOORE_TESTS=ON -DMOORE_BENCH=ON \
    -DMOORE_WITHOUT=wasm >/dev/null
if (($#)); then
    clang-format --dry-run --Werror "$@"
    tidy "$@"
    exit
fi

echo "clang-format"
clang-format --dry-run --Werror "${c_files[@]}"

echo "shellcheck"
find .ci/run scripts tests examples -type f \( -name '*.sh' -o -name '*.slurm' -o -name run \) -print0 | xargs -0 shellcheck -x -P SCRIPTDIR
shellcheck -e SC2034,SC2154 cli/options/docgen/moore.bash.in # the build writes in its tables

echo "ruff and mypy"
find scripts tests examples bench python \( -name '*.py' -o -name '*.pyi' \) -exec node scripts/ruff/check.js {} +
find scripts examples bench python/*.py -name '*.py' \
    -exec mypy --strict --no-error-summary --cache-dir build-mypy python/moore {} +

echo "prettier, eslint and tsc"
npm --prefix web run --silent lint

echo "clang-tidy"
tidy "${c_files[@]}"
clang-tidy --quiet examples/*.c examples/*.cpp -- -Iinclude 2>&1 | { grep -v 'warnings\? generated' || true; }
clang-tidy --quiet web/wasm/*.c web/wasm/port/*.c -- --target=wasm32-wasi -std=gnu11 -Iinclude -Isrc \
    2>&1 | { grep -v 'warnings\? generated' || true; }
if [[ $(uname -m) == x86_64 ]]; then
    clang-tidy --quiet src/kernel/neon.c -- --target=aarch64-linux-gnu -std=gnu11 -Iinclude -Isrc \
        -isystem /usr/aarch64-linux-gnu/include 2>&1 | { grep -v 'warnings\? generated' || true; }
fi
