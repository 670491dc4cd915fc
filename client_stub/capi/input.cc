// The calls that take the player's input.
#include "client_stub/capi/match.h"
#include "sim/lookup.h"

namespace tickgate::capi {
namespace {

using Messages = std::vector<Message>;

constexpr std::string_view kNoSuchButton = "the pack has no button or message";

// Unlike none, it doesn't stand for the hero.
constexpr UnitHandle kNobody{0, UINT32_MAX};

enum class Adds : uint8_t { kPress, kNoPress };

Adds PressIf(int32_t down) { return down != 0 ? Adds::kPress : Adds::kNoPress; }

template <typename Body>
int32_t WithInput(tg_match* match, Adds adds, const Body& body) {
  return With(match, [&](tg_match& self) -> int32_t {
    if (const tg_status status = self.CheckWorld()) return status;
    SeatInput* input = self.input();
    if (input == nullptr) return Fail(TG_UNSUPPORTED, "a spectator or a replay takes no input");
    if (adds == Adds::kPress && input->full()) {
      return Fail(TG_NOT_READY, "too many inputs are waiting");
    }
    input->TakeAim(self.HandleOf(input->target().value));
    return body(*input);
  });
}

}  // namespace

// Being extern "C", these are the header's functions, although they are in a namespace.
extern "C" {

TG_API tg_status tg_aim(tg_match* match, double x, double y, tg_unit_id target) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) -> tg_status {
    const std::optional<Vec2> aim = ToVector(x, y);
    if (!aim) return TG_BAD_ARGUMENT;
    input.AimAt(*aim, {target});
    return TG_OK;
  });
}

TG_API tg_status tg_aim_end(tg_match* match, double x, double y) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) -> tg_status {
    const std::optional<Vec2> end = ToVector(x, y);
    if (!end) return TG_BAD_ARGUMENT;
    input.Change([&](Controller& keys, Messages&) { keys.AimEndAt(*end); });
    return TG_OK;
  });
}

TG_API tg_status tg_choose(tg_match* match, const char* name) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) -> tg_status {
    const ChoiceId choice =
        name != nullptr ? FindChoice(match->confirmed()->pack(), name) : ChoiceId{};
    if (name != nullptr && !choice)
      return FailAsUnknown("the pack has nothing to choose by the name", name);
    input.Change([&](Controller& keys, Messages&) { keys.Choose(choice); });
    return TG_OK;
  });
}

TG_API tg_status tg_set_key(tg_match* match, const char* key, int32_t down) {
  return WithInput(match, PressIf(down), [&](SeatInput& input) -> tg_status {
    if (key == nullptr) return FailAsNull("key");
    input.Change([&](Controller& keys, Messages& out) { keys.SetKey(key, down != 0, out); });
    return TG_OK;
  });
}

TG_API tg_status tg_set_button(tg_match* match, const char* button, int32_t down) {
  return WithInput(match, PressIf(down), [&](SeatInput& input) -> tg_status {
    if (button == nullptr) return FailAsNull("button");
    if (!input.controller().MessageOf(button)) return FailAsUnknown(kNoSuchButton, button);
    input.Change([&](Controller& keys, Messages& out) { keys.SetButton(button, down != 0, out); });
    return TG_OK;
  });
}

TG_API tg_status tg_set_stick(tg_match* match, const char* name, double x, double y) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) -> tg_status {
    if (name == nullptr) return FailAsNull("name");
    const std::optional<Vec2> stick = ToVector(x, y);
    if (!stick) return TG_BAD_ARGUMENT;
    const Controller& keys = input.controller();
    if (keys.IsBound(name) || keys.MessageOf(name)) input.Tilt(name, *stick);
    return TG_OK;
  });
}

TG_API tg_status tg_release_all(tg_match* match) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) {
    input.ForgetSticks();
    input.Change([](Controller& keys, Messages& out) { keys.ReleaseAll(out); });
    return TG_OK;
  });
}

TG_API tg_status tg_send(tg_match* match, const char* button, int32_t down, tg_unit_id unit) {
  return WithInput(match, Adds::kPress, [&](SeatInput& input) -> tg_status {
    if (button == nullptr) return FailAsNull("button");
    const MessageId name = input.controller().MessageOf(button);
    if (!name) return FailAsUnknown(kNoSuchButton, button);
    Message message = input.controller().Aimed(name, down != 0);
    message.unit = match->HandleOf(unit);
    if (unit != 0 && !message.unit) message.unit = kNobody;
    input.Send(message);
    return TG_OK;
  });
}

TG_API tg_status tg_bind(tg_match* match, const char* key, const char* button) {
  return WithInput(match, Adds::kNoPress, [&](SeatInput& input) -> tg_status {
    if (key == nullptr) return FailAsNull("key");
    if (button != nullptr && !input.controller().MessageOf(button)) {
      return FailAsUnknown(kNoSuchButton, button);
    }
    input.ForgetSticks();
    input.Change([&](Controller& keys, Messages& out) {
      if (button == nullptr) return keys.Unbind(key, out);
      keys.Bind(key, button, out);
    });
    return TG_OK;
  });
}

TG_API tg_status tg_select_seat(tg_match* match, int32_t seat) {
  return With(match, [&](tg_match& self) { return self.SelectSeat(seat); });
}

TG_API int32_t tg_list_bindings(tg_match* match, tg_binding* bindings, size_t size,
                                int32_t capacity) {
  return With(match, [&](tg_match& self) {
    std::vector<Controller::Binding> all;
    if (const SeatInput* input = self.input()) all = input->controller().bindings();
    return GiveList(all, bindings, size, capacity, [&](const Controller::Binding& binding) {
      return tg_binding{self.names(binding.key), self.names(binding.button)};
    });
  });
}

}  // extern "C"
}  // namespace tickgate::capi
