#include "client_stub/session/uplink.h"

#include <algorithm>

namespace tickgate {
namespace {

using std::chrono::milliseconds;

// An acknowledgement leaves with the first frame after the shorter, which spares a wake-up.
constexpr Duration kShortestQuiet = milliseconds(90);
constexpr Duration kLongestQuiet = milliseconds(125);
// It leaves at once if the server is repeating more than this in each packet.
constexpr size_t kMostRepeatedBytes = 256;

constexpr Duration kRepeatInterval = milliseconds(8);
constexpr double kNegligibleLoss = 0.01;
constexpr double kAcceptedMisses = 0.001;
constexpr int kMostRepeats = 4;

}  // namespace

Uplink::Uplink(const Key& secret, const LinkTerms& terms, ServerClock& clock, Instant now)
    : clock_(clock),
      link_(SecureLink::End::kClient, secret, terms),
      resend_interval_(kShortestQuiet),
      last_heard_(now),
      last_sent_(now) {
  clock_.Restart(now);
}

// An acknowledgement rides on the next frame, so on a clean, short path nothing is sent twice.
void Uplink::SetTickRate(int32_t hz) {
  resend_interval_ = std::clamp(DurationOf(3, hz) / 2, kBurstInterval, kLongestQuiet);
}

int Uplink::repeats() const {
  // The way down is counted too: it has more packets, so it shows a bad path sooner.
  const double loss = std::max(loss_, link_.loss());
  if (loss < kNegligibleLoss) return 0;
  int repeats = 0;
  double missed = loss;
  for (; missed > kAcceptedMisses && repeats < kMostRepeats; ++repeats) missed *= loss;
  return repeats;
}

Duration Uplink::repeat_time() const { return repeats() * kRepeatInterval; }

std::optional<ServerPacket> Uplink::Open(Bytes packet, Instant now) {
  const SecureLink::Opened opened = link_.Open(packet, opened_);
  if (opened.fault != SecureLink::Fault::kNone) return std::nullopt;
  std::optional<ServerPacket> read = ReadServerPacket(opened.payload);
  if (!read || read->close) return read;
  if (read->path_challenge != 0) {
    path_proof_ = read->path_challenge;
    return read;
  }
  last_heard_ = now;
  loss_ = read->loss / 256.0;
  clock_.NoteReceived(*read, now);
  inputs_.Acknowledge(read->inputs_received);
  divergences_.Acknowledge(read->control_received);
  const uint64_t before = notices_.received();
  notices_.Accept(read->control);
  urgent_ = urgent_ || notices_.received() != before;
  return read;
}

void Uplink::TakeFrames(const Piece& piece) {
  frames_.Accept(piece);
  urgent_ = urgent_ || piece.bytes.size() > kMostRepeatedBytes;
}

Instant Uplink::deadline() const {
  if (urgent_ || path_proof_ != 0 || inputs_.HasBacklog()) return last_sent_;
  Duration wait = kLongestQuiet;
  if (inputs_.unacknowledged() > 0) wait = repeats_left_ > 0 ? kRepeatInterval : resend_interval_;
  if (divergences_.unacknowledged() > 0) {
    wait = std::min(wait, divergences_.HasBacklog() ? kBurstInterval : resend_interval_);
  }
  return last_sent_ + wait;
}

bool Uplink::Due(int sent, Instant now) {
  if (sent > 0) return inputs_.HasBacklog() || (sent < kBurstPackets && divergences_.HasBacklog());
  inputs_.CheckTimeout(now, clock_.round_trip());
  divergences_.CheckTimeout(now, clock_.round_trip());
  return now >= deadline() || now - last_sent_ >= kShortestQuiet;
}

Bytes Uplink::Seal(ClientPacket packet, Instant now) {
  repeats_left_ = inputs_.sent() < inputs_.end() ? repeats() : std::max(0, repeats_left_ - 1);
  packet.frames_received = static_cast<uint32_t>(frames_.received());
  packet.control_received = static_cast<uint32_t>(notices_.received());
  packet.round_trip_ms = static_cast<uint16_t>(
      std::min<int64_t>(std::chrono::ceil<milliseconds>(clock_.round_trip()).count(), UINT16_MAX));
  packet.inputs = inputs_.Take(kPacketRoom);
  packet.control = divergences_.Take(kPacketRoom - packet.inputs.bytes.size());
  packet.path_proof = std::exchange(path_proof_, 0);
  urgent_ = false;
  last_sent_ = now;
  clock_.NoteSent(link_.next_sequence(), now);
  return link_.Seal(writer_.Write(packet), sealed_);
}

}  // namespace tickgate
