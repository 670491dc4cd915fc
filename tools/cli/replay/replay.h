// tickgate replay: simulates a recorded match again.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "server/match/limits_hit.h"
#include "sim/registry.h"
#include "sim/simulation.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct ReplayOptions {
  std::string file;
  std::optional<int32_t> hz;     // Play frames of this rate instead of the recorded ones.
  std::optional<int64_t> frame;  // Show the units as this frame begins, instead of verifying.
  bool events = false;           // Print these instead of the summary.
  bool json = false;
};

ExitStatus RunReplay(const ReplayOptions& options, const Registry& registry);

// As far as the replay could be played.
struct ReplaySummary {
  std::string match;  // Empty if not even its header could be used.
  int32_t hz = 0;
  uint64_t seed = 0;
  int64_t frames = 0;
  Flicks time;
  uint64_t checksum = 0;
  uint64_t digest = 0;
  Outcome outcome;
  std::string end_reason;
  std::optional<Error> error;  // Why it doesn't verify.
  LimitsHit limits_hit;
};

// Fails only if the file can't be read.
Result<ReplaySummary> VerifyReplay(const std::filesystem::path& path, const Registry& registry);

// Such as "red 7, blue 5: red wins".
std::string ScoreText(const Outcome& outcome);
// As the keys `scores` and `winner`.
void AddOutcome(const Outcome& outcome, nlohmann::ordered_json& json);
// As the key `limits_hit`, and as a row if there were any.
void AddLimitsHit(const LimitsHit& hit, nlohmann::ordered_json& json);
void AddLimitsHit(const LimitsHit& hit, Table& table);

}  // namespace tickgate
