// All that happened in a recording, kept as it is simulated, so that the logs can be searched from
// end to end without simulating anything again.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/authoring/scenario/unit_names.h"
#include "sim/runtime/witness.h"

namespace tickgate::studio {

inline constexpr size_t kMaxEventLogEntries = 4'000'000;

enum class LogKind : uint8_t { kGate, kEvent, kInput };

// What many entries have in common. The names point into the pack.
struct Saying {
  EventKind kind = EventKind::kGate;
  Verdict verdict = Verdict::kExecute;
  Reason reason = Reason::kNone;
  Reason blocker = Reason::kNone;
  Diagnosis::Cause cause = Diagnosis::Cause::kNone;
  uint32_t subject = kNoIndex;
  std::array<uint32_t, 3> where{};
  bool release = false;
  std::string_view name;  // Empty for a trigger that no press set.
  std::string_view by;
  std::string_view skill;

  Place place() const { return {where[0], where[1], where[2]}; }
  auto operator<=>(const Saying&) const = default;
};

// What became of a trigger.
struct TriggerStory {
  enum class Fate : uint8_t { kWaiting, kTaken, kUnawaited, kSetAgain, kCleared };

  TriggerId trigger;
  Place place;  // Of the action that set it.
  Fate fate = Fate::kWaiting;
  TriggerEnd end = TriggerEnd::kBuffer;  // If it was cleared.
  int64_t ended = 0;                     // The frame.
  // The one that took it, or else the first of those that came nearest.
  std::optional<Attempt> attempt;
};

struct Entry {
  uint32_t frame = 0;
  uint32_t saying = 0;
  uint32_t unit = 0;  // A serial, like the next.
  uint32_t other = 0;
  uint32_t story = kNoIndex;
  uint32_t late = 0;  // An input's, in frames.
  Seat seat;          // The one that the unit, or its owner, obeys.
  Vec2 values;        // An event's amount, an input's aim, or a diagnosis's `has` and `needs`.
};

class EventLog {
 public:
  // Has `world` run the frame, and notes what happens. `names` hears of it too.
  void Record(Simulation& world, const Frame& frame, UnitNames& names,
              const std::function<uint32_t(size_t message)>& lateness);

  // In order of time.
  const std::deque<Entry>& entries(LogKind kind) const {
    return entries_[static_cast<size_t>(kind)];
  }
  const std::vector<Saying>& sayings() const { return sayings_; }
  const TriggerStory* StoryOf(const Entry& entry) const {
    return entry.story != kNoIndex ? &stories_[entry.story] : nullptr;
  }
  // The first frame that there was no room for.
  std::optional<int64_t> full_at() const { return full_at_; }

 private:
  class Listener;

  // What is still open about a unit.
  struct Followed {
    UnitTypeId type;
    Seat seat;
    std::map<TriggerId, uint32_t> triggers;      // That may yet be taken, with their stories.
    std::map<std::string_view, size_t> presses;  // That wait, with their verdicts' positions.
    std::map<MachineId, StateId> states;         // Under rules 1 only.
  };

  void Add(LogKind kind, const Saying& saying, Entry entry);

  std::array<std::deque<Entry>, 3> entries_;
  std::vector<Saying> sayings_;
  std::map<Saying, uint32_t> saying_numbers_;
  std::deque<TriggerStory> stories_;
  std::map<uint32_t, Followed> units_;  // By serial.
  std::optional<int64_t> full_at_;
};

}  // namespace tickgate::studio
