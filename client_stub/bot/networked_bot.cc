#include "client_stub/bot/networked_bot.h"

#include <algorithm>
#include <utility>

#include "proto/common/stamps.h"

namespace tickgate {
namespace {

// When frames stop for a tick and this long, so does the bot.
constexpr Duration kLongestGuess = std::chrono::milliseconds(250);

}  // namespace

NetworkedBot::NetworkedBot(SessionOptions options, std::unique_ptr<Transport> transport, bool busy,
                           Confirmations& confirmations)
    : seed_(options.token.match.value + options.token.ticket),
      busy_(busy),
      confirmations_(confirmations),
      client_(std::move(options), std::move(transport), *this) {}

void NetworkedBot::Poll() {
  client_.Poll();
  const Instant now = std::chrono::steady_clock::now();
  if (now < NextTurn()) return;
  const Flicks guess = client_.session().confirmed()->time() + ToFlicks(now - last_frame_at_);
  TakeTurn(std::max(guess, brain_->next_turn()), now);
  if (!messages_.empty()) client_.Poll();
}

Instant NetworkedBot::NextTurn() const {
  if (busy_ || !brain_ || client_.session().closure()) return kNoDeadline;
  const Simulation& world = *client_.session().confirmed();
  const Flicks wait = std::max(brain_->next_turn() - world.time(), Flicks{});
  if (wait > ToFlicks(DurationOf(1, world.setup().hz) + kLongestGuess)) return kNoDeadline;
  return last_frame_at_ + Duration(wait.count * std::nano::den / kFlicksPerSecond);
}

void NetworkedBot::TakeTurn(Flicks time, Instant now) {
  messages_.clear();
  brain_->Think(*client_.session().confirmed(), time, messages_);
  if (!client_.session().InputCanLand(now)) return;
  for (const Message& message : messages_) {
    if (client_.Send(message)) pressed_.push_back(now);
  }
}

void NetworkedBot::OnFrame(const Frame& frame, const Simulation& confirmed) {
  const Session& session = client_.session();
  const Instant now = last_frame_at_ = std::chrono::steady_clock::now();
  if (!frame.messages.empty()) confirmations_.Confirmed(frame.number, now);
  if (!brain_ && session.seat()) brain_.emplace(session.seat(), seed_, busy_);
  if (!brain_ || !busy_) return;
  // Catching up runs many frames at once, and a player still gets one turn a tick.
  const FrameNumber turn = session.InputFrame(now);
  turns_ = std::min(turns_ + (turn - std::exchange(last_turn_, turn)), kSavedTurns);
  if (turns_ < 0) return;
  --turns_;
  TakeTurn(confirmed.time(), now);
}

void NetworkedBot::OnReceipt(const Receipt& receipt) {
  if (receipt.applied()) confirmations_.Pressed(receipt.frame, pressed_.front());
  pressed_.pop_front();
}

}  // namespace tickgate
