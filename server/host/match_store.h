// The --data folder: journals, replays, state dumps, and what resuming needs. One server owns it at
// a time. Any thread may call any method.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "proto/replay/records.h"
#include "server/host/files.h"
#include "server/host/worker.h"
#include "server/match/config.h"
#include "server/match/journal.h"
#include "server/match/status.h"
#include "sim/registry.h"

namespace tickgate {

// What Dispatcher::Recover takes.
struct StoredMatch {
  MatchConfig config;
  SavedMatch saved;
  std::unique_ptr<Journal> journal;
};

class MatchStore {
 public:
  struct Unfinished {
    MatchId match;
    uint32_t shard = 0;  // The one whose port its tokens name.
  };

  // Creates the folder if need be. `registry` outlives the store, and the store its journals.
  static Result<std::unique_ptr<MatchStore>> Open(const std::filesystem::path& folder,
                                                  const Registry& registry);

  // Never null: a journal that couldn't be started fails on its first use.
  std::unique_ptr<Journal> StartJournal(const MatchConfig& config, uint32_t shard);

  // In the background, turns a finished journal into the replay and deletes the match's secrets.
  // Until then a restarted server can still show the end to clients that haven't seen it.
  void Archive(MatchId match);

  // The matches that an earlier server left.
  std::vector<Unfinished> ListUnfinished() const;
  // Reads one of those back, dropping a torn tail. A failure leaves its files as they were, unless
  // the match proves to be over.
  Result<StoredMatch> Load(const Unfinished& unfinished);

  // Writes both states in the background, as NAME.server.tgs and NAME.client.tgs. Returns NAME.
  std::string SaveDesync(const MatchConfig& config, const DesyncReport& report);

 private:
  MatchStore(std::filesystem::path folder, File lock, const Registry& registry)
      : folder_(std::move(folder)), lock_(std::move(lock)), registry_(registry) {}

  HeaderRecord HeaderOf(const MatchConfig& config);
  Result<std::shared_ptr<const Pack>> PackFrom(Bytes bytes);

  std::filesystem::path folder_;
  File lock_;
  const Registry& registry_;
  std::mutex packs_mutex_;
  // Each pack with its encoding, so that matches share both.
  std::map<std::shared_ptr<const Pack>, std::vector<uint8_t>> packs_;
  Worker worker_;
};

}  // namespace tickgate
