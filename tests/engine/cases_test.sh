#!/bin/bash
# Every worked case in tests/data/patterns, on every engine.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# The cells of a Life 1.06 text as "x,y x,y"; for a shape, moved to touch both axes.
cells_of() {
    awk -v kind="$1" '!/^#/ { x[++n] = $1; y[n] = $2
                              if (n == 1 || $1 < left) left = $1
                              if (n == 1 || $2 < top) top = $2 }
        END { if (kind != "shape") left = top = 0
              for (i = 1; i <= n; i++) printf " %d,%d", x[i] - left, y[i] - top }' stdout
}

cases=$root/tests/data/patterns
count=0
while IFS=$'\t' read -r file generations expected _; do
    for engine in auto dense tiled hash; do
        run=(moore run "$cases/$file" -g "$generations" --engine "$engine")
        case $expected in
        error)
            refuses 2 "$file" "${run[@]}"
            ;;
        population*)
            exits 0 "${run[@]}" --json
            holds stdout "\"population\":${expected#* },"
            ;;
        *)
            exits 0 "${run[@]}" --to life106
            found=${expected%% *}$(cells_of "${expected%% *}")
            [[ $found == "$expected" ]] || fail "${run[*]} gave $found"
            ;;
        esac
    done
    count=$((count + 1))
done < <(tail -n +2 "$cases/expected.tsv")
((count > 0)) || fail "there are no cases"
