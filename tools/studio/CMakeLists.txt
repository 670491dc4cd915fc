# The studio's server. Its page is included if page/dist holds one; CMake itself needs no Node.js.

find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

set(page ${CMAKE_CURRENT_SOURCE_DIR}/page/dist)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_files.cmake)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
# Changes when a file comes or goes.
file(CONFIGURE OUTPUT page_files.txt CONTENT "${page_files}")
add_custom_command(
  OUTPUT page_files.cc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DPATTERN=* -DHEADER=tools/studio/api.h
          -DFUNCTION=studio::PageFiles -DOUTPUT=page_files.cc -P ${embed}
  DEPENDS ${page_files} ${embed} ${CMAKE_CURRENT_BINARY_DIR}/page_files.txt
  VERBATIM)

tickgate_library(studio
  api.cc
  disk/commit.cc
  disk/folder.cc
  disk/survey.cc
  logs/excerpt.cc
  logs/explanation.cc
  logs/log_json.cc
  logs/piece.cc
  logs/transcriber.cc
  logs/wording.cc
  pack/names_json.cc
  pack/solo_roles.cc
  page_files.cc
  play/play.cc
  play/play_json.cc
  play/play_scenario.cc
  recording/body_views.cc
  recording/event_log.cc
  recording/recording.cc
  recording/recording_json.cc
  recording/replay_feed.cc
  recording/synopsis.cc
  routes/held_recordings.cc
  routes/pack_routes.cc
  routes/play_routes.cc
  routes/recording_routes.cc
  routes/request.cc
)
target_link_libraries(tickgate_studio
  PUBLIC tickgate::authoring tickgate::io tickgate::replay
  PRIVATE tickgate::import absl::strings fmt::fmt nlohmann_json::nlohmann_json)
# The JSON templates are compiled once, and fully optimising them would double the time.
target_compile_options(tickgate_studio PRIVATE -Og)
set_source_files_properties(page_files.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
