# CPack runs this once the package's files are staged.
execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND ${CMAKE_CURRENT_LIST_DIR}/../scripts/debian-files.sh ${CPACK_TEMPORARY_DIRECTORY}
          ${CPACK_PACKAGE_VERSION} ${CPACK_PACKAGE_CONTACT} ${CPACK_MOORE_CONTAINS})
