#!/bin/bash
# Runs fuzz targets, by default all, from the seeds in seeds.txt.
#   run.sh BUILD SECONDS [TARGET...]
# With 0 seconds, each makes a fixed number of runs from a fixed seed. Longer runs keep what they
# learn under BUILD/fuzz, where an input that fails is left too.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$(realpath "$1") seconds=$2
shift 2
if (($# == 0)); then
    grep -o '^[a-z0-9]\+' "$root/tests/fuzz/seeds.txt" | uniq |
        xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" "$0" "$build" "$seconds"
    exit
fi

# write_seeds TARGET FOLDER
write_seeds() {
    local count=0 seed
    while IFS= read -r seed; do
        if [[ $seed == @* ]]; then
            # shellcheck disable=SC2086 # a list of globs
            (cd "$root" && cp ${seed#@} "$2")
        else
            count=$((count + 1))
            printf '%b' "$seed" >"$2/seed-$count"
        fi
    done < <(sed -n "s/^$1 //p" "$root/tests/fuzz/seeds.txt")
}

for target; do
    folder=$build/fuzz/$target
    options=(-max_total_time="$seconds" -timeout=120 "$folder/corpus")
    ((seconds)) || options=(-seed=1 -runs=2000 -reload=0 -timeout=120)
    rm -rf "$folder/seeds"
    mkdir -p "$folder/seeds" "$folder/corpus"
    write_seeds "$target" "$folder/seeds"
    if ! "$build/moore-fuzz" --target="$target" -artifact_prefix="$folder/" -max_len=2048 \
        -print_final_stats=1 "${options[@]}" "$folder/seeds" 2>"$folder/log"; then
        tail -n 60 "$folder/log"
        exit 1
    fi
    echo "$target: $(grep '^Done' "$folder/log")"
done
