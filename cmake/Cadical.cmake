# CaDiCaL, the SAT solver, if it and a C++ compiler are here. Only --method sat needs them.

include(CheckLanguage)

if(MOORE_SAT)
  find_path(MOORE_cadical_HEADERS cadical.hpp)
  find_library(MOORE_cadical_LIBRARY NAMES libcadical.a cadical)
  if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE) # it may have been installed since the last look
  endif()
  check_language(CXX)
endif()

if(MOORE_SAT AND MOORE_cadical_HEADERS AND MOORE_cadical_LIBRARY AND CMAKE_CXX_COMPILER)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 11)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF) # programs are still linked as C

  get_directory_property(options COMPILE_OPTIONS)
  list(TRANSFORM options REPLACE "^-W.*-prototypes$" "$<$<COMPILE_LANGUAGE:C>:\\0>")
  set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")

  add_library(moore::cadical UNKNOWN IMPORTED)
  set_target_properties(moore::cadical PROPERTIES
    IMPORTED_LOCATION ${MOORE_cadical_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${MOORE_cadical_HEADERS})
elseif(MOORE_SAT)
  message(STATUS "--method sat is left out: it needs Debian's libcadical-dev and g++, or the like")
endif()
