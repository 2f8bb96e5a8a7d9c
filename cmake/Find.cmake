# Finding libraries. They are linked by name, so that the linker takes the archives for a static
# command and the shared objects otherwise.

include(CheckCSourceCompiles)

string(REPLACE "," ";" MOORE_WITHOUT "${MOORE_WITHOUT}") # a semicolon would not survive make

# moore_use(LIBRARY|COMMAND NAME HEADER FILE PACKAGE DEBIAN_NAME [WITH NAME...] [ONLY_FOR JOB] [CXX])
#
# Links libNAME, into the library or only into the command, WITH the parts that some systems split
# off it. ONLY_FOR makes it optional, and CXX says that it is written in C++. If it is found,
# MOORE_HAS_LIB<NAME> is set, here and in C. The installed files follow from the lists
# moore_LIBRARY_links and moore_LIBRARY_packages.
macro(moore_use part name)
  cmake_parse_arguments(use CXX "HEADER;PACKAGE;ONLY_FOR" WITH ${ARGN})
  moore_find(use_links ${use_HEADER} ${name} ${use_WITH})
  string(TOUPPER MOORE_HAS_LIB${name} use_flag)
  set(${use_flag} OFF)
  if(use_ONLY_FOR AND (NOT use_links OR "${MOORE_WITHOUT}" MATCHES "(^|[,;])${name}([,;]|$)"))
    message(STATUS "moore: ${use_ONLY_FOR} is left out: it needs lib${name} (${use_PACKAGE})")
  elseif(NOT use_links)
    message(FATAL_ERROR "lib${name} is missing. Debian has it in the package ${use_PACKAGE}.")
  else()
    if(use_CXX)
      enable_language(CXX)
      set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF) # programs are still linked as C
      set(use_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
      list(FILTER use_runtime INCLUDE REGEX "c\\+\\+")
      list(APPEND use_links ${use_runtime})
    endif()
    set(${use_flag} ON)
    add_compile_definitions(${use_flag})
    include_directories(SYSTEM ${MOORE_${name}_HEADERS})
    list(PREPEND moore_${part}_links ${use_links}) # it may need those that were named before it
    list(APPEND moore_${part}_packages ${use_PACKAGE})
  endif()
endmacro()

# Sets `result` to what links the named libraries, or to nothing if the first or the header is missing.
function(moore_find result header first)
  set(${result} "" PARENT_SCOPE)
  find_path(MOORE_${first}_HEADERS ${header})
  mark_as_advanced(MOORE_${first}_HEADERS)
  set(links "")
  foreach(name ${first} ${ARGN})
    find_library(MOORE_${name}_LIBRARY ${name})
    mark_as_advanced(MOORE_${name}_LIBRARY)
    if(NOT MOORE_${first}_HEADERS OR NOT MOORE_${first}_LIBRARY)
      return()
    elseif(NOT MOORE_${name}_LIBRARY)
      continue()
    endif()
    get_filename_component(folder ${MOORE_${name}_LIBRARY} DIRECTORY)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(APPEND links -L${folder} -Wl,-rpath,${folder})
    endif()
    list(APPEND links ${name})
  endforeach()
  set(${result} ${links} PARENT_SCOPE)
endfunction()

# Sets `result` to whether an empty program links with these options and libraries.
function(moore_can_link result)
  string(MD5 question "${ARGN}")
  set(CMAKE_REQUIRED_LIBRARIES ${ARGN})
  set(CMAKE_REQUIRED_QUIET ON)
  check_c_source_compiles("int main(void) { return 0; }" MOORE_LINKS_${question})
  set(${result} ${MOORE_LINKS_${question}} PARENT_SCOPE)
  if(NOT MOORE_LINKS_${question})
    unset(MOORE_LINKS_${question} CACHE) # what is missing may yet be installed
  endif()
endfunction()
