file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(moore-bench ${sources})
set_target_properties(moore-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(moore-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(moore-bench PRIVATE libmoore m)

# The limit is this machine's, whichever kernel is in use.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native MOORE_HAS_MARCH_NATIVE)
if(MOORE_HAS_MARCH_NATIVE)
  set_source_files_properties(limit.c PROPERTIES COMPILE_OPTIONS -march=native)
endif()

set_property(SOURCE python.c PROPERTY COMPILE_DEFINITIONS PYTHON="${moore_python}"
  PYTHON_PACKAGES="${PROJECT_BINARY_DIR}/python"
  PYTHON_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/against_numpy.py")
if(moore_python)
  add_dependencies(moore-bench moore-python)
endif()
