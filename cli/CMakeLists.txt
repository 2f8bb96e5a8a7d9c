file(GLOB sources CONFIGURE_DEPENDS
  call.c commands/*.c io/*.c options/*.c report/*.c tui/play/*.c tui/view/*.c)
if(MOORE_HAS_LIBNCURSESW)
  list(APPEND sources tui/terminal/draw.c tui/terminal/events.c tui/terminal/screen.c)
else()
  list(APPEND sources tui/terminal/none.c)
endif()
add_library(commands OBJECT ${sources})
target_include_directories(commands PUBLIC .)
target_link_libraries(commands PUBLIC ${moore_COMMAND_links} libmoore page)

function(add_command name cluster)
  add_executable(${name} main.c cluster/${cluster}.c)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE commands)
  install(TARGETS ${name})
  add_dependencies(installable ${name})
  set(moore_commands ${moore_commands} ${name} PARENT_SCOPE)
endfunction()

add_command(moore none)
# Loading shared libraries would be most of the time that a judge-sized field takes.
# macOS has no static programs.
if(MOORE_STATIC AND NOT MOORE_SANITIZE AND NOT APPLE)
  moore_can_link(is_static -static ${moore_COMMAND_links} ${moore_LIBRARY_links})
  if(is_static)
    target_link_options(moore PRIVATE -static)
  else()
    message(STATUS "moore: static linking is left out, so the command is slower to start: one of "
                   "the libraries has no archive")
  endif()
endif()

find_package(MPI QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_command(moore-mpi mpi)
  target_link_libraries(moore-mpi PRIVATE MPI::MPI_C)
else()
  message(STATUS "moore: moore-mpi is left out: it needs MPI (libopenmpi-dev)")
endif()

add_subdirectory(options/docgen)
