# What `cmake --install` puts in place: the program, its service, the examples and the manual.

include(GNUInstallDirs)

install(TARGETS tickgate)
configure_file(deploy/tickgate.service.in tickgate.service @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tickgate.service DESTINATION lib/systemd/system)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/tickgate)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
