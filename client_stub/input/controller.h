// Turns what a player holds into presses and releases: key → button → message, by the pack's
// tables.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/frame.h"

namespace tickgate {

// Tell it a key's state whenever you like, from events or by polling. It appends a message only on
// an edge: when a button's first key goes down, or its last one comes up.
class Controller {
 public:
  explicit Controller(std::shared_ptr<const Pack> pack);

  // False if the pack has no such button. Rebinding a key that is down releases it first.
  bool Bind(std::string_view key, std::string_view button, std::vector<Message>& messages);

  // What later presses and releases carry.
  void AimAt(Vec2 aim, UnitHandle target = {});

  void SetKey(std::string_view key, bool down, std::vector<Message>& messages);
  // A stick is pressed again on each change, and released when it is back at the centre.
  void SetStick(std::string_view key, Vec2 stick, std::vector<Message>& messages);

  // For when the window loses the focus.
  void ReleaseAll(std::vector<Message>& messages);

 private:
  struct Key {
    MessageId message;
    bool down = false;
    Vec2 stick;
  };

  MessageId MessageOf(std::string_view button) const;
  bool IsDown(MessageId message) const;

  std::shared_ptr<const Pack> pack_;
  std::map<std::string, Key, std::less<>> keys_;
  Vec2 aim_;
  UnitHandle target_;
};

}  // namespace tickgate
