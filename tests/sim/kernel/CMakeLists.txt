# Random packs and fights, which the snapshot fuzzer plays too.
add_library(tickgate_fights STATIC fight.cc random_pack.cc support.cc)
tickgate_configure(tickgate_fights)
target_compile_definitions(tickgate_fights PRIVATE TICKGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(tickgate_fights PUBLIC tickgate::authoring tickgate::brain)

tickgate_test(kernel
  SOURCES allocation_test.cc bodies_test.cc bot_trees_test.cc bots_test.cc coverage_test.cc
          fairness_test.cc history.cc hostile_test.cc invariants_test.cc numbers_test.cc
          parts_test.cc rates_test.cc replicas_test.cc rules_test.cc runaway_test.cc
          simulation_test.cc space_test.cc views_test.cc
  LIBRARIES tickgate_fights tickgate::input tickgate::pack)
