// Feeds a recording from a replay, or from the journal of a running match as that grows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "proto/replay/reader.h"
#include "sim/registry.h"
#include "tools/studio/recording/recording.h"

namespace tickgate::studio {

// A client's world, which differed from the server's as `frame` began.
struct Desync {
  int64_t frame = 0;
  std::string who;  // "seat3" or "spectator".
  std::optional<Difference> difference;
};

class ReplayFeed {
 public:
  // `registry` outlives it.
  ReplayFeed(std::filesystem::path path, const Registry& registry)
      : path_(std::move(path)), registry_(registry) {}

  // A recording with no frames yet.
  Result<Recording> Begin();
  // Adds what the file has gained, or as much as there is time for.
  void Feed(Recording& recording, Deadline deadline);

  bool caught_up() const { return caught_up_; }
  std::optional<EndReason> end() const { return end_; }
  // It has been read as far as it goes, and has no end yet.
  bool unfinished() const { return was_caught_up_ && !end_; }
  // That, and it was written to a moment ago.
  bool live() const;
  // By the name of their dumps.
  const std::map<std::string, Desync>& desyncs() const { return desyncs_; }

 private:
  std::optional<Error> ReadOn(Recording& recording, Deadline deadline);
  void FindDesyncs(const Recording& recording);

  std::filesystem::path path_;
  const Registry& registry_;
  MatchId match_;
  std::optional<Bookmark> last_;  // The last record that was read.
  bool caught_up_ = false;
  bool was_caught_up_ = false;
  std::optional<EndReason> end_;
  std::map<std::string, Desync> desyncs_;
};

}  // namespace tickgate::studio
