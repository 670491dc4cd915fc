add_executable(tickgate_extended main.cc)
tickgate_configure(tickgate_extended)
target_link_libraries(tickgate_extended PRIVATE tickgate::cli)

add_test(NAME Examples.extension
         COMMAND tickgate_extended test ${CMAKE_CURRENT_SOURCE_DIR}/swap.yaml)
