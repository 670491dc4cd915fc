tickgate_library(brain bots.cc brain.cc general_pilot.cc morale.cc movement.cc outlook.cc
                 repertoire.cc scene.cc search.cc shop.cc survey.cc tree_pilot.cc turn.cc)
target_link_libraries(tickgate_brain PUBLIC tickgate::sim)
