# Each NAME_fuzz.cc is a libFuzzer target under the `fuzz` preset. In any other build it is a test
# that replays corpus/NAME/, which holds seeds and past findings.

# A target links NAME_layers if that is set, and otherwise every layer that does no I/O.
set(expression_layers authoring)
set(loader_layers authoring pack)
set(pack_layers authoring pack)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cc)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "_fuzz$" "" name ${target})
  if(NOT DEFINED ${name}_layers)
    set(${name}_layers authoring pack wire replay match session)
  endif()
  add_executable(${target} ${source})
  tickgate_configure(${target})
  target_compile_definitions(${target} PRIVATE TICKGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  foreach(layer IN LISTS ${name}_layers)
    target_link_libraries(${target} PRIVATE $<TARGET_NAME_IF_EXISTS:tickgate_${layer}>)
  endforeach()
  if(TICKGATE_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    target_compile_options(${target} PRIVATE -O0)
    target_link_libraries(${target} PRIVATE corpus_main)
    add_test(NAME Fuzz.${name} COMMAND ${target} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  endif()
endforeach()

add_library(corpus_main OBJECT corpus_main.cc)
tickgate_configure(corpus_main)
