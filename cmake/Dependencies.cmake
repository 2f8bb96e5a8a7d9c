# The libraries that moore uses. To add one, add a line here and its package to scripts/setup.sh.

include(CheckLanguage)
include(CheckSymbolExists)
include(${CMAKE_CURRENT_LIST_DIR}/Find.cmake)

set(moore_LIBRARY_links m -pthread)
check_symbol_exists(iconv_open iconv.h MOORE_LIBC_HAS_ICONV)
if(NOT MOORE_LIBC_HAS_ICONV) # as on macOS
  moore_use(LIBRARY iconv HEADER iconv.h PACKAGE libc6-dev)
endif()
moore_use(LIBRARY z HEADER zlib.h PACKAGE zlib1g-dev)
moore_use(LIBRARY gmp HEADER gmp.h PACKAGE libgmp-dev)
moore_use(LIBRARY md HEADER sha2.h PACKAGE libmd-dev
          ONLY_FOR "hashing, for soup and obfuscated game ids,")
moore_use(LIBRARY png HEADER png.h PACKAGE libpng-dev ONLY_FOR "PNG")
moore_use(LIBRARY gif HEADER gif_lib.h PACKAGE libgif-dev ONLY_FOR "GIF")
moore_use(COMMAND ncursesw HEADER curses.h PACKAGE libncurses-dev WITH tinfo
          ONLY_FOR "the full-screen terminal")

if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE) # it may have been installed since the last look
  check_language(CXX)
endif()
if(CMAKE_CXX_COMPILER)
  moore_use(LIBRARY cadical HEADER cadical.hpp PACKAGE libcadical-dev ONLY_FOR "--method sat" CXX)
else()
  message(STATUS "moore: --method sat is left out: it needs a C++ compiler, such as g++")
endif()
