tickgate_test(kernel
  SOURCES allocation_test.cc bots_test.cc numbers_test.cc properties_test.cc random_pack.cc
          rules_test.cc simulation_test.cc space_test.cc support.cc
  LIBRARIES tickgate::authoring tickgate::brain tickgate::input)
