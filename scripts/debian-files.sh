#!/bin/bash
# Adds what Debian's policy asks for to the staged files of the package:
#   debian-files.sh STAGE VERSION MAINTAINER [ARCHIVE|PACKAGE]...
# The last arguments are what the programs contain. Their licences are copied from this machine.
set -euo pipefail
share=$1/usr/share version=$2 maintainer=$3
shift 3
umask 022

# Each package once, and of those that share a copyright file only the first.
packages_of() {
    local item package
    for item; do
        package=$item
        if [[ $item == /* ]] && ! package=$(dpkg-query --search "$(realpath "$item")" | cut -d: -f1); then
            echo "$item is in no package, so its licence is unknown." >&2
            return 1
        fi
        echo "$(md5sum <"/usr/share/doc/$package/copyright") $package"
    done | awk '!seen[$1]++ { print $NF }'
}

packages=$(packages_of "$@")
{
    cat "$share/doc/moore/LICENSE"
    for package in $packages; do
        printf '\n%078d\n' 0 | tr 0 =
        dpkg-query --show --showformat \
            'The programs contain parts of ${Package}, from the source package\n${source:Package} ${source:Version}. Its copyright file follows.\n\n' "$package"
        cat "/usr/share/doc/$package/copyright"
    done
} >"$share/doc/moore/copyright"
rm "$share/doc/moore/LICENSE"

gzip -9n >"$share/doc/moore/changelog.gz" <<END
moore ($version) unstable; urgency=medium

  * Version $version. Its changes are in CHANGELOG.md.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

gzip -9n "$share"/man/man1/*.1

# Debian has one folder for every version of Python 3.
for folder in "$share"/../lib/python3.*; do
    [[ -d $folder ]] || continue
    mv "$folder/site-packages" "$folder/dist-packages"
    mv "$folder" "$share/../lib/python3"
done

mkdir -p "$share/lintian/overrides"
cat >"$share/lintian/overrides/moore" <<'END'
# Loading shared libraries would be most of the time that a small field takes.
moore: statically-linked-binary [usr/bin/moore]
moore: embedded-library * [usr/bin/moore]
# One package holds the command, the library and its headers.
moore: package-name-doesnt-match-sonames *
moore: link-to-shared-library-in-wrong-package *
# The command and the library need no Python.
moore: python-package-missing-depends-on-python
END
