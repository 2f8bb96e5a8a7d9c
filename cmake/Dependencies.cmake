# The libraries that libmoore uses, each as an imported target moore::NAME.

include(CheckCSourceCompiles)

if(MOORE_STATIC AND NOT MOORE_SANITIZE)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES z gmp m)
  check_c_source_compiles("int main(void) { return 0; }" MOORE_CAN_LINK_STATICALLY)
  unset(CMAKE_REQUIRED_LINK_OPTIONS)
  unset(CMAKE_REQUIRED_LIBRARIES)
  set(moore_is_static ${MOORE_CAN_LINK_STATICALLY})
endif()

function(moore_require name header package)
  find_path(MOORE_${name}_HEADERS ${header})
  if(moore_is_static)
    find_library(MOORE_${name}_ARCHIVE lib${name}.a)
    set(library ${MOORE_${name}_ARCHIVE})
  else()
    find_library(MOORE_${name}_LIBRARY ${name})
    set(library ${MOORE_${name}_LIBRARY})
  endif()
  if(NOT MOORE_${name}_HEADERS OR NOT library)
    message(FATAL_ERROR "lib${name} is missing. Debian has it in the package ${package}.")
  endif()
  add_library(moore::${name} UNKNOWN IMPORTED)
  set_target_properties(moore::${name} PROPERTIES
    IMPORTED_LOCATION ${library} INTERFACE_INCLUDE_DIRECTORIES ${MOORE_${name}_HEADERS})
endfunction()

find_package(Threads REQUIRED)
moore_require(z zlib.h zlib1g-dev)
moore_require(gmp gmp.h libgmp-dev)
