find_package(nlohmann_json REQUIRED)

add_library(process_support STATIC support.cc)
tickgate_configure(process_support)
target_compile_options(process_support PRIVATE -O0)
target_compile_definitions(process_support PRIVATE TICKGATE_PROGRAM="$<TARGET_FILE:tickgate>")
target_link_libraries(process_support PUBLIC tickgate::cli GTest::gtest nlohmann_json::nlohmann_json)
add_dependencies(process_support tickgate)

tickgate_test(process SOURCES process_test.cc LIBRARIES process_support)
