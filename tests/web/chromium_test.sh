#!/bin/bash
# The page in real Chromium. The tests are in web/tests, beside the packages that they import.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

[[ -z ${MOORE_SANITIZE-} ]] || skip "a build with sanitizers has no page"
[[ -d $root/web/node_modules ]] || fail "puppeteer-core is missing; 'make test' installs it"
MOORE=$MOORE node "$root/web/tests/all.js"
