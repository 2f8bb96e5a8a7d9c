#!/bin/sh
# Installs what the named jobs need and this machine lacks, with apt, as root or through sudo:
#   setup.sh [--try] build|libraries|sat|web|python|numpy|browser|deb|test|sanitize|peers|lint...
# Where it cannot, it names the packages and fails. With --try it succeeds all the same, since CMake
# may find them elsewhere or do without, and it asks for a password only if `build` is incomplete.
set -eu

# job, Debian package, and how to tell that it is here: a command, a file, a header, or a check below.
needs() {
    cat <<END
build gcc command:cc
build libc6-dev header:stdio.h
build make command:make
build cmake command:cmake
build zlib1g-dev header:zlib.h
build libgmp-dev header:gmp.h
libraries libmd-dev header:sha2.h
libraries libpng-dev header:png.h
libraries libgif-dev header:gif_lib.h
libraries libncurses-dev header:curses.h
sat g++ command:c++
sat libcadical-dev header:ccadical.h
web clang command:clang
web lld command:wasm-ld
web wasi-libc wasm-file:crt1-reactor.o
web libclang-rt-dev-wasm32 wasm-runtime
web dpkg-dev if-apt:dpkg-source
python python3-dev if-apt:/usr/bin/python3-config
numpy python3-numpy system-python:numpy
browser nodejs command:node
browser npm command:npm
browser chromium-headless-shell command:${CHROMIUM:-chromium-headless-shell}
browser firefox-esr command:${FIREFOX:-$(command -v firefox || echo firefox-esr)}
deb dpkg-dev command:dpkg-shlibdeps
deb file command:file
test libcmocka-dev header:cmocka.h
test libsimde-dev header:simde/simde-common.h
test libopenmpi-dev mpi-header:mpi.h
test openmpi-bin command:mpirun
test jq command:jq
test tmux command:tmux
test librsvg2-bin command:rsvg-convert
test gzip command:gzip
test git command:git
test pkgconf command:pkg-config
test python3 command:python3
test lintian if-apt:lintian
test man-db command:man
test zsh command:zsh
test bash-completion file:/usr/share/bash-completion/bash_completion
sanitize clang command:clang
sanitize libclang-rt-dev sanitizer-runtime
peers golly command:bgolly
peers sgt-puzzles command:/usr/games/sgt-mines
lint git command:git
lint clang command:clang
lint clang-format command:clang-format
lint clang-tidy command:clang-tidy
lint shellcheck command:shellcheck
lint mypy command:mypy
END
    # An Arm machine runs the NEON kernel itself.
    [ "$(uname -m)" != x86_64 ] || cat <<END
test gcc-aarch64-linux-gnu command:aarch64-linux-gnu-gcc
test libc6-dev-arm64-cross arm-header:stdio.h
test qemu-user command:qemu-aarch64
END
}

# mpicc adds its include path only if some argument has no dash.
has_header() {
    echo "#include <$2>" | "$1" -E -x c - >/dev/null 2>&1
}

is_here() {
    case $1 in
    command:*) command -v "${1#*:}" >/dev/null ;;
    file:*) [ -e "${1#*:}" ] ;;
    header:*) has_header "${CC:-cc}" "${1#*:}" ;;
    arm-header:*) has_header aarch64-linux-gnu-gcc "${1#*:}" ;;
    wasm-file:*) [ -f "$(clang --target=wasm32-wasi -print-file-name="${1#*:}" 2>/dev/null)" ] ;;
    wasm-runtime) [ -f "$(clang --target=wasm32-wasi -print-libgcc-file-name 2>/dev/null)" ] ;;
    sanitizer-runtime) [ -f "$(clang -print-file-name="libclang_rt.fuzzer-$(uname -m).a" 2>/dev/null)" ] ;;
    if-apt:*) ! command -v apt-get >/dev/null || command -v "${1#*:}" >/dev/null ;;
    system-python:*) ! command -v apt-get >/dev/null || /usr/bin/python3 -c "import ${1#*:}" 2>/dev/null ;;
    mpi-header:*) has_header mpicc "${1#*:}" ;;
    esac
}

missing_for() {
    needs | while read -r job package check; do
        case " $* " in
        *" $job "*) is_here "$check" || echo "$package" ;;
        esac
    done | sort -u | xargs
}

# shellcheck disable=SC2086 # one word for each package
install_missing() {
    command -v apt-get >/dev/null || return
    as_root='env'
    if [ "$(id -u)" -ne 0 ]; then
        as_root='sudo env'
        if $is_trying && { [ ! -t 0 ] || [ -z "$(missing_for build)" ]; }; then
            as_root='sudo -n env'
        fi
        $as_root true 2>/dev/null || return
    fi
    echo "Installing: $missing"
    $as_root apt-get update -qq || echo "Could not refresh the package lists; trying the old ones." >&2
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

is_trying=false
[ "${1-}" != --try ] || is_trying=true

missing=$(missing_for "$@")
if [ -n "$missing" ] && ! install_missing; then
    if command -v apt-get >/dev/null; then
        echo "Some packages are missing. To get them, run as root: apt-get install $missing" >&2
    elif ! $is_trying || ! command -v cmake >/dev/null; then
        echo "Please install these first (the names are Debian's): $missing" >&2
    fi
    $is_trying && command -v cmake >/dev/null || exit 1
fi
case " $* " in
*" web "*)
    if ! $is_trying; then
        "$(dirname "$0")/sources.sh" gmp zlib
    elif [ -z "$(missing_for web)" ]; then
        "$(dirname "$0")/sources.sh" gmp zlib || true
    fi
    ;;
esac
