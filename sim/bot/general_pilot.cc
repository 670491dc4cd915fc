// The general bot, which learns from the pack what its unit can do, and so plays any pack.
#include <algorithm>
#include <optional>
#include <utility>

#include "sim/bot/morale.h"
#include "sim/bot/movement.h"
#include "sim/bot/pilot.h"
#include "sim/bot/repertoire.h"
#include "sim/bot/scene.h"
#include "sim/bot/search.h"
#include "sim/bot/shop.h"

namespace tickgate::bot {
namespace {

// A person reacts in about a quarter of a second, and holds a button for up to most of one.
constexpr int64_t kQuickestMs = 150;
constexpr int64_t kSlowestMs = 330;
constexpr int64_t kLongestHoldMs = 800;
constexpr int64_t kShoppingMs = 1000;
constexpr int64_t kOrderOfOneBlowMs = 1200;
constexpr int64_t kStandingOrderMs = 4000;
constexpr int64_t kRecallMs = 9000;
constexpr int64_t kPatienceMs = 8000;   // It leaves a target that it can't hurt in this,
constexpr int64_t kShunningMs = 30000;  // for this long.

class GeneralPilot final : public Pilot {
 public:
  explicit GeneralPilot(bool busy) : busy_(busy), movement_(busy) {}

  Flicks Play(Turn& turn) override {
    if (held_ && turn.now >= release_due_) Release(turn);
    if (turn.now >= next_thought_) {
      // A client's turns come a little late, which mustn't slow its pace.
      const Flicks late = std::min(turn.now - next_thought_, {kQuickestMs * kMillisecond.count});
      next_thought_ = turn.After(turn.Between(kQuickestMs, kSlowestMs)) - late;
      Decide(turn);
    }
    if (busy_ && !movement_.Fidget(turn, repertoire_) && !repertoire_.tactics.empty()) {
      Press(turn, Aimed(turn, repertoire_.tactics[AnyTactic(turn)], nullptr));
    }
    return held_ ? std::min(next_thought_, release_due_) : next_thought_;
  }

 private:
  void Decide(Turn& turn) {
    Study(turn);
    if (turn.now >= next_shopping_) {
      next_shopping_ = turn.After(kShoppingMs);
      Shop(turn, repertoire_.gains, slots_);
    }
    if (!repertoire_.can_fight() && turn.unit.handle != turn.simulation.HeroOf(turn.player.seat)) {
      return;
    }
    scene_.Look(turn, health_id_,
                std::max({repertoire_.longest_reach * Fixed::FromInt(2), turn.unit.sight,
                          turn.pack.cell_size * Fixed::FromInt(14)}));
    morale_.Update(turn, turn.simulation.Attribute(turn.unit.handle, health_id_),
                   scene_.has_base());
    const bool retreating = morale_.retreating();
    if (retreating && Recall(turn)) return;
    const std::optional<Figure> target = ChooseTarget(turn);
    // An order would call off a skill that takes time to cast.
    if (Fight(turn, target ? &*target : nullptr, retreating) && repertoire_.attack.message) {
      order_expires_ = {};
      next_thought_ = turn.After(2 * kSlowestMs);
      return;
    }
    Move(turn, target ? &*target : nullptr, retreating);
  }

  // The unit may have other skills by now.
  void Study(const Turn& turn) {
    std::vector<SlotView> present = turn.simulation.Slots(turn.unit.handle);
    const auto are_alike = [](const SlotView& a, const SlotView& b) {
      return a.message == b.message && a.skill == b.skill && a.range == b.range;
    };
    if (std::exchange(studied_, true) && std::ranges::equal(slots_, present, are_alike)) return;
    slots_ = std::move(present);
    health_id_ = HealthIn(turn.pack);
    repertoire_ = ReadRepertoire(turn.pack, turn.unit.type, slots_);
  }

  // Says whether it is waiting to be taken home.
  bool Recall(Turn& turn) {
    if (!morale_.going_home() || IsHome(turn) || !scene_.enemies().empty()) return false;
    if (turn.now < recall_ends_) return true;
    if (turn.now < next_recall_) return false;
    for (const Tactic& tactic : repertoire_.tactics) {
      if (tactic.use != Tactic::Use::kRecall || !turn.Passes({.name = tactic.message})) continue;
      movement_.Yield(turn, repertoire_);
      Press(turn, {.name = tactic.message});
      recall_ends_ = turn.After(kRecallMs);
      next_recall_ = turn.After(kShunningMs);
      return true;
    }
    return false;
  }

  // The nearest and the weakest come first. So of minions in reach, it hits the one that will die.
  Fixed CostOf(const Turn& turn, const Figure& enemy) const {
    const Fixed unit = std::max(repertoire_.reach, turn.pack.cell_size * Fixed::FromInt(3));
    Fixed cost = std::max(enemy.gap - repertoire_.reach, {}) + Share(enemy.gap, 1, 16);
    cost = cost + unit * std::min(enemy.health / morale_.best_health(), Fixed::FromInt(2));
    if (enemy.role == Role::kHero) cost = cost - Share(unit, 1, 3);
    return enemy.handle == target_ ? cost - Share(unit, 1, 10) : cost;
  }

  std::optional<Figure> ChooseTarget(Turn& turn) {
    std::erase_if(shunned_, [&](const auto& entry) { return turn.now >= entry.second; });
    const auto is_shunned = [&](const Figure& enemy) {
      return std::ranges::count(shunned_, enemy.handle, &Shunned::first) != 0 ||
             IsOutOfBounds(turn, enemy);
    };
    std::optional<Figure> best;
    Fixed least = kFixedMax;
    for (const Figure& enemy : scene_.enemies()) {
      const Fixed cost = CostOf(turn, enemy);
      if (cost >= least || is_shunned(enemy) || IsCovered(turn, enemy)) continue;
      least = cost;
      best = enemy;
    }
    if (!best) {
      best = scene_.FindDistant(turn, [&](const Figure& enemy) {
        return is_shunned(enemy) ? kFixedMax
                                 : search_.CostOfJourney(turn, enemy, scene_.has_base());
      });
    }
    WatchProgress(turn, best);
    return best;
  }

  // Whether it is a structure that the gate won't let the unit attack.
  bool IsOutOfBounds(const Turn& turn, const Figure& enemy) const {
    const Order& order = repertoire_.attack;
    return enemy.role == Role::kStructure && order.aim == Aim::kUnit && enemy.handle != ordered_ &&
           !turn.pack[order.message].range && !turn.pack[order.message].slot &&
           !turn.Passes({.name = order.message, .target = enemy.handle});
  }

  // Whether it would have to stand under a tower to attack that.
  bool IsCovered(const Turn& turn, const Figure& enemy) const {
    if (!scene_.has_base()) return false;
    const Vec2 back = WithLength(turn.unit.position - enemy.position,
                                 std::min(enemy.gap, repertoire_.reach) + enemy.radius);
    return scene_.IsGuarded(enemy.position + back, turn.pack.cell_size);
  }

  // A structure may be out of harm's way until others have fallen.
  void WatchProgress(const Turn& turn, const std::optional<Figure>& target) {
    const bool engaged = target && target->handle == target_ && target->role == Role::kStructure &&
                         target->gap <= repertoire_.reach + turn.pack.cell_size;
    if (!engaged || target->health < target_health_) patience_ends_ = turn.After(kPatienceMs);
    if (turn.now >= patience_ends_) shunned_.emplace_back(target_, turn.After(kShunningMs));
    target_ = target ? target->handle : UnitHandle{};
    target_health_ = target ? target->health : Fixed{};
  }

  void Move(Turn& turn, const Figure* target, bool retreating) {
    const Vec2 here = turn.unit.position;
    if (scene_.has_base() && IsHome(turn)) search_.SetOut(turn);
    if (const auto outpost = search_.Outpost(turn);
        outpost && !retreating && scene_.enemies().empty()) {
      return movement_.GoTo(turn, repertoire_, *outpost);
    }
    if (target != nullptr) search_.Saw(turn, target->position);
    if (morale_.going_home() || (scene_.has_base() && retreating) || scene_.IsGuarded(here, {})) {
      ordered_ = {};
      return movement_.GoTo(turn, repertoire_, HomeOf(turn));
    }
    if (target != nullptr && !retreating && Attack(turn, *target)) return;
    ordered_ = {};
    if (target == nullptr) {
      const std::optional<Vec2> goal = search_.Goal(turn);
      return goal ? Advance(turn, *goal) : movement_.Wander(turn, repertoire_);
    }
    if (target->position == here) return movement_.Wander(turn, repertoire_);
    const Vec2 toward = WithLength(target->position - here, kFixedOne);
    const Fixed wanted = Share(repertoire_.reach, 3, 4);
    if (retreating || (repertoire_.steer && target->gap < Share(wanted, 1, 2))) {
      movement_.Head(turn, repertoire_, Turned(toward, 160 * movement_.side()));
    } else if (target->gap > wanted || !HasShotAt(turn, *target)) {
      Advance(turn, target->position);
    } else if (repertoire_.steer) {
      movement_.Head(turn, repertoire_, Turned(toward, 80 * movement_.side()));
    } else {
      // One that walks by orders stands to fight, since an order may call off a blow.
      const bool crowded =
          target->gap < Share(wanted, 1, 3) && wanted > turn.pack.cell_size * Fixed::FromInt(2);
      movement_.GoTo(turn, repertoire_, crowded ? here - toward * Share(wanted, 1, 2) : here);
    }
  }

  // It waits for minions at the edge of a tower's range.
  void Advance(Turn& turn, Vec2 goal) {
    const Vec2 here = turn.unit.position;
    const Fixed step = turn.pack.cell_size;
    if (scene_.has_base() && scene_.IsGuarded(here + WithLength(goal - here, step), step)) {
      return repertoire_.walk_to ? movement_.GoTo(turn, repertoire_, here)
                                 : movement_.Yield(turn, repertoire_);
    }
    movement_.GoTo(turn, repertoire_, goal);
  }

  // Says whether the pack's own order is at work. It is given again only now and then, since that
  // may begin the blow again.
  bool Attack(Turn& turn, const Figure& target) {
    const Order& order = repertoire_.attack;
    const Fixed near = repertoire_.reach + turn.pack.cell_size * Fixed::FromInt(6);
    if (!order.message || busy_ || target.gap > near) return false;
    if (ordered_ == target.handle && turn.now < order_expires_) return true;
    Message message{.name = order.message};
    if (order.aim == Aim::kUnit) message.target = target.handle;
    if (order.aim == Aim::kPoint) message.aim = target.position;
    if (!turn.Passes(message)) return ordered_ == target.handle;
    movement_.Yield(turn, repertoire_);
    ordered_ = target.handle;
    order_expires_ = turn.After(order.stands ? kStandingOrderMs : kOrderOfOneBlowMs);
    return turn.Send(message);
  }

  static bool HasShotAt(const Turn& turn, const Figure& enemy) {
    return turn.simulation.IsClear(turn.unit, enemy.position, {}, Passage::kMove);
  }

  size_t AnyTactic(Turn& turn) const { return turn.player.dice.Below(repertoire_.tactics.size()); }

  // Says whether it used anything.
  bool Fight(Turn& turn, const Figure* target, bool retreating) {
    const std::vector<Tactic>& tactics = repertoire_.tactics;
    const size_t first = AnyTactic(turn);
    for (size_t i = 0; i < tactics.size() && !held_; ++i) {
      const Tactic& tactic = tactics[(first + i) % tactics.size()];
      const std::optional<Message> press = Plan(turn, tactic, target, retreating);
      if (press && turn.Passes(*press)) return Press(turn, *press);
    }
    return false;
  }

  std::optional<Message> Plan(Turn& turn, const Tactic& tactic, const Figure* target,
                              bool retreating) const {
    using enum Tactic::Use;
    if (tactic.use == kAid) return PlanAid(turn, tactic);
    if (tactic.use == kRecall) return std::nullopt;
    const bool walks = repertoire_.steer || repertoire_.walk_to;
    if (target == nullptr) {
      const bool idle = !walks && tactic.reach.raw == 0 && tactic.aim != Aim::kUnit;
      return idle ? std::optional(Aimed(turn, tactic, nullptr)) : std::nullopt;
    }
    // What shows no reach is for when the fight is near or, for a unit that can't walk, any time.
    const bool in_fight = !walks || target->gap <= repertoire_.reach * Fixed::FromInt(2);
    if (tactic.use == kEscape) {
      if (!retreating || !in_fight) return std::nullopt;
      Figure refuge{.position = turn.unit.position + (turn.unit.position - target->position)};
      if (scene_.has_base()) refuge.position = HomeOf(turn);
      return Aimed(turn, tactic, &refuge);
    }
    if (morale_.going_home() && repertoire_.attack.message) return std::nullopt;
    const Figure* victim = target;
    if (tactic.costly && scene_.has_base()) {
      for (const Figure& enemy : scene_.enemies()) {
        if (enemy.role == Role::kHero && enemy.gap <= tactic.reach) victim = &enemy;
      }
      if (victim->role != Role::kHero && turn.Between(0, 15) != 0) return std::nullopt;
    }
    const bool suits =
        tactic.reach.raw == 0
            ? in_fight
            : victim->gap <= tactic.reach && (tactic.aim == Aim::kUnit || HasShotAt(turn, *victim));
    return suits ? std::optional(Aimed(turn, tactic, victim)) : std::nullopt;
  }

  // For the weakest of its team's heroes that it can reach, if that is hurt.
  std::optional<Message> PlanAid(Turn& turn, const Tactic& tactic) const {
    const Figure self{
        .handle = turn.unit.handle, .position = turn.unit.position, .health = morale_.health()};
    const Figure* weakest = &self;
    for (const Figure& ally : scene_.allied_heroes()) {
      const bool reaches =
          tactic.aim != Aim::kNone && (tactic.reach.raw == 0 || ally.gap <= tactic.reach);
      if (reaches && ally.health < weakest->health) weakest = &ally;
    }
    const bool needed = weakest->health < Share(morale_.best_health(), 3, 4) ||
                        !(repertoire_.steer || repertoire_.walk_to);
    return needed ? std::optional(Aimed(turn, tactic, weakest)) : std::nullopt;
  }

  // No hand is quite steady.
  static Message Aimed(Turn& turn, const Tactic& tactic, const Figure* subject) {
    const UnitView& unit = turn.unit;
    Message message{.name = tactic.message};
    if (tactic.aim == Aim::kUnit && subject != nullptr) message.target = subject->handle;
    if (tactic.aim == Aim::kNone || tactic.aim == Aim::kUnit) return message;
    Vec2 way = subject != nullptr ? subject->position - unit.position : Vec2{};
    way = Turned(way == Vec2{} ? unit.facing : way, turn.Between(-4, 4));
    if (tactic.aim == Aim::kDirection) {
      message.aim = WithLength(way, kFixedOne);
      return message;
    }
    const Fixed most = Share(tactic.reach, 99, 100);
    if (most.raw > 0 && !IsWithin(way, most)) way = WithLength(way, most);
    message.aim = unit.position + way;
    if (tactic.aim == Aim::kVector) message.aim_end = message.aim + way;
    return message;
  }

  bool Press(Turn& turn, const Message& press) {
    if (held_) Release(turn);
    if (!turn.Send(press)) return false;
    const MessageDef& message = turn.pack[press.name];
    if (message.tracked || message.deferral == Deferral::kHeld) {
      held_ = press.name;
      release_due_ = turn.After(turn.Between(kQuickestMs, kLongestHoldMs));
    }
    return true;
  }

  void Release(Turn& turn) {
    if (turn.Send({.name = held_, .release = true})) held_ = {};
    release_due_ = turn.After(kQuickestMs);
  }

  using Shunned = std::pair<UnitHandle, Flicks>;

  bool busy_;
  Movement movement_;
  Morale morale_;
  Scene scene_;
  Search search_;
  Repertoire repertoire_;
  std::vector<SlotView> slots_;  // What that was read for.
  bool studied_ = false;
  Flicks next_thought_;
  Flicks next_shopping_;
  MessageId held_;
  Flicks release_due_;

  AttributeId health_id_;
  Flicks recall_ends_;
  Flicks next_recall_;

  UnitHandle target_;
  Fixed target_health_;
  Flicks patience_ends_;
  std::vector<Shunned> shunned_;
  UnitHandle ordered_;  // Whom it has told the unit to attack.
  Flicks order_expires_;
};

}  // namespace

std::unique_ptr<Pilot> MakeGeneralPilot(bool busy) { return std::make_unique<GeneralPilot>(busy); }

}  // namespace tickgate::bot
