# Editors' files to packs.

find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET GLOBAL pugixml)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET GLOBAL zlib)

tickgate_library(import
  common/job.cc
  common/node.cc
  common/numbers.cc
  convert.cc
  editors/controller.cc
  editors/fsm.cc
  editors/playable.cc
  editors/skeleton.cc
  editors/slate.cc
  import.cc
  load.cc
  mapping/filler.cc
  mapping/mapping.cc
  mapping/typed.cc
  model/model.cc
  model/pack_builder.cc
  syntax/json.cc
  syntax/unity_yaml.cc
  syntax/yaml_writer.cc
  tiled/build.cc
  tiled/figure.cc
  tiled/files.cc
  tiled/grid.cc
  tiled/map.cc
  tiled/matcher.cc
  tiled/notes.cc
  tiled/placed.cc
  tiled/polygons.cc
  tiled/properties.cc
  tiled/rules.cc
  tiled/starter.cc
  tiled/things.cc
  tiled/tile_data.cc
  tiled/walls.cc
  tiled/xml.cc
  unity/state_timelines.cc
  unity/unity_clips.cc
  unity/unity_file.cc
  unity/unity_parameters.cc
)
target_link_libraries(tickgate_import
  PUBLIC tickgate::loader
  PRIVATE absl::strings fmt::fmt nlohmann_json::nlohmann_json PkgConfig::pugixml PkgConfig::zlib
          PkgConfig::zstd)
# Fusing a product with a sum would round a map's corners differently on some processors.
target_compile_options(tickgate_import PRIVATE -ffp-contract=off)
