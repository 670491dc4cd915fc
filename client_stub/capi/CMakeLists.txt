# The C library. tickgate_capi is all of it that needs no socket, clock, thread or exception.

set(TICKGATE_CLIENT_REGISTRY "" CACHE FILEPATH
    "A file that defines ClientRegistry(), to build extensions into the C library")

tickgate_library(capi boundary.cc chat.cc events.cc input.cc local.cc match.cc offline.cc online.cc
                 replay.cc rewind.cc seat_input.cc seats.cc unit.cc world.cc
                 $<IF:$<BOOL:${TICKGATE_CLIENT_REGISTRY}>,${TICKGATE_CLIENT_REGISTRY},registry.cc>)
target_link_libraries(tickgate_capi
  PUBLIC tickgate::brain tickgate::input tickgate::replay tickgate::session)
target_compile_definitions(tickgate_capi PRIVATE TICKGATE_VERSION="${PROJECT_VERSION}"
                           $<$<PLATFORM_ID:Windows>:TG_BUILDING_DLL>)
if(NOT TARGET tickgate_native)
  return()
endif()

add_library(tickgate_capi_native OBJECT native.cc)
tickgate_configure(tickgate_capi_native)
set_target_properties(tickgate_capi_native PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(tickgate_capi_native PRIVATE $<$<PLATFORM_ID:Windows>:TG_BUILDING_DLL>)

set(layers capi_native capi input native session replay wire endpoint pack brain sim release1)
list(TRANSFORM layers PREPEND tickgate_)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)

# Each is whole in one file, and has tickgate.h as its only header.
add_library(tickgate_c SHARED ${objects})
add_library(tickgate_c_static STATIC ${objects})
foreach(name c c_static)
  add_library(tickgate::${name} ALIAS tickgate_${name})
  set_target_properties(tickgate_${name} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME tickgate LINKER_LANGUAGE CXX
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(tickgate_${name} INTERFACE
                             $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>)
  target_link_libraries(tickgate_${name} PRIVATE PkgConfig::sodium PkgConfig::xxhash PkgConfig::zstd
                        $<$<PLATFORM_ID:Windows>:ws2_32>)
  target_link_options(tickgate_${name} PUBLIC
                      $<$<BOOL:${TICKGATE_SANITIZE}>:-fsanitize=address,undefined>)
endforeach()
# Apart from this folder's other headers, whose names a game may have too.
configure_file(tickgate.h include/tickgate.h COPYONLY)

# The binary interface only grows, so its number doesn't follow the release's.
set_target_properties(tickgate_c PROPERTIES SOVERSION 1 VERSION 1.${PROJECT_VERSION})
if(WIN32)
  set_target_properties(tickgate_c PROPERTIES PREFIX "")
elseif(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # Hidden visibility alone would still export the standard library's templates.
  target_link_options(tickgate_c PRIVATE
                      LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
