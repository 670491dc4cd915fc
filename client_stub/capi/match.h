// What is behind a tg_match, whether its frames come from a server, a replay or the player alone.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client_stub/capi/boundary.h"
#include "client_stub/capi/events.h"
#include "client_stub/capi/seat_input.h"
#include "client_stub/session/rewind.h"
#include "client_stub/session/viewpoint.h"
#include "proto/bytes.h"
#include "sim/simulation.h"

// A method that returns a negative status has noted its message. Those that only some kinds of
// match have fail as unsupported in the rest.
struct tg_match {  // NOLINT(readability-identifier-naming)
  explicit tg_match(const tg_options& options) : events(names, options.ignored_events) {}
  tg_match(const tg_match&) = delete;
  tg_match& operator=(const tg_match&) = delete;
  virtual ~tg_match() = default;

  enum class Clock : uint8_t { kCallers, kSystems };
  virtual tg_status CheckClock(Clock /*clock*/) const { return TG_OK; }
  virtual tg_status Poll(tickgate::Instant now) = 0;
  // When to poll, or sooner if the socket is readable.
  virtual tickgate::Instant deadline() const = 0;
  virtual int descriptor() const { return -1; }
  virtual void Leave() = 0;

  // Null while there is no world.
  virtual const tickgate::Simulation* confirmed() const = 0;
  virtual const tickgate::Simulation* predicted() const { return confirmed(); }
  virtual void Interpolate(std::vector<tickgate::UnitView>& views) const = 0;
  // How far those lie behind the predicted world.
  virtual tickgate::Flicks PictureLag() const = 0;
  // There is a world, and it has that seat.
  virtual bool IsConnected(tickgate::Seat seat) = 0;
  virtual tickgate::Viewpoint viewpoint() const = 0;
  virtual tg_status WatchTeam(int32_t team) = 0;
  // Fills in `length`, `state`, `seat`, `server` and `end_reason`. The frames are there already.
  virtual void Describe(tg_info& info) = 0;
  virtual tg_stats stats() const { return {}; }
  // Null without a seat.
  virtual tickgate::capi::SeatInput* input() { return nullptr; }

  virtual tg_status SetSpeed(double speed);
  virtual tg_status Step(int32_t frames);
  virtual tg_status Seek(tickgate::FrameNumber frame);
  virtual tg_status SelectSeat(int32_t seat);
  // There is a world and a seat, and the chat is valid.
  virtual tg_status Say(const tickgate::Chat& chat);
  virtual tg_status Receive(tickgate::Bytes packet, tickgate::Instant now);
  virtual int32_t NextPacket(uint8_t* buffer);
  virtual std::optional<tickgate::Rewind> OpenRewind(tickgate::Duration /*span*/) const {
    return std::nullopt;
  }
  // Leaves it in `replay`.
  virtual tg_status SaveReplay();

  // The caller's clock may start anywhere and go back; the result does neither.
  std::optional<tickgate::Instant> ToInstant(double now);
  // Fails while there is no world.
  tg_status CheckWorld() const;
  // For a message to the server. There is a world.
  tickgate::UnitHandle HandleOf(tg_unit_id id) const;

  void Hear(const tickgate::Chat& chat);

  tickgate::capi::NameTable names;
  tickgate::capi::EventQueue events;
  tickgate::Instant polled_at;
  std::vector<tickgate::UnitView> units;  // Scratch.
  std::vector<tickgate::WallView> walls;  // Scratch.
  std::vector<uint8_t> fog;               // Scratch.
  std::vector<uint8_t> compiled_pack;     // Made when first asked for.
  std::vector<uint8_t> replay;
  tickgate::Queue<tickgate::Chat> chats;
  std::string chat_text;  // Of the last that was taken.

 private:
  std::optional<double> first_time_;
  tickgate::Instant latest_time_;
};

namespace tickgate::capi {

// `open(options, made)` makes the match or fails.
template <typename Opener>
tg_status OpenMatch(const tg_options* given, size_t size, tg_match** match, const Opener& open) {
  return Guard([&]() -> tg_status {
    if (match == nullptr) return FailAsNull("match");
    *match = nullptr;
    tg_options options;
    if (const tg_status status = ReadOptions(given, size, options)) return status;
    std::unique_ptr<tg_match> made;
    const tg_status status = open(options, made);
    *match = made.release();
    return status;
  });
}

// Leaves `pack` null if the options have none.
tg_status ReadPack(const tg_options& options, std::shared_ptr<const Pack>& pack);

}  // namespace tickgate::capi
