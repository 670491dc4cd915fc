# The wire, pack and replay formats.

find_package(FlatBuffers REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

# tickgate_schema(TARGET NAME.fbs) generates "proto/NAME_generated.h" before TARGET is compiled.
function(tickgate_schema target schema)
  cmake_path(GET schema STEM name)
  set(root ${PROJECT_BINARY_DIR}/generated)
  add_custom_command(
    OUTPUT ${root}/proto/${name}_generated.h
    COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${root}/proto
            ${CMAKE_CURRENT_SOURCE_DIR}/${schema}
    DEPENDS ${schema}
    COMMENT "Generating ${name}_generated.h")
  target_sources(${target} PRIVATE ${root}/proto/${name}_generated.h)
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${root}>)
  target_link_libraries(${target} PRIVATE flatbuffers::flatbuffers)
endfunction()

# The compiled pack.
tickgate_library(pack pack_codec.cc)
tickgate_schema(tickgate_pack pack.fbs)
target_link_libraries(tickgate_pack PUBLIC tickgate::sim)

tickgate_library(endpoint endpoint.cc)
target_link_libraries(tickgate_endpoint PUBLIC tickgate::sim)

# What server and client say to each other.
tickgate_library(wire codec/compression.cc codec/frame_codec.cc link/congestion.cc link/handshake.cc
                 link/link.cc link/packet.cc link/secrets.cc link/stream.cc protocol.cc token.cc
                 wire/control.cc wire/records.cc)
tickgate_schema(tickgate_wire wire.fbs)
target_link_libraries(tickgate_wire PUBLIC tickgate::pack PRIVATE PkgConfig::sodium PkgConfig::zstd)
