file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
add_library(commands OBJECT ${sources})
target_include_directories(commands PUBLIC .)
target_link_libraries(commands PUBLIC moore::moore)

function(add_command name cluster)
  add_executable(${name} cluster/${cluster}.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE commands)
endfunction()

add_command(moore none)
# Loading shared libraries would be most of the time that a judge-sized field takes.
if(moore_is_static)
  target_link_options(moore PRIVATE -static)
endif()

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_command(moore-mpi mpi)
  target_link_libraries(moore-mpi PRIVATE MPI::MPI_C)
else()
  message(STATUS "moore-mpi is left out: it needs MPI, which Debian has in libopenmpi-dev")
endif()
