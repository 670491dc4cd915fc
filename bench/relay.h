// Bare relays to hold tickgate against. Each takes a 16-byte input from every player on every tick,
// and sends every player the match's inputs. None simulates, encrypts or records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "proto/instant.h"

namespace tickgate {

inline constexpr uint32_t kRelayMatches = 50;
inline constexpr uint32_t kRelaySeats = 10;
inline constexpr uint32_t kRelayHz = 30;
inline constexpr uint32_t kRelayPlayers = kRelayMatches * kRelaySeats;
inline constexpr int kRelayBufferBytes = 4 << 20;

struct RelayInput {
  uint32_t player = 0;
  uint32_t stick[3] = {};
};

struct RelayFrame {
  uint64_t number = 0;
  RelayInput inputs[kRelaySeats];
};

// The server's half runs in this process, and the players' in a fork of it.
class Relay {
 public:
  virtual ~Relay() = default;

  // Once a millisecond: reads what has arrived, and sends the frames of the matches that are due.
  virtual void Serve(std::span<const uint32_t> due) = 0;

  virtual void ConnectPlayers() = 0;
  // Sends one input without blocking, and returns how many frames the player had been sent.
  virtual int Play(uint32_t player) = 0;

  uint64_t inputs() const { return inputs_; }

 protected:
  // Whose input it is, or kRelayPlayers if it isn't one.
  uint32_t Take(const void* bytes, size_t size) {
    RelayInput input;
    if (size != sizeof input) return kRelayPlayers;
    std::memcpy(&input, bytes, sizeof input);
    if (input.player >= kRelayPlayers) return kRelayPlayers;
    frames_[input.player / kRelaySeats].inputs[input.player % kRelaySeats] = input;
    ++inputs_;
    return input.player;
  }

  RelayFrame& Seal(uint32_t match) {
    ++frames_[match].number;
    return frames_[match];
  }

 private:
  std::vector<RelayFrame> frames_{kRelayMatches};
  uint64_t inputs_ = 0;
};

struct RelayFigures {
  double cpu_us_per_player_tick = 0;
  double delivered = 0;  // The lesser of the shares of inputs and of frames that arrived.
};

// These throw if the system refuses them a socket or a process.
RelayFigures MeasureRelay(Relay& relay, Duration length);
// recvmmsg and sendmmsg and nothing else: the least that a lockstep server can cost.
RelayFigures MeasureUdpFloor(Duration length);
// ENet's unreliable packets, each frame shared by its match's players.
RelayFigures MeasureEnetRelay(Duration length);

}  // namespace tickgate
