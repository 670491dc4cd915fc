find_package(GTest REQUIRED)
include(GoogleTest)

# tickgate_test(NAME SOURCES file... LIBRARIES target...) adds the GoogleTest program NAME_test.
function(tickgate_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  tickgate_configure(${name}_test)
  # Test code spends its time in the libraries, and compiles several times faster unoptimised.
  target_compile_options(${name}_test PRIVATE -O0)
  target_compile_definitions(${name}_test PRIVATE TICKGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(fuzz)
add_subdirectory(process)
add_subdirectory(proto/replay)
add_subdirectory(server/host)
add_subdirectory(sim/authoring)
add_subdirectory(sim/kernel)
add_subdirectory(tools)
add_subdirectory(client_stub/session)
add_subdirectory(proto)
add_subdirectory(server/match)
add_subdirectory(system)
