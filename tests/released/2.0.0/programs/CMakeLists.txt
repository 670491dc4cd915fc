# A user's project, written against the installed release.

cmake_minimum_required(VERSION 3.25)
project(released LANGUAGES C CXX)
find_package(tickgate 2.0 REQUIRED)

add_executable(c_shared client.c)
target_link_libraries(c_shared PRIVATE tickgate::c)
add_executable(c_static client.c)
target_link_libraries(c_static PRIVATE tickgate::c_static)

add_executable(game game.cc)
target_link_libraries(game PRIVATE tickgate::sim tickgate::authoring tickgate::client
                      tickgate::server tickgate::cli)

add_custom_target(pack ALL tickgate::tickgate compile ${PROJECT_SOURCE_DIR}/../pack -o pack.tgp)
