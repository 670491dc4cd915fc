find_program(python NAMES python3 REQUIRED)
add_test(NAME Lint.KernelAndLayers COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)
add_test(NAME Lint.Links COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/links_test.py)
add_test(NAME Lint.Types COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/types_test.py)
