// A recorded match.
#include <algorithm>
#include <utility>

#include "client_stub/capi/local.h"
#include "client_stub/capi/registry.h"
#include "proto/codec/frame_codec.h"
#include "proto/replay/player.h"

namespace tickgate::capi {
namespace {

// The header says only how long the match was allowed to be.
int64_t CountFrames(Bytes file) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  reader->SeekSnapshot({INT64_MAX});
  while (!reader->exhausted() && reader->Next().ok()) {
  }
  return reader->next_frame().value;
}

struct PresenceAt {
  FrameNumber frame;
  bool present = false;
};

// By seat, in order of time, as far as the file can be read.
std::vector<std::vector<PresenceAt>> ReadPresences(Bytes file) {
  Result<ReplayReader> reader = ReplayReader::Open(file);
  std::vector<std::vector<PresenceAt>> seats(reader->header().setup.seats);
  for (Frame frame; !reader->exhausted();) {
    const Result<Record> record = reader->Next();
    if (!record.ok()) break;
    const auto* block = std::get_if<FramesRecord>(&*record);
    for (int64_t i = 0; block != nullptr && i < std::ssize(block->frames); ++i) {
      if (!DecodeFrame(block->frames[i], block->first + i, frame)) return seats;
      for (const Presence& presence : frame.presence) {
        if (presence.seat.index >= seats.size()) continue;
        seats[presence.seat.index].push_back({frame.number, presence.present});
      }
    }
  }
  return seats;
}

class ReplayMatch final : public LocalMatch {
 public:
  // `player` reads from `file`, whose bytes a move leaves in place.
  ReplayMatch(const tg_options& options, std::vector<uint8_t> file, ReplayPlayer player)
      : LocalMatch(options),
        file_(std::move(file)),
        player_(std::move(player)),
        length_(CountFrames(file_)) {
    Restart();
  }

  const Simulation* confirmed() const override { return &player_.simulation(); }

  void Describe(tg_info& info) override {
    LocalMatch::Describe(info);
    info.length = length_;
  }

  // A seek passes over frames, so they are all read once for this.
  bool IsConnected(Seat seat) override {
    if (presences_.empty()) presences_ = ReadPresences(file_);
    const std::vector<PresenceAt>& its = presences_[seat.index];
    const auto next =
        std::ranges::lower_bound(its, confirmed()->next_frame(), {}, &PresenceAt::frame);
    return next != its.begin() && std::prev(next)->present;
  }

  tg_status Seek(FrameNumber frame) override {
    const bool reached = player_.Seek(frame);
    Restart();
    NoteEnd(reached);
    return status();
  }

 private:
  void RunFrame(EventSink& sink) override { NoteEnd(player_.Step(&sink)); }

  void NoteEnd(bool stepped) {
    // One more step reads and verifies the end, so that it comes with the last frame.
    if (stepped && (confirmed()->next_frame().value < length_ || player_.Step(&events))) return;
    if (player_.error()) {
      return Abort(TG_BAD_DATA, "the replay can't be played on: " + player_.error()->message);
    }
    Finish(player_.end() ? player_.end()->reason : EndReason::kStopped);
  }

  std::vector<uint8_t> file_;
  ReplayPlayer player_;
  int64_t length_;
  std::vector<std::vector<PresenceAt>> presences_;
};

}  // namespace

extern "C" TG_API tg_status tg_open_replay(const void* replay, size_t replay_size,
                                           const tg_options* options, size_t options_size,
                                           tg_match** match) {
  const auto open = [&](const tg_options& read, auto& made) -> tg_status {
    if (replay == nullptr) return FailAsNull("replay");
    const auto* bytes = static_cast<const uint8_t*>(replay);
    std::vector<uint8_t> file(bytes, bytes + replay_size);
    Result<ReplayPlayer> player = ReplayPlayer::Open(file, ClientRegistry());
    if (!player.ok()) {
      return Fail(TG_BAD_DATA, "the replay can't be played: " + player.error().message);
    }
    made = std::make_unique<ReplayMatch>(read, std::move(file), std::move(*player));
    return TG_OK;
  };
  return OpenMatch(options, options_size, match, open);
}

}  // namespace tickgate::capi
