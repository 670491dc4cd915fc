#include "tools/studio/play/play.h"

#include <algorithm>

#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include "sim/bot/turn.h"
#include "sim/core/clock.h"
#include "sim/pack/pack.h"

namespace tickgate::studio {
namespace {

// As many as the pack's `meta` has `players`, or else one for each team.
uint32_t UsualSeats(const Pack& pack) {
  uint32_t players = 0;
  if (absl::SimpleAtoi(std::string(FindMeta(pack, "match", "", "players").value_or("")),
                       &players)) {
    return std::clamp(players, 1U, kMaxPlaySeats);
  }
  const auto open = std::ranges::count_if(pack.match.teams,
                                          [](const Team& team) { return !team.heroes.empty(); });
  return std::clamp(static_cast<uint32_t>(open), 2U, kMaxPlaySeats);
}

std::vector<BotSeat> BotSeatsOf(const Setup& setup, bool watching) {
  std::vector<BotSeat> seats;
  for (Seat seat{watching ? 0U : 1U}; seat.index < setup.seats; ++seat.index) {
    seats.push_back({seat});
  }
  return seats;
}

}  // namespace

Result<Play> Play::Begin(const std::shared_ptr<const Pack>& pack, const Lineup& lineup) {
  std::vector<SeatChoice> seats(lineup.seats != 0 ? lineup.seats : UsualSeats(*pack));
  seats[0].hero = lineup.hero;
  if (lineup.team != 0 && !pack->match.teams.empty()) seats[0].team = lineup.team;
  const Result<Setup> setup = MakeSetup(*pack, seats, lineup.hz, lineup.seed);
  if (!setup.ok()) return setup.error();
  return Play(pack, *setup, lineup.watching);
}

Play::Play(std::shared_ptr<const Pack> pack, const Setup& setup, bool watching)
    : pack_(std::move(pack)),
      world_(pack_, setup, Side::kServer),
      bots_(setup, BotSeatsOf(setup, watching)) {
  for (uint32_t seat = 0; seat < setup.seats; ++seat) {
    seat_names_.push_back(fmt::format("{} {}", (*pack_)[setup.units[seat].type].name, seat));
  }
  if (!watching) seat_names_[kDesignersSeat.index] = "you";
}

Recording Play::BlankRecording() const { return {pack_, world_.setup(), UnitNames(seat_names_)}; }

// Stamps are whole milliseconds, as a client's and a bot's are, so a scenario can spell them.
void Play::Send(Message message, int64_t milliseconds) {
  if (waiting_.size() >= kMaxPlayInputs) return;
  Flicks at{milliseconds * bot::kMillisecond.count};
  if (world_.next_frame().value > 0) {
    at = std::max(at, NextMultiple(world_.time(), bot::kMillisecond));
  }
  if (!waiting_.empty()) at = std::max(at, waiting_.back().at);
  message.seat = kDesignersSeat;
  waiting_.push_back({at, message});
}

void Play::Run(int64_t frames, Recording& recording, Deadline deadline) {
  const int32_t hz = world_.setup().hz;
  heard_.dropped.clear();
  for (; frames > 0 && !over(); --frames) {
    Frame frame{.number = world_.next_frame()};
    for (; !waiting_.empty() && FrameAt(waiting_[0].at, hz) <= frame.number; waiting_.pop_front()) {
      if (frame.messages.size() == kMaxMessagesPerFrame) continue;
      frame.messages.push_back(waiting_[0].message);
      frame.messages.back().early = EarlyOf(waiting_[0].at, hz);
    }
    bots_.Seal(world_, frame, &heard_);
    for (const Message& message : frame.messages) {
      sent_.push_back({StampOf(frame.number, message.early, hz), message});
    }
    recording.Add(frame);
    full_ = recording.added() >= kMaxScenarioFrames || sent_.size() >= kMaxPlayInputs;
    if (full_) {
      recording.Cut(fmt::format("a play stops at {} frames or {} inputs", kMaxScenarioFrames,
                                kMaxPlayInputs));
    }
    if (std::chrono::steady_clock::now() > deadline) break;
  }
}

void Play::Listener::OnEvent(const Event& event) {
  if (event.kind == EventKind::kDamage) {
    ++hurts;
    damage = damage + event.amount;
  }
  if (event.kind == EventKind::kDespawn) ++despawns;
  if (event.kind == EventKind::kGate && event.verdict == Verdict::kDrop) dropped.push_back(event);
}

}  // namespace tickgate::studio
