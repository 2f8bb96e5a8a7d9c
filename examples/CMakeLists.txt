# A project of its own that uses moore. It takes an installed copy:
#
#     cmake -S examples -B build-examples
#
# or fetches one, and builds it along with the examples:
#
#     cmake -S examples -B build-examples -DCMAKE_BUILD_TYPE=Release -DMOORE_URL=file://$PWD
cmake_minimum_required(VERSION 3.18)
project(moore_examples LANGUAGES C)

if(MOORE_URL)
  include(FetchContent)
  FetchContent_Declare(moore GIT_REPOSITORY ${MOORE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(moore)
else()
  find_package(moore REQUIRED)
endif()

foreach(name field hints solve)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE moore::moore)
endforeach()
