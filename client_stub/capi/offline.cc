// A pack played with no server: this is the server's side of the simulation, with no network.
#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "client_stub/capi/local.h"
#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "proto/replay/recording.h"
#include "sim/bot/bots.h"
#include "sim/lookup.h"

namespace tickgate::capi {
namespace {

// They have the last seats.
std::vector<BotSeat> BotSeatsOf(const tg_options& options) {
  std::vector<BotSeat> seats(options.bots);
  for (size_t i = 0; i < seats.size(); ++i) {
    seats[i].seat = Seat::At(options.players + options.stand_ins + i);
  }
  return seats;
}

class OfflineMatch final : public LocalMatch {
 public:
  OfflineMatch(const tg_options& options, const std::shared_ptr<const Pack>& played, Setup setup)
      : LocalMatch(options),
        world_(played, std::move(setup), Side::kServer),
        players_(options.players, SeatInput(played)),
        first_bot_(options.players + options.stand_ins),
        bots_(world_.setup(), BotSeatsOf(options)),
        ticks_(std::max<int64_t>(1, FrameAt(world_.setup().length, options.hz).value)),
        past_(played, world_, ToDuration(options.rewind_seconds)) {
    if ((options.flags & TG_RECORD) != 0) recording_.emplace(world_);
    for (uint32_t seat = 0; seat < first_bot_; ++seat) {
      frame_.presence.push_back({{seat}, seat < players_.size()});
    }
    if (!players_.empty()) ViewFrom({0});
    Restart();
  }

  const Simulation* confirmed() const override { return &world_; }
  SeatInput* input() override { return players_.empty() ? nullptr : &players_[selected_]; }
  tg_stats stats() const override { return stats_; }
  bool IsConnected(Seat seat) override {
    return seat.index < players_.size() || seat.index >= first_bot_;
  }
  std::optional<Rewind> OpenRewind(Duration span) const override { return past_.Open(span); }

  tg_status SaveReplay() override {
    if (!recording_) return tg_match::SaveReplay();
    Result<std::vector<uint8_t>> saved =
        recording_->Save(world_, ending().value_or(EndReason::kStopped));
    if (!saved.ok()) return Fail(TG_SYSTEM, saved.error().message);
    replay = std::move(*saved);
    return TG_OK;
  }

  void Describe(tg_info& info) override {
    LocalMatch::Describe(info);
    info.length = ticks_;
    info.frame = info.predicted_frame = std::min(info.frame, ticks_);
    info.seat = players_.empty() ? -1 : selected_;
  }

  tg_status Say(const Chat& chat) override {
    Chat said = chat;
    said.seat = Seat::At(selected_);
    Hear(said);
    return TG_OK;
  }

  tg_status SelectSeat(int32_t seat) override {
    if (players_.empty()) return Fail(TG_BAD_ARGUMENT, "the match has no players");
    const tg_status status = CheckRange("seat", seat, 0, std::ssize(players_) - 1);
    if (status != TG_OK) return status;
    selected_ = seat;
    ViewFrom({static_cast<uint32_t>(seat)});
    return TG_OK;
  }

 private:
  // A match takes as many ticks as fit its seconds. Frame 0 covers no time, so the last tick also
  // runs the frame in which time is up.
  void RunFrame(EventSink& sink) override {
    PassTime(1);
    Advance(sink);
    if (frame_.number.value == ticks_ && !world_.decided()) Advance(sink);
    if (const std::optional<EndReason> reason = ending()) Finish(*reason);
  }

  std::optional<EndReason> ending() const {
    if (world_.decided()) return EndReason::kDecided;
    if (frame_.number.value > ticks_) return EndReason::kTimeUp;
    return std::nullopt;
  }

  void Advance(EventSink& sink) {
    bots_.Seal(world_, frame_, &sink);
    past_.Note(frame_, world_);
    if (recording_) recording_->Append(frame_, world_);
    frame_.number = world_.next_frame();
    frame_.presence.clear();
    frame_.effects.clear();
    frame_.messages.clear();
  }

  // Inputs are stamped with the time of their poll, and never past the open frame.
  void PassTime(double progress) override {
    const int32_t hz = world_.setup().hz;
    const int64_t left = std::llround(std::clamp(1 - progress, 0.0, 1.0) * kTimePerFrame);
    const Flicks now = StampOf(frame_.number, static_cast<uint32_t>(left), hz);
    const uint32_t early = EarlyOnGrid(now, frame_.number, hz);
    for (uint32_t seat = 0; seat < players_.size(); ++seat) TakeInputs({seat}, early);
  }

  void TakeInputs(Seat seat, uint32_t early) {
    players_[seat.index].QueueSticks();
    Queue<SeatInput::Queued>& waiting = players_[seat.index].waiting();
    for (; !waiting.empty() && frame_.messages.size() < kMaxMessagesPerFrame; waiting.Pop()) {
      Message message = Quantise(waiting[0].message);
      message.seat = seat;
      message.early = early;
      ++stats_.inputs_sent;
      if (world_.MaySend(message)) {
        frame_.messages.push_back(message);
        ++stats_.inputs_applied;
      } else {
        events.AddRefusal(frame_.number, world_, seat, message.name, Refusal::kNotAllowed);
        ++stats_.inputs_refused;
      }
    }
  }

  Simulation world_;
  std::vector<SeatInput> players_;
  uint32_t first_bot_;
  Bots bots_;
  int32_t selected_ = 0;
  int64_t ticks_;
  RecentPast past_;
  std::optional<ReplayRecording> recording_;
  Frame frame_;  // The open one.
  tg_stats stats_{};
};

std::string TextOf(const char* text) { return text != nullptr ? text : ""; }

tg_status ReadBySeat(const std::string& what, const char* const* texts,
                     std::string SeatChoice::* field, std::vector<SeatChoice>& seats) {
  for (size_t seat = 0; texts != nullptr && texts[seat] != nullptr; ++seat) {
    if (seat == seats.size())
      return Fail(TG_BAD_ARGUMENT, "there are more " + what + " than seats");
    seats[seat].*field = texts[seat];
  }
  return TG_OK;
}

tg_status ReadOutfits(const tg_options& options, std::vector<SeatChoice>& seats,
                      MatchChoice& whole) {
  constexpr int64_t kLargest = 1'000'000'000'000;
  if (options.outfit_count > 0 && (options.outfits == nullptr || options.outfit_size == 0)) {
    return Fail(TG_BAD_ARGUMENT, "`outfits` is null, or `outfit_size` is 0");
  }
  for (size_t index = 0; index < options.outfit_count; ++index) {
    tg_outfit outfit;
    CopyStruct(reinterpret_cast<const char*>(options.outfits) + index * options.outfit_size,
               options.outfit_size, &outfit, sizeof outfit);
    if (const tg_status status = CheckRange("seat", outfit.seat, -1, std::ssize(seats) - 1))
      return status;
    if (const tg_status status = CheckRange("value", outfit.value, -kLargest, kLargest))
      return status;
    const std::string attribute = TextOf(outfit.attribute);
    SlotChoice slot{TextOf(outfit.slot), TextOf(outfit.skill)};
    if (attribute.empty() == slot.slot.empty()) {
      return Fail(TG_BAD_ARGUMENT, "an outfit has either an `attribute` or a `slot`");
    }
    if (outfit.has_level != 0) slot.level = outfit.level;
    if (attribute.empty()) {
      (outfit.seat < 0 ? whole.loadout : seats[outfit.seat].loadout).push_back(std::move(slot));
    } else {
      (outfit.seat < 0 ? whole.attributes : seats[outfit.seat].attributes)
          .push_back({attribute, {std::llround(outfit.value * Fixed::kOne)}});
    }
  }
  return TG_OK;
}

tg_status OpenOffline(const tg_options& options, std::unique_ptr<tg_match>& made) {
  std::shared_ptr<const Pack> pack;
  if (const tg_status status = ReadPack(options, pack)) return status;
  if (pack == nullptr) return Fail(TG_BAD_ARGUMENT, "offline play needs a pack in its options");

  std::vector<SeatChoice> seats(options.players + options.stand_ins + options.bots);
  MatchChoice whole{TextOf(options.name)};
  if (const tg_status status = ReadBySeat("heroes", options.heroes, &SeatChoice::hero, seats))
    return status;
  if (const tg_status status = ReadBySeat("names", options.names, &SeatChoice::name, seats))
    return status;
  if (const tg_status status = ReadOutfits(options, seats, whole)) return status;
  Result<Setup> setup = MakeSetup(*pack, seats, options.hz, options.seed, whole);
  if (!setup.ok()) return Fail(TG_BAD_ARGUMENT, setup.error().message);
  setup->length = ToFlicks(ToDuration(options.seconds));
  made = std::make_unique<OfflineMatch>(options, pack, std::move(*setup));
  return TG_OK;
}

}  // namespace

extern "C" TG_API tg_status tg_open_offline(const tg_options* options, size_t options_size,
                                            tg_match** match) {
  return OpenMatch(options, options_size, match, OpenOffline);
}

}  // namespace tickgate::capi
