add_library(tickgate_session INTERFACE)
add_library(tickgate::session ALIAS tickgate_session)
target_link_libraries(tickgate_session INTERFACE tickgate::wire)
