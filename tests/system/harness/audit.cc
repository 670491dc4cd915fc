#include <algorithm>
#include <string>
#include <utility>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "tests/system/harness/system.h"

namespace tickgate::testing {
namespace {

using std::to_string;

struct Sealed {
  FrameNumber frame;
  Message message;
};

bool SameInput(Message sent, const Message& sealed) {
  sent.seat = sealed.seat;
  sent.early = sealed.early;
  return Quantise(sent) == sealed;
}

// A seat's player comes before its messages, and those are in the order sent.
std::string AuditStamps(const Frame& frame, const Setup& setup) {
  std::vector<Flicks> last(setup.seats);
  const auto in_turn = [&](const auto& item) {
    if (item.seat == kAdminSeat) return true;
    const Flicks stamp = StampOf(frame.number, item.early, setup.hz);
    return stamp.count % kStampGrid.count == 0 && item.early == EarlyOf(stamp, setup.hz) &&
           std::exchange(last.at(item.seat.index), stamp) <= stamp;
  };
  if (!std::ranges::all_of(frame.presence, in_turn) ||
      !std::ranges::all_of(frame.messages, in_turn)) {
    return "a timestamp off the grid or out of order";
  }
  for (const Message& message : frame.messages) {
    if (StampOf(frame.number, message.early, setup.hz) > setup.length) return "an input too late";
  }
  for (const Effect& effect : frame.effects) {
    if (setup.rules > 1 && FrameAt(effect.time, setup.hz) != frame.number) {
      return "an effect of another frame";
    }
  }
  return "";
}

std::string AuditFrames(const Player& player, const Disk& disk) {
  FrameNumber next;
  for (const auto& [frame, checksum] : player.confirmed) {
    const std::string name = "frame " + to_string(frame.value);
    if (frame != next && std::ranges::count(player.snapshots, frame) == 0) {
      return name + " came out of turn";
    }
    next = frame + 1;
    if (frame.value >= std::ssize(disk.checksums)) return name + " was seen but not journalled";
    const bool noticed = std::ranges::count(player.desyncs, next) > 0;
    if ((checksum != disk.checksums[static_cast<size_t>(frame.value)]) != noticed) {
      return name + (noticed ? " raised a false alarm" : " differs from the journal's");
    }
  }
  if (player.close_reason() != CloseReason::kFinished) return "";
  const Simulation& world = *player.session().confirmed();
  if (world.next_frame().value != std::ssize(disk.frames) ||
      world.Checksum() != player.session().end()->checksum) {
    return "it finished with another world";
  }
  return "";
}

// A seat that had one player must have exactly its inputs; after others, they must end it.
std::string AuditInputs(const Player& player, const std::vector<Sealed>& sealed, bool alone) {
  const bool finished = player.close_reason() == CloseReason::kFinished;
  if (finished && player.receipts.size() != player.sent.size()) return "an input has no receipt";
  const auto applied =
      static_cast<size_t>(std::ranges::count_if(player.receipts, &Receipt::applied));
  if (applied > sealed.size() || (finished && alone && applied != sealed.size())) {
    return to_string(applied) + " inputs were applied, but " + to_string(sealed.size()) + " sealed";
  }
  if (!alone && !finished) return "";
  size_t place = alone ? 0 : sealed.size() - applied;
  for (size_t number = 0; number < player.receipts.size(); ++number) {
    const Receipt& receipt = player.receipts[number];
    if (receipt.input.value != number) return "receipt " + to_string(number) + " is out of turn";
    if (!receipt.applied()) continue;
    const Sealed& found = sealed[place++];
    if (found.frame != receipt.frame || receipt.frame < receipt.asked ||
        !SameInput(player.sent[number], found.message)) {
      return "input " + to_string(number) + " isn't where its receipt says";
    }
  }
  return "";
}

}  // namespace

std::string System::Audit() const {
  std::vector<std::vector<Sealed>> by_seat(config_.setup.seats);
  for (size_t number = 0; number < disk.frames.size(); ++number) {
    const Frame frame = disk.FrameAt(number);
    if (const std::string fault = AuditStamps(frame, config_.setup); !fault.empty()) {
      return "frame " + to_string(number) + " has " + fault;
    }
    for (const Message& message : frame.messages) {
      if (message.seat == kAdminSeat) continue;
      by_seat.at(message.seat.index).push_back({frame.number, message});
    }
  }
  for (size_t index = 0; index < players.size(); ++index) {
    const Player& player = *players[index];
    const Seat seat = player.session().seat();
    const auto holders = std::ranges::count(
        players, seat, [](const auto& other) { return other->session().seat(); });
    std::string fault = AuditFrames(player, disk);
    if (fault.empty() && seat) fault = AuditInputs(player, by_seat[seat.index], holders == 1);
    if (!fault.empty()) return "player " + to_string(index) + ": " + fault;
  }
  return "";
}

}  // namespace tickgate::testing
