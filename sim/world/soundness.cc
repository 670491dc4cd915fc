#include "sim/world/soundness.h"

#include <algorithm>

#include "sim/pack/names.h"
#include "sim/pack/ranges.h"

namespace tickgate {
namespace {

// Far past the longest match, and far short of overflowing.
constexpr int64_t kLastFrame = 2 * kMaxSeconds * kMaxHz;

// Like a pack's, but a world's times reach further, and its counts leave room to grow.
template <typename T>
bool HoldsWhatItsTypeAllows(const Pack& pack, const T& value) {
  if constexpr (std::is_same_v<T, Flicks> || std::is_same_v<T, int64_t>) {
    return value >= T{-kForever.count} && value <= T{kForever.count};
  } else if constexpr (std::is_same_v<T, Fixed>) {
    return value.raw != INT64_MIN;
  } else if constexpr (HasFields<T>) {
    bool good = true;
    VisitFields(value, [&](const auto&... fields) {
      good = (HoldsWhatItsTypeAllows(pack, fields) && ...);
    });
    return good;
  } else {
    return IsInRange(pack, value);
  }
}

bool IsHeading(Vec2 way) { return Abs(way.x) <= kFixedOne && Abs(way.y) <= kFixedOne; }
// From one place in the world to another, even after turning.
bool IsStep(Vec2 step) { return IsInWorld(Share(step, 1, 4)); }

// There is an IsSound for every record, so a new one can't be forgotten.
class Auditor {
 public:
  Auditor(const Pack& pack, World& world) : pack_(pack), world_(world), now_(world.header.now) {}

  bool IsSound(const Unit& unit) const {
    const Unit* owner = Find(unit.owner);
    return unit.type && (unit.life == Life::kAlive || unit.life == Life::kGone) &&
           owner != nullptr && owner->owner == unit.owner && unit.brood <= kMaxUnits &&
           IsSound(unit.leg) && IsHeading(unit.facing) && IsInWorld(unit.walk.aim) &&
           IsInWorld(unit.walk.waypoint) && IsSize(unit.walk.speed) && unit.work.count >= 0 &&
           unit.stops.count >= 0 && IsSound(unit.clock, now_);
  }

  bool IsSound(const Modifier&) const { return true; }
  bool IsSound(const Variable& variable) const {
    return variable.kind == static_cast<uint32_t>(Kind::kList) ||
           IsValue(variable.kind, variable.point);
  }
  bool IsSound(const ListItem& item) const { return IsValue(item.kind, item.point); }
  bool IsSound(const Allegiance& allegiance) const {
    return allegiance.status == 0 || allegiance.definition;
  }
  bool IsSound(const Seating&) const { return true; }
  bool IsSound(const Slot& slot) const {
    return slot.slot && slot.skill && std::min(slot.level, slot.own_level) >= kSkillsOwnLevel;
  }
  bool IsSound(const Tempo& tempo) const {
    if (!tempo.timeline) return false;
    const Clock& beside = world_.All<Unit>()[tempo.unit].clock;
    return IsSound(tempo.clock,
                   pack_[tempo.timeline].update == UpdateMode::kFixed ? beside.At(now_) : now_);
  }
  bool IsSound(const SignalCount&) const { return true; }
  bool IsSound(const Score&) const { return true; }

  bool IsSound(const Run& run) const {
    if (!run.timeline) return false;
    const Timeline& timeline = pack_[run.timeline];
    const auto is_offset = [&](Flicks time) { return time.count >= 0 && time <= timeline.length; };
    const Task* task = Find(run.task);
    return is_offset(run.next) && is_offset(run.mark) && is_offset(run.held_at) &&
           (run.backward == 0 || timeline.mode == PlayMode::kPingPong) &&
           (task == nullptr || task->unit == run.unit);
  }

  bool IsSound(const OpenClip& open) const {
    const Run* run = Find(open.run);
    return open.clip && open.pulse.count >= 0 && run != nullptr && run->unit == open.unit &&
           run->timeline == pack_[open.clip].timeline && run->phase != RunPhase::kResting;
  }

  bool IsSound(const Spread& spread) const { return HasItsClip(spread); }
  bool IsSound(const Move& move) const { return HasItsClip(move) && IsStep(move.step); }
  bool IsSound(const Follower&) const { return true; }
  bool IsSound(const Chase& chase) const {
    return HasItsClip(chase) && IsInWorld(chase.goal) && IsStep(chase.step) &&
           IsSize(chase.speed) && IsSize(chase.gap);
  }
  bool IsSound(const Attachment& attachment) const {
    return HasItsClip(attachment) && IsInWorld(attachment.offset);
  }
  bool IsSound(const Change&) const { return true; }
  bool IsSound(const Creation&) const { return true; }

  bool IsSound(const Hitbox& hitbox) const {
    return HasItsClip(hitbox) && Plays(hitbox.action, ActionRole::kHitbox) && hitbox.touches == 0 &&
           Find(hitbox.holder) != nullptr && IsSize(hitbox.size.x) && IsSize(hitbox.size.y) &&
           IsStep(hitbox.offset) && IsHeading(hitbox.facing) && IsInWorld(hitbox.position) &&
           hitbox.hits >= 0 && IsInWorld({hitbox.band.low, hitbox.band.high});
  }
  bool IsSound(const Touched&) const { return true; }
  bool IsSound(const Aura& aura) const {
    return HasItsClip(aura) && Plays(aura.action, ActionRole::kAura);
  }
  bool IsSound(const Cover&) const { return true; }
  bool IsSound(const Status& status) const { return status.status && status.stacks > 0; }
  bool IsSound(const Application&) const { return true; }
  bool IsSound(const ClipHold& hold) const { return HasItsClip(hold); }

  bool IsSound(const Task& task) const {
    if (!task.root || !task.node || !IsUnder(task.node, task.root)) return false;
    const Run* run = Find(task.run);
    if (run != nullptr && run->unit != task.unit) return false;
    const Task* parent = Find(task.parent);
    // Branches lie ever deeper in the tree, which bounds how far a cancellation can recurse.
    return parent == nullptr ||
           (parent->unit == task.unit && pack_[task.root].parent == parent->node &&
            parent->serial < task.serial);
  }

  bool IsSound(const Cooldown& cooldown) const {
    return cooldown.skill && cooldown.spent > 0 && IsInRange(pack_, cooldown.period);
  }
  bool IsSound(const Machine& machine) const {
    const UnitTypeId type = world_.All<Unit>()[machine.unit].type;
    return machine.state && Contains(pack_[type].machines, machine.machine) &&
           world_.All<Machine>().CountOf(machine.unit) <= kMaxMachinesPerUnit;
  }
  bool IsSound(const Trigger&) const { return true; }
  bool IsSound(const WaitingPress& waiting) const { return IsSound(waiting.press); }
  bool IsSound(const SeatInput& input) const {
    return input.kind != InputKind::kMessage || IsSound(input.press);
  }
  bool IsSound(const Lock& lock) const { return pack_.Has(lock.message); }
  bool IsSound(const HeldButton& button) const { return pack_.Has(button.message); }
  bool IsSound(const SequenceProgress&) const { return true; }

  bool IsSound(const Waypoint& waypoint) const { return IsInWorld(waypoint.place); }
  bool IsSound(const Jostle& jostle) const {
    return IsStep(jostle.step) && IsStep(jostle.wish) && IsStep(jostle.last_move);
  }
  bool IsSound(const Barrier& barrier) const {
    return barrier.traits && barrier.wall < pack_[barrier.traits].walls.size() &&
           IsInWorld(barrier.place) && IsHeading(barrier.facing) && barrier.facing != Vec2{};
  }
  bool IsSound(const Clearing& clearing) const { return clearing.wall < pack_.walls.size(); }
  bool IsSound(const Senses& senses) const {
    return IsSize(senses.sight) && IsSize(senses.detection);
  }
  bool IsSound(const Body& body) const {
    const Glide& glide = body.glide;
    const Flight& flight = body.flight;
    return pack_.has_bodies && world_.All<Body>().CountOf(body.unit) == 1 && body.member == 0 &&
           glide.since.count >= 0 && IsInWorld(glide.velocity) && IsSize(glide.drag) &&
           IsStep(glide.step) && flight.since.count >= 0 && IsSize(flight.height) &&
           IsSize(Abs(flight.climb)) && IsSize(flight.gravity) && IsSound(body.rise) &&
           IsSize(body.mass) && IsSize(body.tall) && IsHeading(body.normal) &&
           IsInWorld(body.impact);
  }

 private:
  template <typename T>
  const T* Find(Handle<T> handle) const {
    return world_.All<T>().Find(handle);
  }

  bool IsValue(uint32_t kind, Vec2 point) const {
    if (kind <= static_cast<uint32_t>(Kind::kUnit)) return true;
    return kind < static_cast<uint32_t>(Kind::kList) &&
           NameOf(pack_, Definition{static_cast<Kind>(kind), static_cast<uint32_t>(point.x.raw)});
  }
  static bool IsSound(const Clock& clock, Flicks now) {
    return clock.scale.raw >= 0 && clock.scale <= kFastestClock && clock.since <= now &&
           clock.since.count >= 0 && clock.local.count >= 0 &&
           clock.local.count / 16 <= clock.since.count;
  }
  bool IsSound(const Press& press) const {
    return press.message && IsInWorld(press.aim) && IsInWorld(press.aim_end);
  }
  bool IsSound(const Leg& leg) const {
    const bool lasts = leg.to == kForever ? !leg.moves() : leg.to - leg.from <= kLongestLeg;
    return leg.from.count >= 0 && leg.from <= now_ && now_ < leg.to && lasts &&
           IsInWorld(leg.start) && IsInWorld(leg.end);
  }

  bool IsSound(const Rise& rise) const {
    return rise.from.count >= 0 && rise.from <= now_ && now_ < rise.to &&
           (!rise.moves() || rise.to - rise.from <= kLongestLeg) &&
           IsInWorld({rise.start, rise.end}) && IsSize(Abs(rise.bulge));
  }

  // Only a clip that lasts takes such records with it when it closes.
  bool HasItsClip(const auto& record) const {
    const OpenClip* open = Find(record.clip);
    return open != nullptr && open->unit == record.unit && Lasts(pack_, pack_[open->clip]);
  }
  bool Plays(ActionId action, ActionRole role) const {
    return action && pack_[action].role == role;
  }
  bool IsUnder(NodeId node, NodeId root) const {
    while (node && node != root) node = pack_[node].parent;
    return node == root;
  }

  const Pack& pack_;
  World& world_;
  Flicks now_;
};

template <typename T>
bool IsSoundPool(const Pack& pack, World& world, const Pool<T>& pool) {
  const Auditor auditor(pack, world);
  std::vector<uint32_t> serials;
  for (uint32_t slot = 0; slot < pool.slots(); ++slot) {
    const T& record = pool[slot];
    if (record.serial == 0) continue;
    serials.push_back(record.serial);
    if (!HoldsWhatItsTypeAllows(pack, record) || !auditor.IsSound(record)) return false;
    if constexpr (OwnedByUnit<T>) {
      if (world.All<Unit>()[record.unit].life == Life::kGone) return false;
      if (T::kKind.limit != nullptr && pool.CountOf(record.unit) > kMaxRecordsPerUnit) return false;
    }
  }
  std::ranges::sort(serials);
  return std::ranges::adjacent_find(serials) == serials.end() &&
         (serials.empty() || serials.back() <= world.header.serial);
}

}  // namespace

std::string_view FindUnsoundPart(const Pack& pack, World& world) {
  const Header& header = world.header;
  if (header.next_frame.value < 0 || header.next_frame.value > kLastFrame ||
      !IsInRange(pack, header.now) || header.stage >= MatchStage::kCount ||
      (header.stage == MatchStage::kPlaced && header.now.count != 0)) {
    return "frames";
  }
  const auto is_number = [&](Fixed value) { return HoldsWhatItsTypeAllows(pack, value); };
  if (world.attributes.size() != size_t{world.All<Unit>().slots()} * pack.attributes_per_unit ||
      !std::ranges::all_of(world.attributes, is_number)) {
    return "attributes";
  }
  for (const Tally& work : world.server_work) {
    if (work.count < 0 || !HoldsWhatItsTypeAllows(pack, work)) return "server's records";
  }
  std::string_view unsound;
  ForEachPool(world, [&]<typename T>(const Pool<T>& pool) {
    if (unsound.empty() && !IsSoundPool(pack, world, pool)) unsound = T::kKind.name;
  });
  return unsound;
}

}  // namespace tickgate
