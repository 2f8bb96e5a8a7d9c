# The package `moore`. Its extension contains the library, and keeps to the stable ABI of Python
# 3.11, so one build serves every later version.

if(SKBUILD)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
elseif(NOT MOORE_SANITIZE AND NOT "python" IN_LIST MOORE_WITHOUT)
  # An install is for the system's Python, whichever one a developer has first in PATH.
  set(Python_ROOT_DIR /usr CACHE PATH "Where to look first for Python")
  find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
endif()
if(NOT Python_FOUND OR NOT "moore_shared" IN_LIST moore_libraries)
  message(STATUS "moore: the Python package is left out: it needs Python 3.11 (python3-dev), and "
                 "all that the shared library needs")
  return()
endif()
set(moore_python ${Python_EXECUTABLE} PARENT_SCOPE)

# PYTHONPATH=build/python finds it without an install.
set(package ${CMAKE_CURRENT_BINARY_DIR}/moore)
file(GLOB modules CONFIGURE_DEPENDS moore/*.py moore/*.pyi moore/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module ${modules})
  get_filename_component(name ${module} NAME)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
Python_add_library(moore-python MODULE ${sources})
set_target_properties(moore-python PROPERTIES
  OUTPUT_NAME _native SUFFIX .abi3.so LIBRARY_OUTPUT_DIRECTORY ${package})
target_link_libraries(moore-python PRIVATE moore_static)
if(has_gnu_linker AND NOT APPLE)
  target_link_options(moore-python PRIVATE LINKER:--exclude-libs,ALL)
endif()

if(SKBUILD)
  install(TARGETS moore-python DESTINATION moore)
  return()
endif()

# The prefix is known only at the last moment, and Python is then asked where it looks under it.
add_dependencies(installable moore-python)
install(CODE "
  execute_process(OUTPUT_VARIABLE python_folder OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND \"${Python_EXECUTABLE}\" \"${CMAKE_CURRENT_SOURCE_DIR}/site_folder.py\"
            \"\${CMAKE_INSTALL_PREFIX}\")")
install(FILES ${modules} DESTINATION "\${python_folder}/moore")
install(TARGETS moore-python DESTINATION "\${python_folder}/moore")
