#include "client_stub/input/controller.h"

#include <algorithm>
#include <utility>

#include "sim/model/pack.h"

namespace tickgate {

Controller::Controller(std::shared_ptr<const Pack> pack) : pack_(std::move(pack)) {
  for (const KeyBinding& binding : pack_->keys) {
    if (const MessageId message = MessageOf(binding.button)) keys_[binding.key] = {message};
  }
}

bool Controller::Bind(std::string_view key, std::string_view button,
                      std::vector<Message>& messages) {
  const MessageId message = MessageOf(button);
  if (!message) return false;
  SetKey(key, false, messages);
  keys_[std::string(key)] = {message};
  return true;
}

void Controller::AimAt(Vec2 aim, UnitHandle target) {
  aim_ = aim;
  target_ = target;
}

void Controller::SetKey(std::string_view key, bool down, std::vector<Message>& messages) {
  const auto found = keys_.find(key);
  if (found == keys_.end()) return;
  const MessageId message = found->second.message;
  const bool was_down = IsDown(message);
  found->second = {message, down};
  if (IsDown(message) == was_down) return;
  messages.push_back({.name = message, .release = !down, .aim = aim_, .target = target_});
}

void Controller::SetStick(std::string_view key, Vec2 stick, std::vector<Message>& messages) {
  const auto found = keys_.find(key);
  if (found == keys_.end() || found->second.stick == stick) return;
  const MessageId message = found->second.message;
  found->second = {message, stick != Vec2{}, stick};
  messages.push_back({.name = message, .aim = stick});
  if (!IsDown(message)) messages.push_back({.name = message, .release = true});
}

void Controller::ReleaseAll(std::vector<Message>& messages) {
  for (const auto& [name, key] : keys_) {
    SetStick(name, {}, messages);
    SetKey(name, false, messages);
  }
}

MessageId Controller::MessageOf(std::string_view button) const {
  const auto row = std::ranges::find(pack_->buttons, button, &ButtonBinding::button);
  return row != pack_->buttons.end() ? row->message : pack_->Find<MessageDef>(button);
}

bool Controller::IsDown(MessageId message) const {
  return std::ranges::any_of(
      keys_, [&](const auto& key) { return key.second.message == message && key.second.down; });
}

}  // namespace tickgate
