# These programs need only the library, so that a build under ThreadSanitizer stays small.

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(failing_alloc|out_of_memory|threaded)\\.c$")
add_library(scenarios STATIC ${sources})
target_include_directories(scenarios PUBLIC .. ${source_dir})
target_link_libraries(scenarios PUBLIC libmoore)

add_executable(scenarios_threaded threaded.c)
add_executable(scenarios_out_of_memory out_of_memory.c failing_alloc.c)
foreach(name malloc calloc aligned_alloc strdup realloc open_memstream free mmap munmap mremap
             pthread_create)
  target_link_options(scenarios_out_of_memory PRIVATE LINKER:--wrap=${name})
endforeach()

foreach(name out_of_memory threaded)
  target_link_libraries(scenarios_${name} PRIVATE scenarios)
  add_test(NAME scenarios/${name} COMMAND scenarios_${name})
  set_tests_properties(scenarios/${name} PROPERTIES TIMEOUT 600 COST 100) # start early
endforeach()
