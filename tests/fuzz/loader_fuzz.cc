// Any text is refused with a place, or gives a pack that can be checked, sent and played.
#include <cstdint>

#include "proto/pack_codec.h"
#include "sim/authoring/check/check.h"
#include "sim/authoring/load.h"
#include "sim/authoring/scenario/trial.h"
#include "tests/fuzz/play.h"

namespace tickgate {
namespace {

void Fuzz(std::string text) {
  static const Registry kRegistry;
  const SourceFile file{"fuzz.yaml", std::move(text)};
  const LoadedPack loaded = LoadPack({&file, 1}, kRegistry);
  TICKGATE_CHECK((loaded.pack == nullptr) == !loaded.errors.empty());
  for (const Diagnostic& error : loaded.errors) {
    TICKGATE_CHECK(error.line > 0 && error.ToString().find('\n') == std::string::npos);
  }
  if (loaded.pack == nullptr) return;

  constexpr int32_t kRates[] = {3, 10};
  FindWarnings(loaded);
  const auto decoded = DecodePack(EncodePack(*loaded.pack), kRegistry);
  TICKGATE_CHECK(decoded.ok() && PackFingerprint(**decoded) == PackFingerprint(*loaded.pack));
  PlayEverything(*decoded);
  if (loaded.pack->scenario == nullptr || loaded.pack->limits.units > 1000) return;
  Scenario scenario = *loaded.pack->scenario;
  scenario.until = std::min(scenario.until, Flicks{3 * kFlicksPerSecond});
  TICKGATE_CHECK(TryScenario(loaded.pack, scenario, kRates).ok());
}

}  // namespace
}  // namespace tickgate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  tickgate::Fuzz({data, data + size});
  return 0;
}
