tickgate_library(sim core/check.cc)
