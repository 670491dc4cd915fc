// The server's shards as one: where a new match goes, and where an old one is. It belongs to the
// thread of the admin API's routes. Once every shard is added, any thread may drain it, count it or
// ask after its health, and any one may take its figures.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/shard/shard.h"

namespace tickgate {

struct Capacity {
  size_t max_matches = 0;  // Over all shards.
  double max_load = 0;     // The share of its core that a shard may be forecast to use.

  // Otherwise it takes a match however busy or late it is.
  bool heeds_load() const { return max_load <= 1; }
};

struct Pulse {
  size_t matches = 0;
  uint64_t gone = 0;  // Matches removed so far.
  bool late = false;  // A shard's matches are, and it heeds that.
  // It would refuse any match, or it has refused one as full and none has come or gone since.
  bool closed = false;
};

class ShardSet {
 public:
  struct Member {
    std::unique_ptr<Shard> shard;
    Endpoint advertised;  // What its tokens name.

    std::string Encode(ConnectToken token) const;
  };
  struct Found {
    const Member& member;
    MatchReport report;
  };

  // Unless `advertised`, it takes no match before Advertise. `store` outlives it.
  ShardSet(Capacity capacity, const MatchStore& store, bool advertised)
      : capacity_(capacity), store_(store), advertised_(advertised) {}

  void Add(Member member) { members_.push_back(std::move(member)); }
  const std::vector<Member>& members() const { return members_; }
  size_t size() const { return members_.size(); }
  // At least one address a shard.
  void Advertise(const std::vector<Endpoint>& addresses);

  // The least busy shard, or why none may take that much more work.
  Result<const Member*> Place(int64_t work);
  void OnMatchGone() {
    ++gone_;
    full_ = false;
  }
  // Fails if no other shard has it, and one is stuck.
  Result<std::optional<Found>> Find(MatchId match) const;
  // Ask this first: a match that is being resumed isn't found.
  bool IsResuming(MatchId match) const;
  // Nothing, until the files of those that are being resumed have been read.
  Result<std::optional<std::vector<MatchStatus>>> List() const;
  // Less those that OnMatchGone has told of. It waits for no shard.
  size_t CountMatches() const;
  const std::vector<ShardFigures>& TakeFigures();
  uint64_t refused() const { return refused_; }

  // Fails if a shard doesn't answer soon, or has left its frames unsealed.
  Result<Pulse> TakePulse() const;
  // Why it takes no match of any size, if it doesn't.
  std::optional<Error> Unavailable() const;

  void Drain() { draining_ = true; }
  bool draining() const { return draining_; }

 private:
  Capacity capacity_;
  const MatchStore& store_;
  std::vector<Member> members_;
  std::vector<ShardFigures> figures_;  // What each last reported.
  std::atomic<bool> advertised_;
  std::atomic<bool> draining_ = false;
  std::atomic<bool> full_ = false;
  std::atomic<uint64_t> refused_ = 0;
  std::atomic<uint64_t> gone_ = 0;
};

}  // namespace tickgate
