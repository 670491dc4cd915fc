find_package(absl REQUIRED)
find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

tickgate_library(host
  admin/admin_access.cc
  admin/admin_api.cc
  admin/admin_json.cc
  admin/agones.cc
  admin/current_packs.cc
  admin/fields.cc
  admin/match_request.cc
  admin/match_routes.cc
  admin/message_request.cc
  admin/metrics.cc
  admin/server_routes.cc
  admin/service.cc
  admin/webhook.cc
  admin/webhook_client.cc
  admin/webhook_queue.cc
  common/log.cc
  common/worker.cc
  server.cc
  shard/load_gauge.cc
  shard/match_book.cc
  shard/resumer.cc
  shard/shard.cc
  shard/shard_set.cc
  $<$<PLATFORM_ID:Linux>:shard/udp_batched.cc>
  shard/udp_socket.cc
  store/append_file.cc
  store/disk.cc
  store/event_feed.cc
  store/file_journal.cc
  store/journal_tail.cc
  store/labels.cc
  store/match_events.cc
  store/match_files.cc
  store/match_store.cc
  store/match_store_load.cc
  store/remake.cc
  store/report.cc
  store/results.cc
  store/resume_files.cc
  store/retention.cc
  store/syncer.cc
)
target_link_libraries(tickgate_host
  PUBLIC tickgate::io tickgate::match tickgate::replay absl::function_ref fmt::fmt
  PRIVATE absl::strings absl::time Boost::headers nlohmann_json::nlohmann_json PkgConfig::curl
          PkgConfig::prometheus PkgConfig::sodium spdlog::spdlog Threads::Threads)
# Fully optimising these templates would double the time to compile them, for little gain.
set_source_files_properties(admin/admin_json.cc store/report.cc PROPERTIES COMPILE_OPTIONS -Og)
set_source_files_properties(admin/agones.cc PROPERTIES COMPILE_OPTIONS -O0)
