# Every C file here is part of the library, except the kernels of other architectures.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(FILTER sources EXCLUDE REGEX "/kernel/avx[0-9]+\\.c$")
endif()
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(FILTER sources EXCLUDE REGEX "/kernel/neon\\.c$")
endif()

if(MOORE_HAS_LIBCADICAL)
  list(TRANSFORM sources REPLACE "/sat/no_cadical\\.c$" "/sat/cadical.cpp")
endif()

# Only these files may use the wider instruction sets; kernel.c chooses among them at run time.
set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mpopcnt")
set_source_files_properties(kernel/avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw")

# With every check, these would be ten times as slow, and take most of the tests' time. They keep the
# checks of the heap. The portable and the emulated kernel are the same template, and keep them all.
if(MOORE_SANITIZE MATCHES address AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  set_property(SOURCE kernel/avx2.c kernel/avx512.c APPEND PROPERTY COMPILE_OPTIONS -USANITIZED
    -fno-sanitize=undefined -fno-sanitize-address-use-after-scope -mllvm -asan-stack=0)
endif()

# The library with its internal names still visible, for our own programs and tests. The ones that
# users get are made from it by cmake/Libraries.cmake, so each file is compiled only once.
add_library(libmoore STATIC ${sources})
set_target_properties(libmoore PROPERTIES OUTPUT_NAME moore-internal POSITION_INDEPENDENT_CODE ON)
target_include_directories(libmoore PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(libmoore PUBLIC ${moore_LIBRARY_links})
# This leaves real code in the objects, since objcopy cannot hide a name in intermediate code.
target_compile_options(libmoore PRIVATE -fno-lto)
if(NOT APPLE) # where calls within a library are always as fast as in a program
  target_compile_options(libmoore PRIVATE -fno-semantic-interposition)
endif()

moore_embed(libmoore embedded_patterns ${PROJECT_SOURCE_DIR}/patterns rle)
moore_embed(libmoore embedded_puzzles ${PROJECT_SOURCE_DIR}/puzzles puzzle)
