tickgate_library(input controller.cc)
target_link_libraries(tickgate_input PUBLIC tickgate::sim)
