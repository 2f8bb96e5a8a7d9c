#!/bin/bash
# The main tests of the page again, in real Firefox.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

[[ -z ${MOORE_SANITIZE-} ]] || skip "a build with sanitizers has no page"
[[ -d $root/web/node_modules ]] || fail "puppeteer-core is missing; 'make test' installs it"
BROWSER_NAME=firefox MOORE=$MOORE node "$root/web/tests/main.js"
