// The server's shards as one: where a new match goes, and where an old one is. It belongs to the
// admin API's thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/host/shard.h"

namespace tickgate {

struct Capacity {
  size_t most_matches = 10'000;  // Over all shards.
  double most_load = 0.8;        // The share of its core that a shard may be forecast to use.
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

  explicit ShardSet(Capacity capacity) : capacity_(capacity) {}

  void Add(Member member) { members_.push_back(std::move(member)); }
  const std::vector<Member>& members() const { return members_; }

  // The least busy shard, or why none may take that much more work.
  Result<const Member*> Place(int64_t work);
  std::optional<Found> Find(MatchId match) const;
  std::vector<MatchStatus> List() const;
  size_t CountMatches() const;
  std::string Metrics() const;

  void Drain() { draining_ = true; }
  bool draining() const { return draining_; }

 private:
  Capacity capacity_;
  std::vector<Member> members_;
  bool draining_ = false;
  uint64_t refused_ = 0;
};

}  // namespace tickgate
