# Every *_test.c is a cmocka program, and every *_test.sh or .py a script that drives the command.

find_library(MOORE_CMOCKA cmocka REQUIRED)
find_path(MOORE_SIMDE simde/simde-common.h REQUIRED)

set(source_dir ${PROJECT_SOURCE_DIR}/src)
set(test_data TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# The AVX-512 kernel on SIMDe, so that machines without AVX-512 test it too. Inlining SIMDe
# into every routine would take minutes to compile.
add_library(emulated_kernel OBJECT ${source_dir}/kernel/avx512.c)
target_compile_definitions(emulated_kernel PRIVATE KERNEL_EMULATED SIMDE_NO_INLINE)
target_compile_options(emulated_kernel PRIVATE -O1 -Wno-psabi)
target_include_directories(emulated_kernel PRIVATE ${source_dir} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(emulated_kernel SYSTEM PRIVATE ${MOORE_SIMDE})
set_target_properties(emulated_kernel PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The oracles are naive, and would take most of the time if sanitizers checked them too.
file(GLOB oracles CONFIGURE_DEPENDS oracle/*.c)
set_source_files_properties(${oracles} PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=all")

file(GLOB helpers CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${helpers} ${oracles} $<TARGET_OBJECTS:emulated_kernel>)
target_include_directories(test_support PUBLIC . ${source_dir})
target_compile_definitions(test_support PUBLIC HAS_EMULATED_KERNEL ${test_data})
target_link_libraries(test_support PUBLIC libmoore ${MOORE_CMOCKA} m)

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  *_test.c *_test.sh *_test.py)
list(FILTER tests EXCLUDE REGEX "^python/")
foreach(file ${tests})
  string(REGEX REPLACE "_test\\.(c|sh|py)$" "" name ${file})
  if(file MATCHES "\\.c$")
    string(REPLACE "/" "_" program ${name}_test)
    add_executable(${program} ${file})
    target_link_libraries(${program} PRIVATE test_support)
    add_test(NAME ${name} COMMAND ${program})
  elseif(file MATCHES "\\.py$")
    add_test(NAME ${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  else()
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "MOORE=$<TARGET_FILE:moore>;MOORE_SANITIZE=${MOORE_SANITIZE}")
  if(name MATCHES "^(web|install|docs|contest|corpus)/")
    set_tests_properties(${name} PROPERTIES COST 100) # the slow ones start early
  endif()
endforeach()

add_subdirectory(kernel)
add_subdirectory(fuzz)
add_subdirectory(scenarios)
add_subdirectory(release)
add_subdirectory(python)
