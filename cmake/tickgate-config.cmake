# find_package(tickgate) gives these targets. Any others in the namespace are private.
#
#   tickgate::c, tickgate::c_static  tickgate.h
#   tickgate::sim                    the simulation
#   tickgate::authoring              the same, and the loader of packs and of what they import
#   tickgate::client                 the session over UDP, key bindings and compiled packs
#   tickgate::server                 the match server and the loader
#   tickgate::cli                    the whole command line, for a program with extensions
#   tickgate::tickgate               the program
#
# No dependency is required here, since tickgate::c has none. CMake names any that a target in use
# lacks.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(curl QUIET IMPORTED_TARGET libcurl)
  pkg_check_modules(fyaml QUIET IMPORTED_TARGET libfyaml)
  pkg_check_modules(prometheus QUIET IMPORTED_TARGET prometheus-cpp-core)
  pkg_check_modules(pugixml QUIET IMPORTED_TARGET pugixml)
  pkg_check_modules(sodium QUIET IMPORTED_TARGET libsodium)
  pkg_check_modules(xxhash QUIET IMPORTED_TARGET libxxhash)
  pkg_check_modules(zlib QUIET IMPORTED_TARGET zlib)
  pkg_check_modules(zstd QUIET IMPORTED_TARGET libzstd)
endif()
if(CMAKE_CXX_COMPILER_LOADED)
  find_package(absl QUIET)
  find_package(fmt QUIET)
  find_package(spdlog QUIET)
  find_package(Threads QUIET)
  foreach(tickgate_need absl::base fmt::fmt spdlog::spdlog PkgConfig::curl PkgConfig::fyaml
          PkgConfig::prometheus PkgConfig::pugixml PkgConfig::sodium PkgConfig::xxhash
          PkgConfig::zlib PkgConfig::zstd)
    if(NOT TARGET ${tickgate_need} AND NOT tickgate_FIND_QUIETLY)
      message(STATUS "tickgate: if CMake says below that a target was not found, install the "
                     "packages that `dpkg -s tickgate` suggests, or their equivalents")
      break()
    endif()
  endforeach()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/tickgate-targets.cmake)
if(NOT CMAKE_CXX_COMPILER_LOADED)
  set_property(TARGET tickgate::c_static APPEND PROPERTY INTERFACE_LINK_LIBRARIES stdc++ m)
endif()
