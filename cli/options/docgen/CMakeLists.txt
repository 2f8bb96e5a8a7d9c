# The man page and the completions, from the templates here and the tables that --help prints.

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "moore: the man page and completions are left out: they need an emulator")
  return()
endif()

add_executable(moore-docgen main.c man.c completion.c)
target_link_libraries(moore-docgen PRIVATE commands)

set(files moore.1 moore.bash moore.zsh)
foreach(file ${files})
  add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/${file}
    COMMAND moore-docgen ${CMAKE_CURRENT_SOURCE_DIR}/${file}.in ${PROJECT_BINARY_DIR}/${file}
    DEPENDS moore-docgen ${file}.in VERBATIM)
endforeach()
list(TRANSFORM files PREPEND ${PROJECT_BINARY_DIR}/)
add_custom_target(descriptions ALL DEPENDS ${files})
add_dependencies(installable descriptions)

foreach(name ${moore_commands})
  install(FILES ${PROJECT_BINARY_DIR}/moore.1 RENAME ${name}.1
    DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/moore.bash RENAME ${name}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

# Under /usr, Debian's zsh looks in a folder of its own. The prefix is known only when installing.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES "/usr/?$" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])
install(FILES ${PROJECT_BINARY_DIR}/moore.zsh RENAME _moore
  DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder}")
