#include "tools/studio/recording/event_log.h"

#include <algorithm>
#include <bit>

namespace tickgate::studio {
namespace {

// How far an attempt was from taking its transition.
int DistanceOf(const Attempt& attempt) {
  return attempt.transition != nullptr ? std::popcount(attempt.unmet) : INT32_MAX;
}

bool IsWithdrawal(Reason reason) {
  return reason == Reason::kExpired || reason == Reason::kReplaced || reason == Reason::kReleased;
}

}  // namespace

// Hears one frame.
class EventLog::Listener final : public EventSink, public Witness {
 public:
  Listener(EventLog& event_log, Simulation& world, UnitNames& names)
      : book_(event_log),
        world_(world),
        pack_(world.pack()),
        names_(names),
        frame_(static_cast<uint32_t>(world.next_frame().value)),
        witnessed_(SetWitness(world, event_log.full_at_ ? nullptr : this)) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() override { SetWitness(world_, nullptr); }

  void OnEvent(const Event& event) override {
    names_.Hear(event);
    // The editors show clips as playheads.
    if (book_.full_at_ || event.kind == EventKind::kEnter || event.kind == EventKind::kExit) return;
    const Saying saying{.kind = event.kind,
                        .verdict = event.verdict,
                        .reason = event.reason,
                        .blocker = event.blocker,
                        .where = {event.place.file, event.place.line, event.place.column},
                        .name = event.name,
                        .by = event.by,
                        .skill = event.skill};
    const Entry entry{.frame = frame_,
                      .unit = event.unit.serial,
                      .other = event.other.serial,
                      .seat = SeatOf(event),
                      .values = {event.amount, {}}};
    if (event.kind == EventKind::kGate) return AddVerdict(saying, entry);
    book_.Add(LogKind::kEvent, saying, entry);
    if (event.kind == EventKind::kSpawn) {
      Followed& unit = book_.units_[entry.unit];
      unit.type = pack_.Find<UnitType>(event.name);
      unit.seat = entry.seat;
    }
    if (event.kind == EventKind::kState && !witnessed_) InferTransition(event);
    if (event.kind == EventKind::kDespawn) gone_.push_back(entry.unit);
  }

  void OnBlocked(const Diagnosis& diagnosis) override { diagnosis_ = diagnosis; }

  void OnTriggerSet(UnitHandle unit, TriggerId trigger, Place place, bool by_press) override {
    BeginStory(unit.serial, trigger, place, by_press);
  }

  void OnTriggerTried(UnitHandle unit, TriggerId trigger, const Attempt& attempt) override {
    TriggerStory* story = PendingStory(unit.serial, trigger);
    if (story == nullptr) return;
    if (attempt.transition != nullptr && attempt.transition == attempt.taken) {
      story->attempt = attempt;
      Conclude(*story, TriggerStory::Fate::kTaken);
      book_.units_[unit.serial].triggers.erase(trigger);
    } else if (!story->attempt || DistanceOf(attempt) < DistanceOf(*story->attempt)) {
      story->attempt = attempt;
    }
  }

  // It stays pending, since another of the unit's machines may still take it.
  void OnTriggerCleared(UnitHandle unit, TriggerId trigger, TriggerEnd end) override {
    if (TriggerStory* story = PendingStory(unit.serial, trigger)) {
      story->end = end;
      Conclude(*story, TriggerStory::Fate::kCleared);
    }
  }

  // A unit's last hooks may run after its `despawn` event.
  void ForgetTheGone() {
    for (const uint32_t unit : gone_) book_.units_.erase(unit);
  }

 private:
  // Rules 1 don't say, but there a seat keeps its first hero.
  Seat SeatOf(const Event& event) const {
    if (witnessed_) return event.who.seat;
    return event.unit && event.unit.serial <= seats_ ? Seat{event.unit.serial - 1} : Seat{};
  }

  void AddVerdict(Saying saying, Entry entry) {
    const Diagnosis diagnosis = std::exchange(diagnosis_, {});
    saying.cause = diagnosis.cause;
    saying.subject = diagnosis.subject;
    entry.values = {diagnosis.has, diagnosis.needs};
    const std::deque<Entry>& verdicts = book_.entries(LogKind::kGate);
    std::map<std::string_view, size_t>& waiting = book_.units_[entry.unit].presses;
    if (const auto found = waiting.find(saying.name); found != waiting.end()) {
      // Under rules 1, or if its block has only just ended, the event doesn't say what that was.
      const Entry& deferral = verdicts[found->second];
      Saying before = book_.sayings_[deferral.saying];
      if (IsWithdrawal(saying.reason) && saying.blocker == Reason::kNone &&
          (saying.by == before.by || saying.by == saying.name)) {
        before.verdict = saying.verdict;
        before.blocker = std::exchange(before.reason, saying.reason);
        saying = before;
        entry.values = deferral.values;
      }
      waiting.erase(found);
    }
    if (saying.verdict == Verdict::kDefer) waiting[saying.name] = verdicts.size();
    book_.Add(LogKind::kGate, saying, entry);
    if (saying.verdict == Verdict::kExecute && !witnessed_) InferTriggers(entry.unit, saying.name);
  }

  void BeginStory(uint32_t serial, TriggerId trigger, Place place, bool by_press) {
    Followed& unit = book_.units_[serial];
    TriggerStory* older = PendingStory(serial, trigger);
    if (older != nullptr && older->fate == TriggerStory::Fate::kWaiting) {
      Conclude(*older, TriggerStory::Fate::kSetAgain);
    }
    const auto number = static_cast<uint32_t>(book_.stories_.size());
    book_.stories_.push_back({trigger, place});
    const auto awaits = [&](MachineId machine) { return Awaits(pack_, pack_[machine], trigger); };
    if (unit.type && std::ranges::none_of(pack_[unit.type].machines, awaits)) {
      Conclude(book_.stories_.back(), TriggerStory::Fate::kUnawaited);
    } else {
      unit.triggers[trigger] = number;
    }
    std::deque<Entry>& verdicts = book_.entries_[static_cast<size_t>(LogKind::kGate)];
    if (by_press && !verdicts.empty()) {
      Entry& press = verdicts.back();
      if (press.unit == serial && press.frame == frame_ && press.story == kNoIndex &&
          book_.sayings_[press.saying].verdict == Verdict::kExecute) {
        press.story = number;
        return;
      }
    }
    book_.Add(LogKind::kGate, {},
              {.frame = frame_, .unit = serial, .story = number, .seat = unit.seat});
  }

  TriggerStory* PendingStory(uint32_t serial, TriggerId trigger) {
    const std::map<TriggerId, uint32_t>& pending = book_.units_[serial].triggers;
    const auto found = pending.find(trigger);
    return found != pending.end() ? &book_.stories_[found->second] : nullptr;
  }

  void Conclude(TriggerStory& story, TriggerStory::Fate fate) const {
    story.fate = fate;
    story.ended = frame_;
  }

  // Rules 1 have no witness. The triggers that a press is sure to set are read from the pack.
  void InferTriggers(uint32_t unit, std::string_view name) {
    const MessageId message = pack_.Find<MessageDef>(name);
    if (!message) return;
    for (const ActionId id : pack_[message].actions) {
      const Action& action = pack_[id];
      if (pack_[action.verb].name != "trigger" || action.condition || action.on) continue;
      BeginStory(unit, {action.arguments[0].index}, action.place, true);
    }
  }

  // There, a trigger counts as taken when a state is entered that it leads to.
  void InferTransition(const Event& event) {
    const MachineId id = pack_.Find<MachineDef>(event.by);
    if (!id) return;
    const MachineDef& machine = pack_[id];
    const auto to = std::ranges::find_if(
        machine.states, [&](StateId state) { return pack_[state].name == event.name; });
    if (to == machine.states.end()) return;
    Followed& unit = book_.units_[event.unit.serial];
    const StateId from = std::exchange(unit.states[id], *to);
    if (!from) return;
    for (const auto* list : {&machine.any, &pack_[from].transitions}) {
      for (const Transition& one : *list) {
        const auto is_set = [&](TriggerId trigger) {
          const TriggerStory* story = PendingStory(event.unit.serial, trigger);
          return story != nullptr && story->fate == TriggerStory::Fate::kWaiting;
        };
        if (one.to != *to || !std::ranges::all_of(one.triggers, is_set)) continue;
        for (const TriggerId trigger : one.triggers) {
          OnTriggerTried(event.unit, trigger, {id, from, &one, &one});
        }
      }
    }
    if (machine.trigger_life == TriggerLife::kUntilUsed) return;
    for (const auto& [trigger, story] : unit.triggers) {
      if (!Awaits(pack_, machine, trigger)) continue;
      OnTriggerCleared(event.unit, trigger, TriggerEnd::kStateChanged);
    }
  }

  EventLog& book_;
  Simulation& world_;
  const Pack& pack_;
  UnitNames& names_;
  uint32_t frame_;
  bool witnessed_;
  uint32_t seats_ = world_.setup().seats;
  Diagnosis diagnosis_;  // For the gate event that comes next.
  std::vector<uint32_t> gone_;
};

void EventLog::Add(LogKind kind, const Saying& saying, Entry entry) {
  const auto [known, is_new] =
      saying_numbers_.try_emplace(saying, static_cast<uint32_t>(sayings_.size()));
  if (is_new) sayings_.push_back(saying);
  entry.saying = known->second;
  entries_[static_cast<size_t>(kind)].push_back(entry);
}

void EventLog::Record(Simulation& world, const Frame& frame, UnitNames& names,
                      const std::function<uint32_t(size_t message)>& lateness) {
  size_t size = 0;
  for (const std::deque<Entry>& entries : entries_) size += entries.size();
  if (!full_at_ && size >= kMaxEventLogEntries) full_at_ = frame.number.value;
  for (size_t i = 0; i < frame.messages.size() && !full_at_; ++i) {
    const Message& message = frame.messages[i];
    if (message.seat.index >= world.setup().seats || !world.pack().Has(message.name)) continue;
    Add(LogKind::kInput, {.release = message.release, .name = world.pack()[message.name].name},
        {.frame = static_cast<uint32_t>(frame.number.value),
         .unit = world.HeroOf(message.seat).serial,
         .late = lateness(i),
         .seat = message.seat,
         .values = message.aim});
  }
  Listener listener(*this, world, names);
  world.Step(frame, &listener);
  listener.ForgetTheGone();
}

}  // namespace tickgate::studio
