// The calls for chat and pings.
#include <string>

#include "client_stub/capi/match.h"

tg_status tg_match::Say(const tickgate::Chat& /*chat*/) {
  return tickgate::capi::Fail(TG_UNSUPPORTED, "a spectator or a replay can't speak");
}

void tg_match::Hear(const tickgate::Chat& chat) {
  constexpr size_t kMostWaiting = 1024;
  if (chats.size() == kMostWaiting) chats.Pop();
  chats.Push(chat);
}

namespace tickgate::capi {
namespace {

static_assert(TG_MAX_CHAT == kMaxChatBytes);

tg_status SendChat(tg_match& match, Chat chat, tg_unit_id unit) {
  if (!IsValid(chat)) {
    return Fail(TG_BAD_ARGUMENT, "chat has 1 to " + std::to_string(kMaxChatBytes) +
                                     " bytes of UTF-8, and no control character");
  }
  if (const tg_status status = match.CheckWorld()) return status;
  chat.unit = match.HandleOf(unit);
  return match.input() != nullptr ? match.Say(chat) : match.tg_match::Say(chat);
}

}  // namespace

extern "C" {

TG_API tg_status tg_say(tg_match* match, const char* text, int32_t team_only) {
  return With(match, [&](tg_match& self) -> tg_status {
    return text != nullptr ? SendChat(self, {text, team_only != 0}, 0) : FailAsNull("text");
  });
}

TG_API tg_status tg_ping(tg_match* match, const char* text, int32_t team_only, double x, double y,
                         tg_unit_id unit) {
  return With(match, [&](tg_match& self) -> tg_status {
    const std::optional<Vec2> point = ToVector(x, y);
    if (!point) return TG_BAD_ARGUMENT;
    return SendChat(self, {text != nullptr ? text : "", team_only != 0, point}, unit);
  });
}

TG_API int32_t tg_next_chat(tg_match* match, tg_chat* chat, size_t size) {
  return With(match, [&](tg_match& self) -> int32_t {
    if (const tg_status status = CheckRoom(chat, size)) return status;
    if (self.chats.empty()) return 0;
    const Chat& next = self.chats[0];
    const Vec2 point = next.point.value_or(Vec2{});
    self.chat_text = next.text;
    Give(tg_chat{.x = ToDouble(point.x),
                 .y = ToDouble(point.y),
                 .unit = next.unit ? self.predicted()->IdOf(next.unit).value : 0,
                 .seat = ToNumber(next.seat),
                 .team_only = next.team_only ? 1 : 0,
                 .is_ping = next.point ? 1 : 0,
                 .text = self.chat_text.c_str()},
         chat, size);
    self.chats.Pop();
    return 1;
  });
}

}  // extern "C"
}  // namespace tickgate::capi
