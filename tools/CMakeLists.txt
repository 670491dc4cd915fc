find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# embed_example(NAME FUNCTION PATTERN...) writes built_in_NAME.cc.
function(embed_example name function)
  set(folder ${PROJECT_SOURCE_DIR}/examples/${name})
  set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS ${patterns})
  add_custom_command(
    OUTPUT built_in_${name}.cc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DPATTERN=${ARGN}" -DHEADER=tools/cli/common/packs.h
            -DFUNCTION=${function} -DOUTPUT=built_in_${name}.cc -P ${embed}
    DEPENDS ${files} ${embed}
    VERBATIM)
endfunction()

embed_example(arena BuiltInPackFiles *.yaml)
embed_example(moba BuiltInMobaFiles *.yaml heroes/*.yaml numbers/*.csv map/*.tmx map/*.yaml)

# Flags are parsed once, and optimising their parser would triple the time to compile it.
add_library(tickgate_flags OBJECT
  cli/flags/authoring_flags.cc
  cli/flags/common_flags.cc
  cli/flags/manual.cc
  cli/flags/match_flags.cc
  cli/flags/result_flags.cc
  cli/flags/serve_flags.cc
  cli/main.cc
)
tickgate_configure(tickgate_flags)
set_target_properties(tickgate_flags PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
target_compile_options(tickgate_flags PRIVATE -O0)
target_compile_definitions(tickgate_flags PRIVATE TICKGATE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickgate_flags
  PRIVATE tickgate::bot tickgate::host tickgate::simulate CLI11::CLI11 fmt::fmt)

tickgate_library(cli
  $<TARGET_OBJECTS:tickgate_flags>
  built_in_arena.cc
  built_in_moba.cc
  cli/authoring/check.cc
  cli/authoring/compile.cc
  cli/authoring/import.cc
  cli/authoring/run.cc
  cli/authoring/schema.cc
  cli/authoring/studio.cc
  cli/authoring/test.cc
  cli/authoring/trace_printer.cc
  cli/balance/report.cc
  cli/balance/simulate.cc
  cli/bench/bench.cc
  cli/bench/bench_chart.cc
  cli/bench/bench_figures.cc
  cli/bench/head_start.cc
  cli/bench/processor_split.cc
  cli/common/child.cc
  cli/common/output.cc
  cli/common/packs.cc
  cli/common/signals.cc
  cli/common/temporary_folder.cc
  cli/flags/settings.cc
  cli/matches/bots.cc
  cli/matches/local_server.cc
  cli/matches/play.cc
  cli/matches/serve.cc
  cli/replay/diff.cc
  cli/replay/replay.cc
)
target_link_libraries(tickgate_cli
  PUBLIC tickgate::sim tickgate::authoring tickgate::bot tickgate::host tickgate::import
  PRIVATE tickgate::simulate tickgate::studio absl::strings fmt::fmt
          nlohmann_json::nlohmann_json)
set_source_files_properties(cli/authoring/schema.cc PROPERTIES COMPILE_OPTIONS -O0)

add_executable(tickgate cli/tickgate.cc)
tickgate_configure(tickgate)
target_link_libraries(tickgate PRIVATE tickgate::cli)
set_target_properties(tickgate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
