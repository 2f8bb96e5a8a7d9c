# libmoore as WebAssembly. It is a project of its own, since it needs a compiler of its own.
cmake_minimum_required(VERSION 3.18)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(moore-wasm LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
include(${root}/cmake/Embed.cmake)

# The linker drops whatever of these exports.c does not reach. port/ stands in for the files that
# need an operating system or another library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  ${root}/src/base/*.c ${root}/src/rule/*.c ${root}/src/pattern/*.c ${root}/src/format/*.c
  ${root}/src/engine/*.c ${root}/src/reference/*.c ${root}/src/identify/*.c ${root}/src/universe/*.c)
file(GLOB more CONFIGURE_DEPENDS ${root}/src/kernel/*.c ${root}/src/puzzle/*.c port/*.c)
list(APPEND sources ${more} ${root}/src/picture/raster.c)
list(FILTER sources EXCLUDE REGEX
  "/src/(base/(gzip|memory_os|thread_group|threads)|kernel/(avx[0-9]+|neon))\\.c$")

add_executable(moore.wasm exports.c ${sources})
moore_embed(moore.wasm embedded_patterns ${root}/patterns rle)
moore_embed(moore.wasm embedded_puzzles ${root}/puzzles puzzle)
target_include_directories(moore.wasm PRIVATE ${root}/include ${root}/src port)
target_compile_definitions(moore.wasm PRIVATE _GNU_SOURCE)
target_compile_options(moore.wasm PRIVATE
  -std=gnu11 -O2 -msimd128 -mbulk-memory -Wall -Wextra -Werror=implicit-function-declaration)

# The deepest quadtree needs 4 MB of stack. With the stack first, an overflow traps.
target_link_options(moore.wasm PRIVATE -mexec-model=reactor
  LINKER:--strip-all,--stack-first,-z,stack-size=8388608,--max-memory=2147483648)
