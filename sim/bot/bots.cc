#include "sim/bot/bots.h"

#include <algorithm>
#include <utility>

#include "sim/bot/archive.h"
#include "sim/bot/turn.h"
#include "sim/core/clock.h"
#include "sim/runtime/kernel.h"

namespace tickgate {

Bots::Bots(const Setup& setup, std::span<const BotSeat> seats)
    : next_turn_(seats.empty() ? kForever : Flicks{}) {
  brains_.reserve(seats.size());
  for (const BotSeat& bot : seats) brains_.emplace_back(bot.seat, setup.seed, false, bot.general);
}

void Bots::Seal(Simulation& simulation, Frame& frame, EventSink* events) {
  if (stage_ != Stage::kPlaying) Arrive(frame, simulation.setup().hz);
  PlayTurns(simulation, frame, frame, events);
  simulation.Seal(frame, events);
}

void Bots::Follow(Simulation& simulation, const Frame& frame, EventSink* events) {
  stage_ = Stage::kFollowing;
  next_turn_ = std::max(next_turn_, simulation.time());
  // What they send is in the frame already.
  Frame unsent{.number = frame.number};
  PlayTurns(simulation, frame, unsent, events);
  simulation.Step(frame, events);
}

std::vector<int64_t> Bots::Save(const Pack& pack) {
  bot::Archive archive;
  Keep(pack, archive);
  return archive.saved();
}

bool Bots::Restore(const Simulation& simulation, std::span<const int64_t> saved) {
  stage_ = Stage::kFollowing;
  bot::Archive archive(saved);
  Keep(simulation.pack(), archive);
  return archive.finished() && next_turn_ >= simulation.time() &&
         (outbox_.empty() || stamp_ > simulation.time());
}

void Bots::Keep(const Pack& pack, bot::Archive& archive) {
  constexpr int64_t kLayout = 1;
  int64_t layout = kLayout;
  archive.Keep(layout, next_turn_, stamp_);
  archive.Require(layout == kLayout);
  archive.KeepLength(outbox_);
  for (Message& message : outbox_) archive.Keep(message);
  for (Brain& brain : brains_) brain.Keep(pack, archive);
}

// In a match that is under way, one that begins afresh goes first, which lets go of whatever its
// seat held.
void Bots::Arrive(Frame& frame, int32_t hz) {
  const bool followed = std::exchange(stage_, Stage::kPlaying) == Stage::kFollowing;
  const bool under_way = frame.number.value > 0;
  const Flicks stamp =
      under_way ? NextMultiple(LastFlickOf(frame.number - 1, hz), bot::kMillisecond) : Flicks{};
  for (Brain& brain : brains_) {
    if (followed && !brain.WakeGeneralBot()) continue;
    next_turn_ = stamp;
    std::erase_if(outbox_, [&](const Message& message) { return message.seat == brain.seat(); });
    if (under_way) frame.presence.push_back({brain.seat(), false, EarlyOf(stamp, hz)});
    frame.presence.push_back({brain.seat(), true, EarlyOf(stamp, hz)});
  }
}

void Bots::PlayTurns(Simulation& simulation, const Frame& frame, Frame& sent, EventSink* events) {
  const Setup& setup = simulation.setup();
  Post(setup, sent);
  const Flicks end = std::min(LastFlickOf(frame.number, setup.hz), setup.length);
  while (next_turn_ <= end) {
    KernelOf(simulation).RunPart(frame, next_turn_, events);
    if (simulation.decided()) break;
    TakeTurns(simulation, next_turn_);
    Post(setup, sent);
  }
}

void Bots::TakeTurns(const Simulation& simulation, Flicks now) {
  stamp_ = NextMultiple(now, bot::kMillisecond);
  next_turn_ = kForever;
  for (Brain& brain : brains_) {
    if (stage_ == Stage::kFollowing) {
      brain.Follow(simulation, now, outbox_);
    } else {
      brain.Think(simulation, now, outbox_);
    }
    next_turn_ = std::min(next_turn_, brain.next_turn());
  }
}

void Bots::Post(const Setup& setup, Frame& frame) {
  if (outbox_.empty() || stamp_ > LastFlickOf(frame.number, setup.hz)) return;
  for (Message& message : outbox_) {
    if (stamp_ > setup.length || frame.messages.size() >= kMaxMessagesPerFrame) break;
    message.early = EarlyOf(stamp_, setup.hz);
    frame.messages.push_back(message);
  }
  outbox_.clear();
}

}  // namespace tickgate
