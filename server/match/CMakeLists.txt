tickgate_library(match status.cc)
target_link_libraries(tickgate_match PUBLIC tickgate::wire)
