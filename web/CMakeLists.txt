# The page of `moore web`, as the library `page`. Without a WebAssembly compiler, that is empty.

add_library(page STATIC)
target_include_directories(page PRIVATE ${PROJECT_SOURCE_DIR}/cli)

find_program(MOORE_WASM_COMPILER clang DOC "The clang that compiles the page's WebAssembly")
set(MOORE_WASM_SOURCES ${PROJECT_SOURCE_DIR}/build-sources CACHE PATH
  "The folder with gmp/ and zlib/, whose sources are compiled into the page")
# Sanitizers cannot see into the page, so their builds do without it.
if(MOORE_SANITIZE OR "wasm" IN_LIST MOORE_WITHOUT
   OR NOT EXISTS ${MOORE_WASM_SOURCES}/gmp OR NOT EXISTS ${MOORE_WASM_SOURCES}/zlib)
  set(failure ON)
elseif(MOORE_WASM_COMPILER)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/probe.c "#include <stdio.h>\nint main(void) {}\n")
  execute_process(COMMAND ${MOORE_WASM_COMPILER} --target=wasm32-wasi probe.c -o probe.wasm
    WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET ERROR_QUIET)
endif()
if(NOT MOORE_WASM_COMPILER OR failure)
  target_sources(page PRIVATE no_page.c)
  message(STATUS "moore: web is left out: it needs Debian's clang, lld, wasi-libc and "
                 "libclang-rt-dev-wasm32, or the like, and what scripts/sources.sh unpacks")
  return()
endif()

include(ExternalProject)
set(wasm ${CMAKE_CURRENT_BINARY_DIR}/wasm/moore.wasm)
# The empty flags keep out CFLAGS and LDFLAGS, which are meant for this machine.
ExternalProject_Add(wasm
  SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/wasm
  BINARY_DIR ${CMAKE_CURRENT_BINARY_DIR}/wasm
  CMAKE_ARGS -DCMAKE_C_COMPILER=${MOORE_WASM_COMPILER} -DCMAKE_BUILD_TYPE= -DCMAKE_C_FLAGS=
             -DCMAKE_EXE_LINKER_FLAGS= -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
             -DMOORE_WASM_SOURCES=${MOORE_WASM_SOURCES}
  BUILD_ALWAYS ON
  BUILD_BYPRODUCTS ${wasm}
  INSTALL_COMMAND "")

file(GLOB files CONFIGURE_DEPENDS index.html *.css common/*.js page/*.js worker/*.js
  ${PROJECT_SOURCE_DIR}/puzzles/*.json ${PROJECT_SOURCE_DIR}/puzzles/maps/*.json)
add_custom_command(OUTPUT page.c
  COMMAND ${CMAKE_COMMAND} -DWASM=${wasm} -P ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake
  DEPENDS wasm ${wasm} Bundle.cmake ${files})
target_sources(page PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/page.c)
