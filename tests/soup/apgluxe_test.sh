#!/bin/bash
# Figures from apgluxe 4.2, the program that feeds Catagolue, for the soups pin0 to pin29. That
# version has the untransposed C2_2 for every seed.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

moore soup -n 0 >stdout 2>stderr || ! grep -q libmd stderr || skip "this build lacks libmd"

while read -r symmetry objects apgcodes blocks gliders; do
    exits 0 moore soup -n 30 --seed pin --symmetry "$symmetry" --json
    json_has ".objects == $objects and (.census | length) == $apgcodes and
              .census.xs4_33 == $blocks and (.census.xq4_153 // 0) == $gliders"
done <<END
C1 556 14 175 44
C2_1 1126 14 402 92
C2_2-untransposed 1094 13 316 74
C2_4 824 15 286 66
C4_1 1446 12 456 68
C4_4 1911 13 594 104
D2_+1 512 10 158 16
D2_+2 673 11 213 38
D2_x 319 13 93 22
D4_+1 942 9 356 0
D4_+2 745 12 222 16
D4_+4 779 10 253 0
D4_x1 706 15 232 36
D4_x4 747 16 184 16
D8_1 602 14 172 16
D8_4 476 13 181 0
8x32 501 14 148 48
4x64 878 12 282 72
2x128 1322 14 433 95
1x256 742 10 64 8
END
