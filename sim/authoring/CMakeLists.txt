# YAML and JSON to a pack, and the tools that designers run on one.

find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fyaml REQUIRED IMPORTED_TARGET GLOBAL libfyaml)

tickgate_library(authoring
  actions.cc
  check.cc
  compiler.cc
  definitions.cc
  document.cc
  expect.cc
  expression.cc
  files.cc
  grammar.cc
  imports.cc
  literals.cc
  load.cc
  machines.cc
  match.cc
  names.cc
  printable.cc
  reader.cc
  report.cc
  scenario.cc
  screening.cc
  timelines.cc
  tokens.cc
  trace.cc
  traits.cc
  trees.cc
  trial.cc
)
target_link_libraries(tickgate_authoring
  PUBLIC tickgate::sim
  PRIVATE fmt::fmt PkgConfig::fyaml)
