# One program that was written against release 0.1.0, linked to today's shared library. Compiled
# with that release's headers it tests binary compatibility, and with today's, source compatibility.

if(NOT can_share)
  return()
endif()

set(binary_headers ${PROJECT_SOURCE_DIR}/tests/data/release-0.1.0/include)
set(source_headers ${PROJECT_SOURCE_DIR}/include)

foreach(kind binary source)
  add_executable(release_${kind} main.c mines.c patterns.c searches.c)
  target_include_directories(release_${kind} SYSTEM PRIVATE ${${kind}_headers})
  target_compile_definitions(release_${kind} PRIVATE ${test_data})
  # The library is named as a file, since its target would bring today's headers with it.
  add_dependencies(release_${kind} moore_shared)
  target_link_libraries(release_${kind} PRIVATE
    $<TARGET_LINKER_FILE:moore_shared> ${MOORE_CMOCKA} ${CMAKE_DL_LIBS})
  if(MOORE_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL Clang)
    target_link_libraries(release_${kind} PRIVATE stdc++) # for -fsanitize-link-c++-runtime
  endif()
  set_target_properties(release_${kind} PROPERTIES BUILD_RPATH $<TARGET_FILE_DIR:moore_shared>)
  add_test(NAME release/${kind} COMMAND release_${kind})
endforeach()
