# These run under the Python that the package was built for. A build with sanitizers has no package.
if(NOT moore_python)
  return()
endif()
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
foreach(file ${tests})
  string(REGEX REPLACE "(.*)_test\\.py$" "python/\\1" name ${file})
  add_test(NAME ${name} COMMAND ${moore_python} -B -X dev -W error ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "MOORE=$<TARGET_FILE:moore>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endforeach()
