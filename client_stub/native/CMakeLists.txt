tickgate_library(native client.cc impairment.cc udp.cc)
target_link_libraries(tickgate_native PUBLIC tickgate::endpoint tickgate::session)
