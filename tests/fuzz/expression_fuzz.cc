// Any text is refused as an expression, or compiles to one that can be evaluated.
#include <cstdint>
#include <string>

#include "sim/authoring/load.h"
#include "tests/fuzz/play.h"

namespace tickgate {
namespace {

// It has one name of each kind. The expression follows as a block of text.
constexpr const char* kPack = R"(format: 1
limits: {units: 4}
units: {a: {attributes: {hp: 7}, machine: m}, b: {attributes: {hp: -3}, tags: big}}
machines: {m: {start: idle, states: {idle: {timeline: t}}}}
timelines: {t: {mode: loop, length: 1}}
skills: {s: {cooldown: 1}}
statuses: {burn: {}}
conditions: {low: self.hp < 5}
messages:
  go:
    aim: unit
    do:
      let:
        v: |-
          )";

void Fuzz(std::string_view expression) {
  static const Registry kRegistry;
  SourceFile file{"fuzz.yaml", kPack};
  for (const char character : expression) {
    file.text += character == '\n' || character == '\r' ? ' ' : character;
  }
  const LoadedPack loaded = LoadPack({&file, 1}, kRegistry);
  TICKGATE_CHECK((loaded.pack == nullptr) == !loaded.errors.empty());
  // An error on the first line would be the linker's, which the parser should have forestalled.
  for (const Diagnostic& error : loaded.errors) TICKGATE_CHECK(error.line > 1);
  if (loaded.pack != nullptr) PlayEverything(loaded.pack);
}

}  // namespace
}  // namespace tickgate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tickgate::Fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
