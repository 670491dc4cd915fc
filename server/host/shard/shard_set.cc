#include "server/host/shard/shard_set.h"

#include <algorithm>
#include <utility>

namespace tickgate {
namespace {

// Less those that have gone.
std::vector<MatchStatus> StatusesOf(std::span<const MatchId> matches,
                                    const Dispatcher& dispatcher) {
  std::vector<MatchStatus> statuses;
  for (const MatchId match : matches) {
    if (auto status = dispatcher.Status(match)) statuses.push_back(std::move(*status));
  }
  return statuses;
}

}  // namespace

std::string ShardSet::Member::Encode(ConnectToken token) const {
  token.server = advertised.ToString();
  return EncodeToken(token);
}

void ShardSet::Advertise(const std::vector<Endpoint>& addresses) {
  for (size_t index = 0; index < size(); ++index) members_[index].advertised = addresses.at(index);
  advertised_ = true;
}

Result<const ShardSet::Member*> ShardSet::Place(int64_t work) {
  if (auto error = Unavailable()) {
    ++refused_;
    return *error;
  }
  const Member* best = nullptr;
  double least = 0;
  for (const Member& member : members_) {
    const Result<Shard::Outlook> outlook = member.shard->Forecast(work);
    if (!outlook.ok()) {
      ++refused_;
      return outlook.error();
    }
    if (outlook->late && capacity_.heeds_load()) continue;
    if (best != nullptr && outlook->load >= least) continue;
    best = &member;
    least = outlook->load;
  }
  const bool at_limit = CountMatches() >= capacity_.max_matches;
  full_ = at_limit || (capacity_.heeds_load() && least > capacity_.max_load);
  if (!full_ && best != nullptr) return best;
  ++refused_;
  if (at_limit)
    return Error{"the server is full: it holds as many matches as --max-matches allows"};
  if (best == nullptr) return Error{"the server is full: its matches are running late"};
  return Error{"the server is full: this match would take it past --max-load"};
}

bool ShardSet::IsResuming(MatchId match) const {
  return std::ranges::any_of(
      members_, [match](const Member& member) { return member.shard->resumer().Has(match); });
}

Result<std::optional<ShardSet::Found>> ShardSet::Find(MatchId match) const {
  std::optional<Error> stuck;
  for (const Member& member : members_) {
    Result<std::optional<MatchReport>> report = member.shard->Report(match);
    if (!report.ok()) {
      stuck = report.error();
    } else if (*report) {
      return std::optional(Found{member, std::move(**report)});
    }
  }
  if (stuck) return *stuck;
  return std::optional<Found>();
}

Result<std::optional<std::vector<MatchStatus>>> ShardSet::List() const {
  // A shard gives a few at a time, and ticks in between.
  constexpr size_t kPerCall = 16;
  std::vector<MatchStatus> statuses;
  for (const Member& member : members_) {
    // In this order, one that is adopted meanwhile is seen twice, and never missed.
    const std::optional<std::vector<MatchStatus>> resuming = member.shard->resumer().List();
    if (!resuming) return resuming;
    const Result<std::vector<MatchId>> matches =
        member.shard->Ask([](Dispatcher& dispatcher, Instant) { return dispatcher.List(); });
    if (!matches.ok()) return matches.error();
    for (const MatchStatus& status : *resuming) {
      if (!std::ranges::binary_search(*matches, status.id)) statuses.push_back(status);
    }
    for (std::span<const MatchId> rest = *matches; !rest.empty();) {
      const std::span<const MatchId> few = rest.first(std::min(kPerCall, rest.size()));
      rest = rest.subspan(few.size());
      const Result<std::vector<MatchStatus>> found = member.shard->Ask(
          [ids = std::vector(few.begin(), few.end())](Dispatcher& dispatcher, Instant) {
            return StatusesOf(ids, dispatcher);
          });
      if (!found.ok()) return found.error();
      statuses.insert(statuses.end(), found->begin(), found->end());
    }
  }
  return std::optional(std::move(statuses));
}

size_t ShardSet::CountMatches() const {
  // Read first, so that it counts none that isn't among those taken.
  const uint64_t gone = gone_;
  uint64_t taken = 0;
  for (const Member& member : members_) taken += member.shard->matches_taken();
  return taken - gone;
}

const std::vector<ShardFigures>& ShardSet::TakeFigures() {
  figures_.resize(size());
  for (size_t index = 0; index < size(); ++index) {
    const Result<ShardFigures> figures = members_[index].shard->Figures();
    if (figures.ok()) figures_[index] = *figures;
    figures_[index].stuck = !figures.ok();
  }
  return figures_;
}

Result<Pulse> ShardSet::TakePulse() const {
  Pulse pulse;
  bool all_late = capacity_.heeds_load();
  for (const Member& member : members_) {
    const Result<Shard::Vitals> vitals = member.shard->TakeVitals();
    if (!vitals.ok()) return vitals.error();
    pulse.matches += vitals->matches;
    pulse.gone += vitals->gone;
    pulse.late = pulse.late || (vitals->late && capacity_.heeds_load());
    all_late = all_late && (vitals->late || vitals->behind);
  }
  pulse.closed = draining_ || full_ || all_late || store_.health().failing;
  return pulse;
}

std::optional<Error> ShardSet::Unavailable() const {
  if (draining_) return Error{"the server is draining"};
  if (!advertised_) return Error{"the server is waiting for its address from Agones"};
  if (store_.health().failing) return Error{"the server can't record matches: see its log"};
  return std::nullopt;
}

}  // namespace tickgate
