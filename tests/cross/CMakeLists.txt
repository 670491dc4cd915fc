# The programs that `./dev cross` runs: see cross.py.

# The frame codec is compiled here so that the checker needs neither libsodium nor zstd.
add_library(cross_golden STATIC golden.cc ${PROJECT_SOURCE_DIR}/proto/codec/frame_codec.cc)
tickgate_configure(cross_golden)
target_link_libraries(cross_golden PUBLIC tickgate::pack)

add_executable(cross_checker checker.cc)
tickgate_configure(cross_checker)
target_link_libraries(cross_checker PRIVATE cross_golden)

if(TARGET tickgate_c)
  add_executable(cross_join join.cc)
  tickgate_configure(cross_join)
  target_link_libraries(cross_join PRIVATE tickgate_c)
endif()

if(TICKGATE_CLIENT_ONLY)
  return()
endif()

add_executable(cross_record golden.cc record.cc)
tickgate_configure(cross_record)
target_link_libraries(cross_record PRIVATE tickgate::cli)
add_custom_target(cross_programs)
add_dependencies(cross_programs cross_checker cross_record tickgate)

find_program(python NAMES python3 REQUIRED)
add_test(NAME Cross.Checker COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/checker_test.py)
set_tests_properties(Cross.Checker PROPERTIES ENVIRONMENT PROGRAMS=${CMAKE_CURRENT_BINARY_DIR})
