# Installs the library and the manual. The commands add themselves in cli/. No installed file names
# the prefix, so it can be chosen at the last moment, and the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_custom_target(installable)
add_dependencies(installable ${moore_libraries})

install(TARGETS ${moore_libraries} EXPORT moore
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/moore TYPE INCLUDE)
file(GLOB readmes CONFIGURE_DEPENDS README*.md)
install(FILES ${readmes} CHANGELOG.md LICENSE TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE)

# For find_package(moore).
set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/moore)
write_basic_package_version_file(moore-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT moore NAMESPACE moore:: FILE moore-targets.cmake DESTINATION ${folder})
install(FILES cmake/moore-config.cmake ${PROJECT_BINARY_DIR}/moore-config-version.cmake
  DESTINATION ${folder})

# For pkg-config.
set(folder ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
file(RELATIVE_PATH pc_includedir ${folder} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM moore_LIBRARY_links REPLACE "^[^-].*" "-l\\0" OUTPUT_VARIABLE pc_links)
list(JOIN pc_links " " pc_links)
configure_file(cmake/moore.pc.in moore.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/moore.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
