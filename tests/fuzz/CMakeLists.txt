# The fuzzers need clang and AddressSanitizer. run.sh runs them.

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fuzz_targets OBJECT ${sources} ../support/test.c)
target_include_directories(fuzz_targets PRIVATE .. ${source_dir})
target_compile_definitions(fuzz_targets PRIVATE ${test_data})
target_link_libraries(fuzz_targets PUBLIC libmoore ${MOORE_CMOCKA} m)
set_target_properties(fuzz_targets PROPERTIES EXCLUDE_FROM_ALL ON)

if(MOORE_FUZZ)
  add_executable(moore-fuzz)
  set_target_properties(moore-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(moore-fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
