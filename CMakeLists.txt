cmake_minimum_required(VERSION 3.25)
project(tickgate VERSION 0.1.0 DESCRIPTION "Deterministic lockstep skill simulation server"
        LANGUAGES CXX)

option(TICKGATE_TESTS "Build the tests and the microbenchmarks" OFF)
option(TICKGATE_WERROR "Treat compiler warnings as errors" OFF)
option(TICKGATE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(TICKGATE_FUZZ "Build tests/fuzz with libFuzzer; needs clang" OFF)

include(cmake/targets.cmake)

add_subdirectory(sim)
add_subdirectory(sim/authoring)
add_subdirectory(proto)
add_subdirectory(proto/replay)
add_subdirectory(server/match)
add_subdirectory(server/host)
add_subdirectory(client_stub/session)
add_subdirectory(client_stub/native)
add_subdirectory(client_stub/bot)
add_subdirectory(tools)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()

if(TICKGATE_TESTS)
  enable_testing()
  if(NOT TICKGATE_SANITIZE)
    add_subdirectory(bench)
  endif()
  add_subdirectory(tests)
endif()
