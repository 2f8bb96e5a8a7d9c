# The Debian package, which holds all that is installed.

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
# Debian wants an address. The default is one that is reserved, and reaches nobody.
set(MOORE_PACKAGER "The moore authors <noreply@example.org>" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_CONTACT ${MOORE_PACKAGER})
set(CPACK_PACKAGE_DESCRIPTION
  "A command, a C library and a Python package that step bounded fields, run
patterns on the infinite plane, search Life puzzles, and analyse Minesweeper
positions.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_VERBATIM_VARIABLES ON)

# CPack's own shlibs come with scripts that call ldconfig, where Debian wants a trigger.
set(control ${PROJECT_BINARY_DIR}/debian)
file(WRITE ${control}/triggers "activate-noawait ldconfig\n")
file(WRITE ${control}/shlibs "libmoore ${PROJECT_VERSION_MAJOR} moore (>= ${PROJECT_VERSION})\n")
configure_file(scripts/debian-prerm.sh ${control}/prerm COPYONLY)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${control}/triggers ${control}/shlibs ${control}/prerm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# What the programs contain of other packages, whose licences go into the copyright file.
set(links ${moore_COMMAND_links} ${moore_LIBRARY_links})
list(FILTER links EXCLUDE REGEX "^-")
get_target_property(options moore LINK_OPTIONS)
if("-static" IN_LIST options)
  list(APPEND links c gcc)
else()
  list(FILTER links INCLUDE REGEX "^cadical$")
endif()
foreach(name ${links})
  find_library(MOORE_${name}_ARCHIVE lib${name}.a HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
  mark_as_advanced(MOORE_${name}_ARCHIVE)
  if(MOORE_${name}_ARCHIVE)
    list(APPEND CPACK_MOORE_CONTAINS ${MOORE_${name}_ARCHIVE})
  endif()
endforeach()
if(TARGET wasm)
  list(APPEND CPACK_MOORE_CONTAINS wasi-libc libclang-rt-dev-wasm32 libgmp-dev zlib1g-dev)
endif()
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Debian.cmake)

# dpkg-shlibdeps works out what it needs to run. Only linking statically needs the others.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(JOIN moore_LIBRARY_packages ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
if(moore_python)
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", python3 (>= 3.11), python3-numpy")
endif()

include(CPack)
