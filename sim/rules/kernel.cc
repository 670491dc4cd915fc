#include "sim/rules/kernel.h"

#include <algorithm>
#include <utility>

#include "sim/rules/combat/hitbox.h"
#include "sim/rules/expression/evaluate.h"
#include "sim/rules/gate/arrivals.h"
#include "sim/rules/gate/gate.h"
#include "sim/rules/step.h"
#include "sim/rules/terrain/vision.h"
#include "sim/rules/unit/attributes.h"
#include "sim/rules/unit/life.h"
#include "sim/rules/unit/ownership.h"
#include "sim/rules/views/abilities.h"
#include "sim/rules/views/digest.h"
#include "sim/rules/views/views.h"
#include "sim/world/checksum.h"
#include "sim/world/compare.h"
#include "sim/world/snapshot.h"

namespace tickgate {
namespace {

class LiveKernel final : public Kernel {
 public:
  LiveKernel(std::shared_ptr<const Pack> pack, Setup setup, Side side)
      : engine_(std::move(pack), std::move(setup), side) {
    PlaceUnits(engine_);
  }

  void RunPart(const Frame& frame, Flicks until, EventSink* events) override {
    TICKGATE_CHECK(frame.number == header().next_frame);
    engine_.audience.events = events;
    engine_.audience.frame = frame.number;
    if (!reached_) engine_.findings.clear();
    engine_.answers = frame.effects;
    StampInputs(frame);
    reached_ = std::min(until, EndOf(frame.number));
    if (RunUntil(engine_, *reached_, inputs_)) {
      records_hash_.reset();
      by_id_.clear();
    }
    engine_.audience.events = nullptr;
    engine_.answers = {};
  }

  void Step(const Frame& frame, EventSink* events) override {
    RunPart(frame, kForever, events);
    reached_.reset();
    ++engine_.world.header.next_frame;
    if (engine_.audience.hitboxes != nullptr) ShowOpenHitboxes();
  }

  void Seal(Frame& frame, EventSink* events) override {
    Step(frame, events);
    if (engine_.side == Side::kServer) frame.effects = engine_.findings;
  }

  std::span<const Effect> effects() const override { return engine_.findings; }
  bool MaySend(const Message& message) override {
    return FindAddressee(engine_, message.seat, message.unit, message.name) != nullptr;
  }

  uint64_t Checksum() override {
    if (!records_hash_) records_hash_ = HashRecords(engine_.world, pack().attributes_per_unit);
    return ChecksumOf(header(), *records_hash_);
  }
  uint64_t Digest() override { return DigestOf(engine_); }

  void Save(Side reader, std::vector<uint8_t>& bytes) const override {
    SaveWorld(engine_.world, reader == Side::kServer, bytes);
  }

  std::optional<Error> Restore(std::span<const uint8_t> bytes) override {
    World world;
    if (std::optional<Error> error = LoadWorld(engine_.pack, bytes, world)) return error;
    // Otherwise the next step could have a week to get through.
    const Header& loaded = world.header;
    if (loaded.stage <= MatchStage::kRunning && loaded.next_frame.value > 0 &&
        loaded.now < EndOf(loaded.next_frame - 1)) {
      return Error{"the snapshot's time is behind its frame"};
    }
    TakeWorld(world);
    RebuildIndexes(engine_);
    records_hash_.reset();
    return std::nullopt;
  }

  void CopyFrom(const Kernel& other) override {
    const auto& source = static_cast<const LiveKernel&>(other);
    if (&source == this) return;
    TakeWorld(source.engine_.world);
    engine_.indexes = source.engine_.indexes;
    records_hash_ = source.records_hash_;
  }

  std::optional<Difference> Compare(const Kernel& other) const override {
    return CompareWorlds(engine_.pack, engine_.world,
                         static_cast<const LiveKernel&>(other).engine_.world);
  }

  const Pack& pack() const override { return engine_.pack; }
  const Setup& setup() const override { return engine_.setup; }
  FrameNumber next_frame() const override { return header().next_frame; }
  Flicks time() const override { return header().now; }
  bool decided() const override { return header().stage > MatchStage::kRunning; }
  std::optional<int32_t> winner() const override {
    if (header().stage != MatchStage::kWon) return std::nullopt;
    return header().winner;
  }
  std::vector<TeamScore> scores() const override {
    std::vector<TeamScore> scores;
    for (const Score& score : engine_.world.All<Score>().Of(0)) {
      scores.push_back({.team = score.team, .score = score.points});
    }
    return scores;
  }

  std::optional<UnitView> FindUnit(UnitHandle unit) override {
    Unit* found = FindReachable(engine_, unit);
    if (found == nullptr) return std::nullopt;
    return ViewOf(engine_, *found);
  }
  void ListUnits(std::vector<UnitView>& units) override {
    units.clear();
    for (Unit& unit : engine_.All<Unit>().Of(0)) {
      if (unit.life != Life::kGone) units.push_back(ViewOf(engine_, unit));
    }
  }
  UnitId IdOf(UnitHandle unit) override {
    if (const Unit* found = engine_.Find(unit)) return Engine::IdOf(*found);
    if (unit.slot >= engine_.setup.seats || unit != HeroHandle({unit.slot})) return {};
    return Engine::IdOf(engine_.seat_keys[unit.slot], engine_.setup.units[unit.slot].type);
  }
  UnitHandle HandleOf(UnitId unit) override {
    if (by_id_.empty()) IndexIds();
    const auto found = std::ranges::lower_bound(by_id_, unit, {}, &IdEntry::id);
    return found != by_id_.end() && found->id == unit ? found->handle : UnitHandle{};
  }
  Fixed Attribute(UnitHandle unit, AttributeId attribute) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? ReadAttribute(engine_, *found, attribute) : Fixed{};
  }
  Reason Blocked(UnitHandle unit, MessageId message) override {
    Unit* found = FindReachable(engine_, unit);
    if (found == nullptr || !engine_.pack.Has(message)) return Reason::kTarget;
    return FindBlockReason(engine_, *found, message);
  }
  bool Sees(int32_t team, UnitHandle unit) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr && (team == 0 || Lookout(engine_, team).Sees(*found));
  }
  bool Sees(int32_t team, Vec2 point) override {
    return team == 0 || Lookout(engine_, team).Sees(ClampToWorld(point));
  }
  void ListWalls(std::vector<WallView>& walls) override { ListStandingWalls(engine_, walls); }
  UnitHandle HeroOf(Seat seat) override { return FindHero(engine_, seat); }
  std::vector<AttributeView> Stats(Seat seat) override {
    Unit* hero = engine_.Find(FindHero(engine_, seat));
    return hero != nullptr ? StatsOf(engine_, *hero) : std::vector<AttributeView>();
  }
  std::vector<SlotView> Slots(UnitHandle unit) override {
    Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? SlotsOf(engine_, *found) : std::vector<SlotView>();
  }
  std::vector<AbilityView> Abilities(UnitHandle unit) override {
    Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? AbilitiesOf(engine_, *found) : std::vector<AbilityView>();
  }
  std::optional<AbilityView> FindAbility(UnitHandle unit, std::string_view name) override {
    Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? AbilityNamed(engine_, *found, name) : std::nullopt;
  }
  std::vector<VariableView> Variables(UnitHandle unit) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? VariablesOf(engine_, *found) : std::vector<VariableView>();
  }
  std::vector<std::string_view> Tags(UnitHandle unit) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? TagNamesOf(engine_, *found) : std::vector<std::string_view>();
  }
  std::vector<std::string_view> Choices(UnitHandle unit, MessageId message) override {
    Unit* found = FindReachable(engine_, unit);
    if (found == nullptr || !engine_.pack.Has(message)) return {};
    return OpenChoices(engine_, *found, message);
  }
  const Terrain& terrain() override { return engine_.indexes.terrain; }
  Engine* engine() override { return &engine_; }
  Activity Activities(UnitHandle unit, Flicks ago) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? ActivityOf(engine_, *found, ago) : Activity{};
  }
  Inspection Inspect(UnitHandle unit) override {
    const Unit* found = FindReachable(engine_, unit);
    return found != nullptr ? InspectionOf(engine_, *found) : Inspection{};
  }
  void WatchHitboxes(std::vector<HitboxView>* hitboxes) override {
    engine_.audience.hitboxes = hitboxes;
  }

 private:
  struct IdEntry {
    UnitId id;
    UnitHandle handle;
  };

  const Header& header() const { return engine_.world.header; }
  Flicks EndOf(FrameNumber frame) const {
    return std::min(LastFlickOf(frame, engine_.setup.hz), engine_.setup.length);
  }

  // Leaves the frame's inputs that are still to run in order of time, and otherwise as they came.
  void StampInputs(const Frame& frame) {
    stamps_.clear();
    size_t index = 0;
    const auto stamp = [&](uint32_t early) {
      const Flicks due = StampOf(frame.number, early, engine_.setup.hz);
      if (!reached_ || due > *reached_) stamps_.emplace_back(due.count, index);
      ++index;
    };
    for (const Presence& presence : frame.presence) stamp(presence.early);
    for (const Message& message : frame.messages) stamp(message.early);
    std::ranges::sort(stamps_);
    inputs_.clear();
    for (const auto& [due, at] : stamps_) {
      SeatInput& input = inputs_.emplace_back();
      input.due = {due};
      if (!ReadInput(frame, at, input) || !HasSender(engine_, input)) inputs_.pop_back();
    }
  }

  // The frame's presences are counted first, and then its messages.
  bool ReadInput(const Frame& frame, size_t index, SeatInput& input) const {
    if (index < frame.presence.size()) {
      input.kind = frame.presence[index].present ? InputKind::kCame : InputKind::kWent;
      input.seat = frame.presence[index].seat;
      return true;
    }
    const Message& message = frame.messages[index - frame.presence.size()];
    if (!engine_.pack.Has(message.name)) return false;
    input.seat = message.seat;
    input.addressee = message.unit;
    input.press = MakePress(engine_.pack, message);
    return true;
  }

  void TakeWorld(const World& world) {
    CopyWorld(world, engine_.world);
    by_id_.clear();
    engine_.SetTime(world.header.now);
    engine_.findings.clear();
    FitToUnits(engine_);
  }

  void IndexIds() {
    for (const Unit& unit : engine_.All<Unit>().Of(0)) {
      if (unit.life != Life::kGone) by_id_.push_back({Engine::IdOf(unit), Engine::HandleOf(unit)});
    }
    std::ranges::sort(by_id_, {}, &IdEntry::id);
  }

  void ShowOpenHitboxes() {
    for (const Unit& unit : engine_.All<Unit>().Of(0)) {
      for (const Hitbox& hitbox : engine_.Of<Hitbox>(unit)) {
        engine_.audience.hitboxes->push_back(ViewOf(engine_, hitbox));
      }
    }
  }

  Engine engine_;
  std::vector<std::pair<int64_t, size_t>> stamps_;  // Each input's time, and its index.
  std::vector<SeatInput> inputs_;
  std::optional<Flicks> reached_;         // How far a frame has come that has run in part.
  std::optional<uint64_t> records_hash_;  // While no instant has run since it was worked out.
  std::vector<IdEntry> by_id_;            // Likewise, or else empty.
};

}  // namespace

std::unique_ptr<Kernel> MakeKernel(std::shared_ptr<const Pack> pack, Setup setup, Side side) {
  return std::make_unique<LiveKernel>(std::move(pack), std::move(setup), side);
}

}  // namespace tickgate
