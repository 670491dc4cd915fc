# YAML and JSON to a pack, and the tools that designers run on one.

find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fyaml REQUIRED IMPORTED_TARGET GLOBAL libfyaml)
# It has no pkg-config file. It is linked by name, so that an installed target holds no path.
find_library(csv_library csv REQUIRED)

tickgate_library(loader
  check/actions.cc
  check/bodies.cc
  check/check.cc
  check/contexts.cc
  check/locks.cc
  check/machines.cc
  check/scenario.cc
  check/skills.cc
  check/statuses.cc
  check/timelines.cc
  compile/actions.cc
  compile/compiler.cc
  compile/definitions.cc
  compile/expression.cc
  compile/hurtboxes.cc
  compile/machines.cc
  compile/match.cc
  compile/meta.cc
  compile/names.cc
  compile/parser.cc
  compile/parser_values.cc
  compile/parser_words.cc
  compile/skills.cc
  compile/sources.cc
  compile/terms.cc
  compile/timelines.cc
  compile/traits.cc
  compile/trees.cc
  compile/walls.cc
  load.cc
  names/index.cc
  names/spellings.cc
  names/survey.cc
  names/written_out.cc
  reuse/arithmetic.cc
  reuse/bases.cc
  reuse/cells.cc
  reuse/conditions.cc
  reuse/constants.cc
  reuse/csv.cc
  reuse/expander.cc
  reuse/layers.cc
  reuse/overrides.cc
  reuse/pack_words.cc
  reuse/percentages.cc
  reuse/splice.cc
  reuse/table.cc
  reuse/walk.cc
  reuse/workspace.cc
  scenario/expect.cc
  scenario/read.cc
  scenario/selectors.cc
  scenario/trace.cc
  scenario/trial.cc
  scenario/unit_names.cc
  text/document.cc
  text/encoding.cc
  text/files.cc
  text/grammar.cc
  text/imports.cc
  text/literals.cc
  text/merge.cc
  text/printable.cc
  text/reader.cc
  text/report.cc
  text/screening.cc
  text/tables.cc
  text/tokens.cc
  text/unfinished_save.cc)
target_link_libraries(tickgate_loader
  PUBLIC tickgate::sim
  PRIVATE absl::strings csv fmt::fmt PkgConfig::fyaml PkgConfig::xxhash)
