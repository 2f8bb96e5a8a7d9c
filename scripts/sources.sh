#!/bin/sh
# Unpacks Debian's source packages of these names into build-sources/NAME, unless they are there:
#   sources.sh gmp zlib
# The page needs them, since no package holds either library built for WebAssembly. apt checks their
# signatures as usual, but works on package lists of its own, so the machine's settings stay as they are.
set -eu
cd "$(dirname "$0")/.."
target=$PWD/build-sources

missing=$(for name; do [ -d "$target/$name" ] || printf '%s ' "$name"; done)
[ -n "$missing" ] || exit 0
missing=${missing% }
if ! command -v apt-get >/dev/null; then
    echo "Please unpack the sources of these first, each as $target/NAME: $missing" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p parts lists/partial "$target"
for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    [ ! -f "$file" ] || sed -e '/^deb-src /d' -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' \
        "$file" >"parts/${file##*/}"
done

private() {
    "$@" -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work"
}

# Takes the newest version that the mirror holds, which is not always the newest that it lists.
download() {
    for version in $(private apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
        private apt-get source --download-only --only-source "$1=$version" >>log 2>&1 && return
        echo "Could not download $1 $version." >&2
        rm -f "$1"_*
    done
    cat log >&2
    echo "Found no source package of $1. Please unpack its source as $target/$1." >&2
    return 1
}

echo "Downloading the sources of: $missing"
private apt-get update >log 2>&1 || true # a repository without sources does no harm
for name in $missing; do
    download "$name"
    dpkg-source --extract "$name"_*.dsc "$name" >log 2>&1 || { cat log >&2 && exit 1; }
    mv "$name" "$target/$name"
done
