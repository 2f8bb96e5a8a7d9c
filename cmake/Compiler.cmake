# Settings for every target of the project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wvla -Wundef
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(MOORE_STRICT)
  add_compile_options(-Werror)
endif()

if(MOORE_SANITIZE)
  add_compile_definitions(SANITIZED)
  add_compile_options(-fsanitize=${MOORE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${MOORE_SANITIZE})
endif()

if(MOORE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
  add_link_options(-fsanitize-link-c++-runtime) # for CaDiCaL's adapter, in programs linked as C
endif()
if(MOORE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link
                      -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/watched.txt)
endif()
