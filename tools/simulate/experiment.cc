#include "tools/simulate/experiment.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/core.h>

#include "proto/codec/frame_codec.h"
#include "proto/common/stamps.h"
#include "proto/pack_codec.h"
#include "proto/replay/compact.h"
#include "proto/replay/recorder.h"
#include "sim/bot/bots.h"
#include "sim/core/random.h"
#include "sim/pack/pack.h"
#include "tools/io/files.h"
#include "tools/simulate/draft.h"
#include "tools/simulate/observer.h"
#include "tools/simulate/workers.h"

namespace tickgate::simulate {
namespace {

// Records a match as a server does: into a journal, which then becomes the replay.
class ReplayKeeper {
 public:
  ReplayKeeper(std::filesystem::path path, Draft journal, const Simulation& world, MatchId id)
      : path_(std::move(path)), journal_(std::move(journal)) {
    const Setup& setup = world.setup();
    const std::vector<uint8_t> pack = EncodePack(world.pack());
    recorder_.writer().Write(HeaderRecord{.match = id,
                                          .pack = pack,
                                          .setup = setup,
                                          .most_frames = FramesThrough(setup.length, setup.hz)});
  }

  void Append(const Frame& frame, const Simulation& world) {
    encoded_.clear();
    EncodeFrame(frame, encoded_);
    recorder_.Append(encoded_, {}, world);
    Store();
  }

  std::optional<Error> Finish(const Simulation& world) {
    recorder_.Finish(world.decided() ? EndReason::kDecided : EndReason::kTimeUp, world);
    Store();
    if (auto error = journal_.Flush()) return error;
    const Result<MappedFile> journal = MappedFile::Open(journal_.path());
    if (!journal.ok()) return journal.error();
    return ReplaceFile(path_, kByUmask, [&](File& file) {
      return CompactReplay(journal->bytes(), [&](Bytes piece) { return file.Write(piece); });
    });
  }

 private:
  void Store() {
    const Bytes pending = recorder_.writer().pending();
    journal_.Write({reinterpret_cast<const char*>(pending.data()), pending.size()});
    recorder_.writer().MarkStored();
  }

  std::filesystem::path path_;
  Draft journal_;
  Recorder recorder_;
  std::vector<uint8_t> encoded_;
};

// Different matches of one seed, kept in different folders, are then told apart.
MatchId IdOf(const Simulation& world, const Lineup& lineup) {
  const Setup& setup = world.setup();
  uint64_t hash = Scramble(PackFingerprint(world.pack()) + setup.seed);
  hash = Scramble(hash + static_cast<uint64_t>(setup.length.count));
  for (uint32_t seat = 0; seat < setup.seats; ++seat) {
    hash = Scramble(hash + setup.units[seat].type.index);
    hash = Scramble(hash + static_cast<uint64_t>(setup.units[seat].team) * 2 +
                    (lineup.general[seat] ? 1 : 0));
  }
  return {hash};
}

class BotSource final : public MatchSource {
 public:
  BotSource(Experiment experiment, LineupDealer dealer)
      : experiment_(std::move(experiment)),
        dealer_(std::move(dealer)),
        plan_{.players = dealer_.players(),
              .seconds = experiment_.seconds,
              .lineup = experiment_.lineup.lineup,
              .pairings = dealer_.period(),
              .swap_sides = experiment_.lineup.swap_sides,
              .general = dealer_.general()} {
    for (const auto& [pack, name, description] : experiment_.versions) {
      plan_.AddVersion(*pack, name, description);
    }
  }

  const Plan& plan() const override { return plan_; }
  uint64_t size() const override { return experiment_.seeds * plan_.versions.size(); }

  std::optional<Error> Run(MatchSink& sink) const override {
    const size_t versions = plan_.versions.size();
    const auto work = [&](uint64_t index, const std::stop_token& stop) -> Handover {
      return [&sink, match = Play(experiment_.first_seed + index / versions, index % versions,
                                  stop)]() -> std::optional<Error> {
        if (!match.ok()) return match.error();
        sink.Take(*match);
        return std::nullopt;
      };
    };
    return RunInOrder({size(), versions, experiment_.threads, work}, [&] { return sink.GoOn(); });
  }

 private:
  std::filesystem::path ReplayPath(uint64_t seed, size_t version) const {
    return experiment_.keep / (plan_.versions.size() == 1
                                   ? fmt::format("{}.tgr", seed)
                                   : fmt::format("{}-{:02}.tgr", seed, version));
  }

  Result<MatchRecord> Play(uint64_t seed, size_t version, const std::stop_token& stop) const {
    const std::shared_ptr<const Pack>& pack = experiment_.versions[version].pack;
    const Lineup lineup = dealer_.Deal(seed);
    Result<Setup> setup = MakeSetup(*pack, lineup.seats, experiment_.hz, seed);
    if (!setup.ok()) return setup.error();
    setup->length =
        ToFlicks(std::chrono::round<Duration>(std::chrono::duration<double>(experiment_.seconds)));
    std::vector<BotSeat> seats;
    seats.reserve(setup->seats);
    for (uint32_t seat = 0; seat < setup->seats; ++seat) {
      seats.push_back({.seat = {seat}, .general = lineup.general[seat]});
    }
    Simulation world(pack, *setup, Side::kServer);
    Bots bots(*setup, seats);
    Observer observer(*pack);

    std::optional<ReplayKeeper> keeper;
    const std::filesystem::path path = experiment_.keep.empty() ? "" : ReplayPath(seed, version);
    if (!path.empty()) {
      Result<Draft> journal = Draft::Open(std::filesystem::path(path) += ".journal");
      if (!journal.ok()) return journal.error();
      keeper.emplace(path, std::move(*journal), world, IdOf(world, lineup));
    }
    const int64_t frames = FramesThrough(setup->length, setup->hz);
    while (!world.decided() && world.next_frame().value < frames) {
      if (stop.stop_requested()) return Error{"interrupted"};
      Frame frame{.number = world.next_frame()};
      bots.Seal(world, frame, &observer);
      if (keeper) keeper->Append(frame, world);
    }
    if (auto error = keeper ? keeper->Finish(world) : std::nullopt) return *error;

    MatchRecord match = observer.Finish(world);
    match.version = version;
    match.replay = path.string();
    for (uint32_t seat = 0; seat < setup->seats; ++seat) {
      const UnitTypeId hero = pack->Find<UnitType>(match.seats[seat].hero);
      const bool own = !lineup.general[seat] && hero && (*pack)[hero].bot;
      match.seats[seat].bot = own ? "pack" : "general";
    }
    return match;
  }

  Experiment experiment_;
  LineupDealer dealer_;
  Plan plan_;
};

bool HasOwnBot(const std::shared_ptr<const Pack>& pack) {
  return std::ranges::any_of(pack->unit_types,
                             [](const UnitType& type) { return static_cast<bool>(type.bot); });
}

}  // namespace

Result<std::unique_ptr<MatchSource>> Prepare(Experiment experiment) {
  if (experiment.versions.size() > kMaxVersions) {
    return Error{fmt::format("this passes the limit of {} versions", kMaxVersions)};
  }
  std::vector<std::shared_ptr<const Pack>> packs;
  packs.reserve(experiment.versions.size());
  for (const Contender& version : experiment.versions) packs.push_back(version.pack);
  Result<LineupDealer> dealer = LineupDealer::Make(experiment.lineup, packs);
  if (!dealer.ok()) return dealer.error();
  if (!experiment.lineup.general.empty() && std::ranges::none_of(packs, HasOwnBot)) {
    return Error{"--general changes nothing: no hero of the pack has a bot of its own"};
  }
  if (!experiment.keep.empty()) {
    if (auto error = MakeFolder(experiment.keep)) return *error;
  }
  return std::unique_ptr<MatchSource>(
      std::make_unique<BotSource>(std::move(experiment), std::move(*dealer)));
}

}  // namespace tickgate::simulate
