# The Debian package, which holds all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The moore authors")
set(CPACK_PACKAGE_DESCRIPTION
  "A command and a C library that step bounded fields, run patterns on the
infinite plane, search Life puzzles, and analyse Minesweeper positions.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)

# dpkg-shlibdeps works out what it needs to run. Only linking statically needs the others.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN moore_LIBRARY_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
