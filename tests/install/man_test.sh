#!/bin/bash
# The man page is clean, and says all that the help says.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

exits 0 env LC_ALL=C.UTF-8 MANWIDTH=80 man --warnings=w -l "$(dirname "$MOORE")/moore.1"
[[ ! -s stderr ]] || fail "$(cat stderr)"
page=$(tr -d '[:space:]:' <stdout)

list_commands >commands
holds commands 'puzzle solve'
while read -ra command; do
    moore "${command[@]}" --help | grep -v '^Usage:\|^Options:' | tr -d '[:blank:]:' >help
    while read -r line; do
        [[ $page == *"$line"* ]] || fail "the page lacks this of '${command[*]}': $line"
    done <help
done <commands
