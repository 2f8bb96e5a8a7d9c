#!/bin/bash
# A program that was linked against release 0.1.0 asks the loader for libmoore.so.0.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

build=$(dirname "$MOORE")
[[ -e $build/libmoore.so ]] || skip "this build has no shared library"
exits 0 readelf --dynamic "$build/libmoore.so.0"
holds stdout '[libmoore.so.0]'
