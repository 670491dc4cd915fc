tickgate_test(import SOURCES import_test.cc LIBRARIES tickgate::authoring)

find_program(python NAMES python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(python NAMES python3 REQUIRED)
foreach(suite commands playback rasterizer samples tiled)
  add_test(NAME Import.${suite} COMMAND ${python} -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
  set_tests_properties(Import.${suite} PROPERTIES ENVIRONMENT TICKGATE=$<TARGET_FILE:tickgate>
                       SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()
