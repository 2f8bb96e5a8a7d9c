# libmoore as WebAssembly. It is a project of its own, since it needs a compiler of its own.
# MOORE_WASM_SOURCES is the folder that holds the sources of GMP and zlib.
cmake_minimum_required(VERSION 3.18)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(moore-wasm LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${root}/cmake/Embed.cmake)
# errno is thread-local, and clang 14 can compile that in just this model.
add_compile_options(-std=gnu11 -O2 -msimd128 -mbulk-memory -ftls-model=local-exec)
add_compile_definitions(NDEBUG)

# These are objects, since GNU ar cannot index an archive of WebAssembly.
# mini-gmp is the portable subset of GMP that comes with it.
set(mini_gmp ${MOORE_WASM_SOURCES}/gmp/mini-gmp)
configure_file(${mini_gmp}/mini-gmp.h gmp/gmp.h COPYONLY)
add_library(gmp OBJECT ${mini_gmp}/mini-gmp.c)
target_include_directories(gmp SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/gmp)

# Only inflate is needed. CRC tables that are computed on first use keep the page smaller.
set(zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM zlib PREPEND ${MOORE_WASM_SOURCES}/zlib/)
add_library(zlib OBJECT ${zlib})
target_compile_definitions(zlib PRIVATE DYNAMIC_CRC_TABLE)
target_include_directories(zlib SYSTEM PUBLIC ${MOORE_WASM_SOURCES}/zlib)

# All of src/, but for the parallel searches, and the files that need an operating system, a
# particular processor or an optional library. port/ replaces those of them that the page needs.
# The linker drops whatever exports.c does not reach.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${root}/src ${root}/src/*.c)
list(FILTER sources EXCLUDE REGEX "^(contest|describe|mines|puzzle/(proof|search)|sat|share|soup)/")
list(TRANSFORM sources PREPEND ${root}/src/)
foreach(file ${sources})
  file(STRINGS ${file} unavailable
    REGEX "^#include <(pthread|sched|sys/mman|immintrin|arm_neon|gif_lib|png|sha[12])\\.h>")
  if(unavailable)
    list(REMOVE_ITEM sources ${file})
  endif()
endforeach()
file(GLOB port CONFIGURE_DEPENDS port/*.c)
add_library(library OBJECT ${sources} ${port})
moore_embed(library embedded_patterns ${root}/patterns rle)
moore_embed(library embedded_puzzles ${root}/puzzles puzzle)
target_include_directories(library PUBLIC ${root}/include PRIVATE ${root}/src)
target_compile_definitions(library PRIVATE _GNU_SOURCE)
target_compile_options(library PUBLIC -Wall -Wextra -Werror=implicit-function-declaration)
target_link_libraries(library PRIVATE gmp zlib)

add_executable(moore.wasm exports.c)
target_link_libraries(moore.wasm PRIVATE library gmp zlib)

# The deepest quadtree needs 4 MB of stack. With the stack first, an overflow traps.
target_link_options(moore.wasm PRIVATE -mexec-model=reactor
  LINKER:--strip-all,--stack-first,-z,stack-size=8388608,--max-memory=2147483648)
