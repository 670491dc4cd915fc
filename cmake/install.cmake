# What `cmake --install` puts in place, and the Debian package of the same.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program and its service.

install(TARGETS tickgate EXPORT tickgate)
# The prefix is known only when installing.
install(CODE "
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  cmake_path(APPEND prefix [[${CMAKE_INSTALL_BINDIR}]] OUTPUT_VARIABLE CMAKE_INSTALL_FULL_BINDIR)
  configure_file([[${PROJECT_SOURCE_DIR}/deploy/tickgate.service.in]]
                 [[${PROJECT_BINARY_DIR}/tickgate.service]] @ONLY)")
install(FILES ${PROJECT_BINARY_DIR}/tickgate.service DESTINATION lib/systemd/system)

# The manual page and the completions come from the program itself.
function(tickgate_describe form file destination)
  set(output ${PROJECT_BINARY_DIR}/described/${file})
  add_custom_command(OUTPUT ${output} COMMAND tickgate --describe ${form} > ${output}
                     DEPENDS tickgate COMMENT "Writing ${file}")
  target_sources(tickgate_product PRIVATE ${output})
  install(FILES ${output} DESTINATION ${destination})
endfunction()

# All that is installed, with no tests.
add_custom_target(tickgate_product ALL)
add_dependencies(tickgate_product tickgate tickgate_c tickgate_c_static)
if(NOT CMAKE_CROSSCOMPILING)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/described)
  tickgate_describe(man tickgate.1 ${CMAKE_INSTALL_MANDIR}/man1)
  tickgate_describe(bash tickgate ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  tickgate_describe(zsh _tickgate ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
  tickgate_describe(fish tickgate.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()

install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/tickgate
        PATTERN build EXCLUDE PATTERN node_modules EXCLUDE)
install(DIRECTORY client_stub/csharp DESTINATION ${CMAKE_INSTALL_DATADIR}/tickgate)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs deploy DESTINATION ${CMAKE_INSTALL_DOCDIR}
        REGEX "/deploy/(Dockerfile.*|.*\\.(in|sh))$" EXCLUDE)

# The C library.

install(TARGETS tickgate_c tickgate_c_static EXPORT tickgate
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES client_stub/capi/tickgate.h TYPE INCLUDE)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR
           BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR} OUTPUT_VARIABLE includes_from_libraries)
configure_file(cmake/tickgate.pc.in tickgate.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tickgate.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The C++ libraries. None of these headers shows a pack's tables or the world's layout.

foreach(header
    client_stub/input/controller.h
    client_stub/native/client.h
    client_stub/native/transport.h
    client_stub/session/listener.h
    client_stub/session/rewind.h
    client_stub/session/session.h
    proto/bytes.h
    proto/chat.h
    proto/endpoint.h
    proto/instant.h
    proto/link/key.h
    proto/pack_codec.h
    proto/protocol.h
    proto/replay/recording.h
    proto/token.h
    server/host/options.h
    server/host/server.h
    sim/authoring/load.h
    sim/core/fixed.h
    sim/core/id.h
    sim/core/result.h
    sim/core/time.h
    sim/core/vec.h
    sim/core/wide.h
    sim/cue_sampler.h
    sim/lookup.h
    sim/model/event.h
    sim/model/frame.h
    sim/model/ids.h
    sim/model/setup.h
    sim/model/views.h
    sim/registry.h
    sim/simulation.h
    tools/cli/main.h)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tickgate/${folder})
endforeach()

# Installs a layer and all below it. Their users don't need the libraries that are only headers.
function(tickgate_install_layer layer)
  get_target_property(done ${layer} TICKGATE_INSTALLED)
  if(done)
    return()
  endif()
  get_property(links TARGET ${layer} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(TRANSFORM links REPLACE ".*(Boost|CLI11|flatbuffers|nlohmann_json)::.*"
       "$<BUILD_INTERFACE:\\0>")
  set_target_properties(${layer} PROPERTIES TICKGATE_INSTALLED ON
                        INTERFACE_LINK_LIBRARIES "${links}")
  install(TARGETS ${layer} EXPORT tickgate ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/tickgate
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tickgate)
  add_dependencies(tickgate_product ${layer})
  string(REGEX MATCHALL "tickgate::[a-z_]+" below "${links}")
  list(TRANSFORM below REPLACE "::" "_")
  foreach(lower IN LISTS below)
    tickgate_install_layer(${lower})
  endforeach()
endfunction()

foreach(layer cli client server)
  tickgate_install_layer(tickgate_${layer})
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickgate)
write_basic_package_version_file(tickgate-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT tickgate NAMESPACE tickgate:: FILE tickgate-targets.cmake
        DESTINATION ${package_folder})
install(FILES cmake/tickgate-config.cmake ${PROJECT_BINARY_DIR}/tickgate-config-version.cmake
        DESTINATION ${package_folder})

# The Debian package. dpkg-shlibdeps finds what it depends on.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tickgate authors")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_DESCRIPTION "The match server and the tools for writing skills, with the client
libraries for C, C++ and C#. The suggested packages are for linking the
static libraries.")
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libabsl-dev libcsv-dev libcurl4-openssl-dev
       libfmt-dev libfyaml-dev libpugixml-dev libsodium-dev libspdlog-dev libxxhash-dev libzstd-dev
       pkg-config prometheus-cpp-dev zlib1g-dev)
include(CPack)
