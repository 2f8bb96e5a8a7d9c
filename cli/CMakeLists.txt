file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(moore ${sources})
set_target_properties(moore PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(moore PRIVATE .)
target_link_libraries(moore PRIVATE moore::moore)

# Loading shared libraries would be most of the time that a judge-sized field takes.
if(moore_is_static)
  target_link_options(moore PRIVATE -static)
endif()
