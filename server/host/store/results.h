// The results of ended matches, read from their files. One whose file is missing or damaged is
// made again: from its ending in the feed, or else from its replay. Any thread may call any method.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "proto/protocol.h"
#include "server/host/common/scheduler.h"
#include "server/host/store/event_feed.h"
#include "sim/registry.h"

namespace tickgate {

class Results {
 public:
  struct Lookup {
    std::optional<std::string> result;
    bool being_made = false;  // Ask again.
  };

  // Results are made on `worker`, which calls `on_remade`, and finishes before this goes.
  Results(Disk& disk, Disk::Path data, EventFeed& feed, const Registry& registry, Scheduler& worker,
          std::function<void(MatchId)> on_remade)
      : disk_(disk),
        data_(std::move(data)),
        feed_(feed),
        registry_(registry),
        worker_(worker),
        on_remade_(std::move(on_remade)) {}

  // Nothing if its file is missing or damaged.
  Result<std::optional<std::string>> Read(MatchId match) const;
  Result<Lookup> Find(MatchId match);
  void Stop() { stopping_.request_stop(); }

 private:
  Result<Lookup> Remake(MatchId match);
  std::optional<std::string> FromFeed(MatchId match);
  Result<std::optional<std::string>> FromReplay(MatchId match);

  Disk& disk_;
  Disk::Path data_;
  EventFeed& feed_;
  const Registry& registry_;
  Scheduler& worker_;
  std::function<void(MatchId)> on_remade_;
  std::stop_source stopping_;
  std::mutex mutex_;
  // What Find says next, for a result that is being made or couldn't be.
  std::map<MatchId, Result<Lookup>> remakes_;
};

}  // namespace tickgate
