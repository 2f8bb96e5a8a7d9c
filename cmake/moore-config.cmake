# find_package(moore) gives moore::shared and moore::static. moore::moore is the former, unless the
# build left that out.
include(${CMAKE_CURRENT_LIST_DIR}/moore-targets.cmake)
if(NOT TARGET moore::moore)
  add_library(moore::moore INTERFACE IMPORTED)
  set_target_properties(moore::moore PROPERTIES INTERFACE_LINK_LIBRARIES
    $<IF:$<TARGET_EXISTS:moore::shared>,moore::shared,moore::static>)
endif()
