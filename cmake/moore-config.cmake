# find_package(moore) gives moore::shared, moore::static, and moore::moore for the former.
include(${CMAKE_CURRENT_LIST_DIR}/moore-targets.cmake)
if(NOT TARGET moore::moore)
  add_library(moore::moore INTERFACE IMPORTED)
  set_target_properties(moore::moore PROPERTIES INTERFACE_LINK_LIBRARIES moore::shared)
endif()
