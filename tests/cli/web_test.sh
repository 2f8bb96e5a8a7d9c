#!/bin/bash
# moore web, short of opening its page.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

if [[ -n ${MOORE_SANITIZE-} ]]; then
    refuses 2 'install clang, lld, wasi-libc and libclang-rt-dev-wasm32' moore web
    exit
fi

# opens_with FIELD: unpacks that field of the link in the page on stdout.
opens_with() {
    local text
    text=$(sed -n "s/^<script id=\"start\"[^>]*>v=1[^<]*&$1=\([-_A-Za-z0-9]*\)<.*/\1/p" stdout)
    while ((${#text} % 4)); do text+='='; done
    basenc --base64url -d <<<"$text" | gzip -dc >opened
}

exits 0 moore web
opens_with puzzle
holds opened 'shift: 27,0'
mv stdout challenge
prints '' moore web tnb -o page.html
cmp challenge page.html || fail "the page differs without an argument"

# Their packed sizes leave each number of bits over for the last digit.
for name in glider acorn pulsar gosper-gun lwss block; do
    exits 0 moore web "$name" -r B36/S23
    opens_with cells
    prints "$(moore convert "$name" -r B36/S23)\n" moore convert opened
done
exits 0 moore web - <<<'#N </script><b>bold
3o!'
! grep -q bold stdout || fail "a name is in the page as it was written"

refuses 2 '<stdin>:2:2: ' moore web - -o page.html <<<$'x = 1, y = 1\nb?o!'
cmp challenge page.html || fail "a failure spoilt the old page"
refuses 2 "Did you mean 'glider'?" moore web glidr
refuses 2 '--rule cannot go with' moore web -r B2/S
refuses 2 '--json cannot go with' moore web --json
refuses 2 'No space left' moore web -o /dev/full
