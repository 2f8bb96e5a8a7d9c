# The static and the shared library that users get. Both are made of the objects of libmoore.

# With the GNU tools or their like, those are first linked into one object, in which every name but
# the API's is local. Without, the static library shows its internal names to the linker.
moore_can_link(has_gnu_linker -Wl,--whole-archive -Wl,--no-whole-archive -Wl,--exclude-libs,ALL)
if(has_gnu_linker AND CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  set(objects ${PROJECT_BINARY_DIR}/moore.o)
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  list(FILTER flags INCLUDE REGEX "^(-m|--target=)") # only those that choose the machine
  # Without .group, a program's own copy of a C++ inline function cannot displace our local one.
  add_custom_command(OUTPUT ${objects}
    COMMAND ${CMAKE_C_COMPILER} ${flags} -r -nostdlib -Wl,--whole-archive $<TARGET_FILE:libmoore>
            -Wl,--no-whole-archive -o ${objects}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=moore_*
            --remove-section=.group ${objects}
    DEPENDS libmoore VERBATIM)
  add_custom_target(moore_objects DEPENDS ${objects})
else()
  set(objects $<TARGET_OBJECTS:libmoore>)
  add_custom_target(moore_objects)
  add_dependencies(moore_objects libmoore)
endif()

function(moore_add_library name kind)
  add_library(moore_${name} ${kind} ${objects})
  add_library(moore::${name} ALIAS moore_${name})
  add_dependencies(moore_${name} moore_objects)
  set_target_properties(moore_${name} PROPERTIES
    OUTPUT_NAME moore EXPORT_NAME ${name} LINKER_LANGUAGE C)
  target_include_directories(moore_${name} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(moore_${name} PRIVATE ${moore_LIBRARY_links})
  if(NOT moore_is_top_level)
    set_target_properties(moore_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

moore_add_library(static STATIC)

# CaDiCaL comes only as an archive, so it goes into the shared library. A GNU linker hides its names.
moore_add_library(shared SHARED)
set_target_properties(moore_shared PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set(moore_libraries moore_static moore_shared) # those that are installed
if(has_gnu_linker AND NOT APPLE)
  target_link_options(moore_shared PRIVATE LINKER:--exclude-libs,ALL)
  moore_can_link(can_share -shared -Wl,--whole-archive ${moore_LIBRARY_links} -Wl,--no-whole-archive)
  if(NOT can_share)
    message(STATUS "moore: the shared library is left out: an archive that it needs was not built "
                   "with -fPIC")
    set_target_properties(moore_shared PROPERTIES EXCLUDE_FROM_ALL ON)
    set(moore_libraries moore_static)
  endif()
endif()

if(BUILD_SHARED_LIBS)
  add_library(moore::moore ALIAS moore_shared)
else()
  add_library(moore::moore ALIAS moore_static)
endif()
