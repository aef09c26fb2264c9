# What `cmake --install` and the packages hold.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR}/carcsim)

install(TARGETS carcsim)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/proto/carcsim/v1 DESTINATION ${data}/proto/carcsim)
install(DIRECTORY container kubernetes prometheus slurm DESTINATION ${data}/deploy USE_SOURCE_PERMISSIONS
        PATTERN secrets EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${data} USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${data})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES package/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME carcsim)

# The man page is the program's own help, so it cannot fall behind.
set(man_page ${CMAKE_CURRENT_BINARY_DIR}/carcsim.1.gz)
install(CODE "execute_process(COMMAND [[${CMAKE_CURRENT_SOURCE_DIR}/package/make-man-page]] [[$<TARGET_FILE:carcsim>]]
                              COMMAND gzip -9n OUTPUT_FILE [[${man_page}]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "The carcsim authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Monte Carlo simulator of Carcassonne")
set(CPACK_PACKAGE_DESCRIPTION "Plays the board game and its expansions between bots, on one machine or a cluster.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, python3")
include(CPack)
