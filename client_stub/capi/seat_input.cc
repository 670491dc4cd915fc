#include "client_stub/capi/seat_input.h"

namespace tickgate::capi {

void SeatInput::Change(const std::function<void(Controller&, std::vector<Message>&)>& change) {
  std::vector<Message> messages;
  change(controller_, messages);
  if (!messages.empty()) QueueSticks();
  for (const Message& message : messages) waiting_.Push({message, true});
}

void SeatInput::Send(const Message& message) {
  QueueSticks();
  waiting_.Push({message, false});
}

void SeatInput::Tilt(std::string_view name, Vec2 stick) {
  auto found = sticks_.find(name);
  if (found == sticks_.end()) found = sticks_.emplace(name, Vec2{}).first;
  tilted_ = std::exchange(found->second, stick) != stick || tilted_;
}

void SeatInput::QueueSticks() {
  if (!std::exchange(tilted_, false)) return;
  std::vector<Message> messages;
  for (const auto& [name, stick] : sticks_) controller_.SetStick(name, stick, messages);
  for (const Message& message : messages) waiting_.Push({message, true});
}

void SeatInput::ForgetSticks() {
  QueueSticks();
  sticks_.clear();
}

}  // namespace tickgate::capi
