#include "proto/wire/control.h"

#include "proto/codec/flat.h"
#include "proto/wire_generated.h"
#include "sim/core/plain_text.h"

namespace tickgate {
namespace {

static_assert(static_cast<int>(wire::Phase::MAX) == static_cast<int>(Phase::kEnded));
static_assert(static_cast<int>(wire::EndReason::MAX) == static_cast<int>(EndReason::kAbandoned));

// Far past any real value, and far from overflowing.
constexpr uint64_t kMaxCounter = uint64_t{1} << 56U;
constexpr int64_t kMaxOriginMicroseconds = int64_t{1} << 50U;

template <typename Table>
flatbuffers::Offset<wire::Control> Wrap(flat::Builder& builder, flatbuffers::Offset<Table> table) {
  return wire::CreateControl(builder, wire::NoticeTraits<Table>::enum_value, table.Union());
}

auto Write(flat::Builder& builder, const Welcome& welcome) {
  const Setup& setup = welcome.setup;
  std::vector<wire::Placement> placements;
  placements.reserve(setup.units.size());
  for (const Placement& unit : setup.units) {
    placements.emplace_back(unit.type.index, unit.team, unit.position.x.raw, unit.position.y.raw);
  }
  const auto units = placements.empty() ? 0 : builder.CreateVectorOfStructs(placements);
  const auto pack = flat::Write(builder, welcome.pack);
  const auto keys = flat::WriteKeys(builder, setup);
  const auto starts = flat::WriteStarts(builder, setup);
  const auto entrants = flat::WriteEntrants(builder, setup);
  flatbuffers::Optional<uint32_t> seat;
  if (welcome.seat) seat = welcome.seat.index;
  return wire::CreateWelcome(builder, seat, setup.hz, setup.seed, setup.seats, units, setup.rules,
                             welcome.frames, welcome.next_input, pack, setup.length.count, keys,
                             starts, entrants);
}

auto Write(flat::Builder& builder, const Timetable& timetable) {
  return wire::CreateTimetable(builder, static_cast<wire::Phase>(timetable.phase),
                               timetable.origin.count());
}

auto Write(flat::Builder& builder, const Sync& sync) {
  return wire::CreateSync(builder, sync.frame.value, sync.offset,
                          flat::Write(builder, sync.snapshot));
}

auto Write(flat::Builder& builder, const Finale& finale) {
  return wire::CreateFinale(builder, static_cast<wire::EndReason>(finale.reason),
                            finale.next_frame.value, finale.checksum, finale.next_input);
}

auto Write(flat::Builder& builder, const Divergence& divergence) {
  return wire::CreateDivergence(builder, divergence.frame.value,
                                flat::Write(builder, divergence.snapshot));
}

auto Write(flat::Builder& builder, const Attendance& attendance) {
  std::vector<uint8_t> bytes;
  for (size_t seat = 0; seat < kMaxSeats; ++seat) {
    if (!attendance.connected[seat]) continue;
    bytes.resize(seat / 8 + 1);
    bytes.back() |= static_cast<uint8_t>(1U << (seat % 8));
  }
  return wire::CreateAttendance(builder, flat::Write(builder, bytes));
}

auto Write(flat::Builder& builder, const Remark& remark) {
  const Chat& chat = remark.chat;
  flatbuffers::Optional<int64_t> x;
  if (chat.point) x = chat.point->x.raw;
  flatbuffers::Optional<uint32_t> seat;
  if (chat.seat) seat = chat.seat.index;
  return wire::CreateRemark(builder, builder.CreateString(chat.text), chat.team_only, x,
                            chat.point.value_or(Vec2{}).y.raw, chat.unit.slot, chat.unit.serial,
                            seat, remark.number);
}

bool Possible(int64_t frame) { return frame >= 0 && frame <= kLastPossibleFrame.value; }

std::optional<Notice> Read(const wire::Welcome& table) {
  if (table.hz() < kMinHz || table.hz() > kMaxHz || table.seats() > kMaxSeats ||
      !Possible(table.frames()) || table.next_input() > kMaxCounter ||
      (table.seat() && *table.seat() >= table.seats())) {
    return std::nullopt;
  }
  Welcome welcome{Seat{table.seat().value_or(kNoIndex)},
                  Setup{.hz = table.hz(),
                        .seed = table.seed(),
                        .seats = table.seats(),
                        .rules = table.rules(),
                        .length = {table.length()}},
                  table.frames(), table.next_input(), flat::ReadOwned(table.pack())};
  for (size_t i = 0; table.units() != nullptr && i < table.units()->size(); ++i) {
    const auto unit =
        *flat::Copy<wire::Placement>(table.units()->Data() + i * sizeof(wire::Placement));
    welcome.setup.units.push_back({{unit.type()}, unit.team(), {{unit.x()}, {unit.y()}}});
  }
  if (!flat::ReadKeys(table.keys(), welcome.setup)) return std::nullopt;
  if (!flat::ReadStarts(table.starts(), welcome.setup)) return std::nullopt;
  if (!flat::ReadEntrants(table.entrants(), welcome.setup)) return std::nullopt;
  return welcome;
}

std::optional<Notice> Read(const wire::Timetable& table) {
  if (!flat::Known(table.phase()) || table.origin_us() > kMaxOriginMicroseconds ||
      table.origin_us() < -kMaxOriginMicroseconds) {
    return std::nullopt;
  }
  return Timetable{static_cast<Phase>(table.phase()), std::chrono::microseconds(table.origin_us())};
}

std::optional<Notice> Read(const wire::Sync& table) {
  if (!Possible(table.frame()) || table.offset() > kMaxCounter) return std::nullopt;
  return Sync{{table.frame()}, table.offset(), flat::ReadOwned(table.snapshot())};
}

std::optional<Notice> Read(const wire::Finale& table) {
  if (!flat::Known(table.reason()) || !Possible(table.next_frame()) ||
      table.next_input() > kMaxCounter) {
    return std::nullopt;
  }
  return Finale{static_cast<EndReason>(table.reason()),
                {table.next_frame()},
                table.checksum(),
                table.next_input()};
}

std::optional<Notice> Read(const wire::Divergence& table) {
  if (!Possible(table.frame())) return std::nullopt;
  return Divergence{{table.frame()}, flat::ReadOwned(table.snapshot())};
}

std::optional<Notice> Read(const wire::Attendance& table) {
  const Bytes bytes = flat::Read(table.connected());
  if (bytes.size() > kMaxSeats / 8) return std::nullopt;
  Attendance attendance;
  for (size_t seat = 0; seat < bytes.size() * 8; ++seat) {
    attendance.connected[seat] = (bytes[seat / 8] & 1U << (seat % 8)) != 0;
  }
  return attendance;
}

std::optional<Notice> Read(const wire::Remark& table) {
  Chat chat{.text = flatbuffers::GetString(table.text()),
            .team_only = table.team_only(),
            .unit = {table.unit_slot(), table.unit_serial()},
            .seat = {table.seat().value_or(kNoIndex)}};
  if (table.x()) chat.point = Vec2{{*table.x()}, {table.y()}};
  if (!IsValid(chat)) return std::nullopt;
  return Remark{std::move(chat), table.number()};
}

}  // namespace

bool IsValid(const Chat& chat) {
  return chat.text.size() <= kMaxChatBytes && IsPlainText(chat.text) &&
         (chat.point ? *chat.point == ClampToWorld(*chat.point) : !chat.text.empty());
}

std::vector<uint8_t> EncodeNotice(const Notice& notice) {
  flat::Builder builder;
  const Bytes bytes = flat::Finish(
      builder,
      std::visit([&](const auto& body) { return Wrap(builder, Write(builder, body)); }, notice));
  return {bytes.begin(), bytes.end()};
}

std::optional<Notice> DecodeNotice(Bytes bytes) {
  const std::vector<uint8_t> aligned(bytes.begin(), bytes.end());
  const auto* control = flat::Verified<wire::Control>(aligned);
  if (control == nullptr) return std::nullopt;
  if (const auto* table = control->notice_as_Welcome()) return Read(*table);
  if (const auto* table = control->notice_as_Timetable()) return Read(*table);
  if (const auto* table = control->notice_as_Sync()) return Read(*table);
  if (const auto* table = control->notice_as_Finale()) return Read(*table);
  if (const auto* table = control->notice_as_Divergence()) return Read(*table);
  if (const auto* table = control->notice_as_Attendance()) return Read(*table);
  if (const auto* table = control->notice_as_Remark()) return Read(*table);
  return std::nullopt;
}

}  // namespace tickgate
