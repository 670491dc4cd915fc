find_package(FlatBuffers REQUIRED)

tickgate_library(match admin_messages.cc channel.cc config.cc connection.cc desync_case.cc
                 dispatcher.cc history.cc input_window.cc ledger.cc match.cc match_tick.cc roster.cc
                 saved.cc status.cc)
tickgate_schema(tickgate_match saved.fbs)
target_link_libraries(tickgate_match PUBLIC tickgate::brain tickgate::wire)
