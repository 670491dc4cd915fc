// What matches tell their host: reports as things happen, and figures on request.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "proto/instant.h"
#include "proto/protocol.h"
#include "server/match/desyncs.h"
#include "server/match/limits_hit.h"
#include "sim/simulation.h"

namespace tickgate {

// Why a packet was ignored.
enum class Drop : uint8_t {
  kMalformed,
  kUnknown,   // No such match, ticket or connection.
  kForged,    // It failed authentication.
  kReplayed,  // A repeat, or too old to tell.
  kRefused,   // A handshake with an expired or withdrawn token, or of another version.
  kTooFast,
};
inline constexpr size_t kDropKinds = 6;

std::string_view NameOf(Drop drop);

// Totals for one dispatcher. They only grow.
struct Counters {
  uint64_t packets_received = 0;
  uint64_t bytes_received = 0;
  uint64_t packets_sent = 0;
  uint64_t bytes_sent = 0;
  std::array<uint64_t, kDropKinds> drops{};  // By Drop.
  uint64_t frames = 0;
  uint64_t player_ticks = 0;  // Seats present, summed over frames.
  uint64_t inputs_applied = 0;
  uint64_t inputs_late = 0;  // Of those applied.
  uint64_t inputs_refused = 0;
  uint64_t joins = 0;
  uint64_t rejoins = 0;     // Connections made with a token that had been used before.
  uint64_t migrations = 0;  // Connections that moved to a new address.
  uint64_t snapshots_sent = 0;
  uint64_t packs_sent = 0;
  uint64_t checksums_judged = 0;
  uint64_t desyncs = 0;
  uint64_t journal_errors = 0;
  uint64_t chats_relayed = 0;
  uint64_t chats_refused = 0;
};

struct SeatStatus {
  bool connected = false;
  Duration round_trip{};  // As the client reports it.
  double loss = 0;        // The share of its recent packets that never came.
  uint64_t inputs_applied = 0;
  uint64_t inputs_late = 0;
  uint64_t inputs_refused = 0;
  uint64_t desyncs = 0;
  UnitTypeId hero;           // None if it is gone.
  std::vector<Fixed> stats;  // As the pack's `match.stats`.
};

// Gives each seat the type of its present hero, and its statistics.
inline void NoteHeroes(const Simulation& world, std::vector<SeatStatus>& seats) {
  for (size_t seat = 0; seat < seats.size(); ++seat) {
    if (const auto hero = world.FindUnit(world.HeroOf(Seat::At(seat))))
      seats[seat].hero = hero->type;
    for (const AttributeView& stat : world.Stats(Seat::At(seat))) {
      seats[seat].stats.push_back(stat.value);
    }
  }
}

struct MatchStatus {
  MatchId id;
  Phase phase = Phase::kWaiting;
  std::optional<EndReason> end_reason;
  int32_t hz = 0;
  FrameNumber next_frame;  // Also how many frames have been sealed.
  int64_t frames = 0;      // The most that it will run.
  uint64_t checksum = 0;
  Outcome outcome;
  bool recoverable = true;  // False while its journal lacks something.
  std::vector<SeatStatus> seats;
  uint32_t spectators = 0;
  uint64_t pack = 0;  // Its fingerprint.
  LimitsHit limits_hit;
  std::vector<DesyncNote> desyncs;
};

struct DesyncReport : DesyncNote {
  MatchId match;
  // Snapshots for Simulation::Restore. The server's is empty if the frame is too long ago, and the
  // client's if it sent none.
  std::vector<uint8_t> server_state;
  std::vector<uint8_t> client_state;
  bool kept = false;  // Whether it is among the match's notes.
};

// Called from within the dispatcher, so it must not call the dispatcher back.
class MatchObserver {
 public:
  virtual ~MatchObserver() = default;

  // Around each step and its checksum, for the host to time. `lateness` is from the frame's
  // deadline to the `now` that sealed it.
  virtual void OnStepBegin(MatchId /*match*/, Duration /*lateness*/) {}
  virtual void OnStepEnd(MatchId /*match*/) {}
  // In place of those, for a match whose steps would make the others late. The host runs `step` on
  // another thread, and then calls Dispatcher::FinishStep.
  virtual bool StepsAside(MatchId /*match*/) { return false; }
  virtual void OnStepAside(MatchId /*match*/, Duration /*lateness*/,
                           const std::function<void()>& /*step*/) {}
  // Whether its steps are so short that a heartbeat's worth at once would keep nobody waiting.
  virtual bool StepsLightly(MatchId /*match*/) { return true; }
  // Asked once a match, for who should hear its simulation's events, such as gate verdicts.
  virtual EventSink* EventsOf(MatchId /*match*/) { return nullptr; }

  // For each player who is there, once in each second of play.
  virtual void OnLinkSampled(Duration /*round_trip*/, double /*loss*/) {}

  // `seat` is none for a spectator.
  virtual void OnConnected(MatchId /*match*/, Seat /*seat*/) {}
  virtual void OnDisconnected(MatchId /*match*/, Seat /*seat*/, CloseReason /*reason*/) {}
  virtual void OnDesync(const DesyncReport& /*report*/) {}

  virtual void OnStarted(MatchId /*match*/) {}
  // Just after Journal::Finish. The match stays a little longer, until its clients have seen the
  // end, and is then removed.
  virtual void OnEnded(const MatchStatus& /*status*/) {}
  virtual void OnRemoved(MatchId /*match*/) {}
};

}  // namespace tickgate
