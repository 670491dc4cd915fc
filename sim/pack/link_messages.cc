#include "sim/pack/link_messages.h"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace tickgate {
namespace {

// For each action: whether it has that role, or holds an action that has. Those come before it.
std::vector<bool> FindWithin(const Pack& pack, ActionRole role) {
  std::vector<bool> found(pack.actions.size());
  for (size_t i = 0; i < found.size(); ++i) {
    found[i] = pack.actions[i].role == role;
    for (const Argument& argument : pack.actions[i].arguments) {
      for (const ActionId inner : argument.actions) found[i] = found[i] || found[inner.index];
    }
  }
  return found;
}

}  // namespace

void LinkMessages(Pack& pack) {
  for (MessageDef& message : pack.messages) {
    message.casts.clear();
    message.steps.clear();
  }
  const std::vector<bool> steers = FindWithin(pack, ActionRole::kSteer);
  const std::vector<bool> casts = FindWithin(pack, ActionRole::kCast);
  for (MessageDef& message : pack.messages) {
    const auto does = [&](const std::vector<bool>& found) {
      return std::ranges::any_of(message.actions, [&](ActionId id) { return found[id.index]; });
    };
    message.stick = message.aim == Aim::kDirection && does(steers) && !does(casts) && !message.slot;
    pack.has_slots = pack.has_slots || message.slot;
    message.tracked = message.tracked || (message.slot && pack.tracks_slots);
    for (const ActionId id : message.actions) {
      if (pack[id].role == ActionRole::kCast && !pack[id].on) message.casts.push_back(id);
    }
    for (uint32_t step = 0; step < message.sequence.size(); ++step) {
      pack.messages[message.sequence[step].press.index].steps.push_back({pack.IdOf(message), step});
    }
  }
  for (MessageDef& message : pack.messages) {
    std::ranges::sort(message.steps, {}, [&](const SequenceUse& use) {
      return std::tuple(-std::ssize(pack[use.message].sequence), use.message, -int64_t{use.step});
    });
  }
}

}  // namespace tickgate
