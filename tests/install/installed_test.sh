#!/bin/bash
# `make install` and `make deb`, used from outside the checkout. They share one test because both
# write to the build folder.
# shellcheck source=../support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=../support/examples.sh
source "$root/tests/support/examples.sh"

build=$(dirname "$MOORE")
python=$(sed -n 's/^_Python_EXECUTABLE:INTERNAL=//p' "$build/CMakeCache.txt")
version=$("$python" -c 'import sys; print(sys.version_info.minor)')
cp -r "$root/examples" .

# pkg-config quotes what it prints for a shell, which `read` undoes.
# shellcheck disable=SC2162
compile() {
    local flags
    read -a flags < <(pkg-config --cflags --libs ${STATIC:+--static} moore)
    exits 0 "$@" -Wall -Wextra -Werror "${flags[@]}" ${STATIC:+-static}
}

# use PREFIX ZSH_FOLDER PYTHON_FOLDER: checks the commands there, and makes its library the one that is found.
use() {
    prefix=$1 MOORE=$1/bin/moore
    libdir=$(dirname "$(find "$prefix" -name libmoore.a)")
    export PKG_CONFIG_LIBDIR=$libdir/pkgconfig LD_LIBRARY_PATH=$libdir

    prints '.X.\n.X.\n.X.\n' moore life <<<'3 3 1  ... XXX ...'
    prints '*21\n12*\n' moore mines <<<'2 3  *.. ..*'
    exits 1 moore puzzle solve tnb --max-population 3 --json
    json_has '.status == "none"'
    exits 0 moore run r-pentomino -g 1103 --json
    json_has '.population == 116'
    [[ ! -e $build/moore-mpi || -x $prefix/bin/moore-mpi ]] || fail "moore-mpi is not installed"
    exits 0 moore --version
    holds stdout "moore $(pkg-config --modversion moore) "

    diff -r "$root/include" "$prefix/include"
    gzip -dcf "$prefix"/share/man/man1/moore.1* | cmp "$build/moore.1"
    cmp "$build/moore.bash" "$prefix/share/bash-completion/completions/moore"
    cmp "$build/moore.zsh" "$prefix/share/zsh/$2/_moore"
    if grep -rlF "$root" "$libdir/cmake" "$libdir/pkgconfig"; then
        fail "an installed file points into the checkout"
    fi
    PYTHONPATH=$prefix/lib/$3 LD_LIBRARY_PATH='' exits 0 "$python" -B examples/population.py 64
    holds stdout 'generation 1000: '
}

exits 0 make -C "$root" install BUILD="$build" DESTDIR="$scratch/stage" PREFIX='/opt/my life'
use "$scratch/stage/opt/my life" site-functions "python3.$version/site-packages"

# pkg-config, shared and static
mkdir shared static
for name in field hints solve; do
    compile cc -std=c99 -pedantic "examples/$name.c" -o "shared/$name"
    STATIC=1 compile cc "examples/$name.c" -o "static/$name"
done
check_examples shared
LD_LIBRARY_PATH='' check_examples static
exits 0 readelf -d shared/field
holds stdout '[libmoore.so.0]'

# Each header stands alone, in C and in C++.
compile cc -std=c99 -pedantic -fsyntax-only -x c "$prefix"/include/moore/*.h
compile c++ -std=c++11 -pedantic -fsyntax-only -x c++ "$prefix"/include/moore/*.h
STATIC=1 compile c++ -std=c++11 examples/census.cpp -o census
prints '1 blinker\n1 block\n' ./census tnb

# A program may use the names that the library uses inside.
nm -g --defined-only -j "$build/src/libmoore-internal.a" | grep -x '[a-z][a-z0-9_]*' |
    grep -v '^moore_' | sed 's/.*/char & = 1;/' >names.c
holds names.c job_start
STATIC=1 compile cc examples/hints.c names.c -o static/hints
check_examples static

# find_package
cat >>examples/CMakeLists.txt <<'END'
add_executable(static_hints hints.c)
target_link_libraries(static_hints PRIVATE moore::static)
END
exits 0 cmake -S examples -B found -DCMAKE_PREFIX_PATH="$prefix"
exits 0 cmake --build found
LD_LIBRARY_PATH='' check_examples found
mkdir "$prefix/lib/python3.$version/site-packages/moore/__pycache__"
touch "$prefix/lib/python3.$version/site-packages/moore/__pycache__/left.pyc"
echo mine >"$prefix/bin/other"
exits 0 make -C "$root" uninstall BUILD="$build" DESTDIR="$scratch/stage" PREFIX='/opt/my life'
prints 'stage/opt/my life/bin/other\n' find stage ! -type d
prints '**100\n22211\n001*1\n' found/static_hints

# The package
[[ -e /etc/debian_version ]] || exit 0
exits 0 make -C "$root" deb BUILD="$build"
dpkg-deb --extract "$build"/moore_*.deb unpacked
use "$scratch/unpacked/usr" vendor-completions python3/dist-packages
compile cc examples/hints.c -o shared/hints
check_examples shared
exits 0 dpkg-deb --field "$build"/moore_*.deb Depends
holds stdout libgmp
holds stdout zlib1g
for notice in 'MIT License' 'parts of libgmp-dev' 'parts of libc6-dev' 'Jean-loup Gailly'; do
    holds "$prefix/share/doc/moore/copyright" "$notice"
done
exits 0 lintian --fail-on error "$build"/moore_*.deb
