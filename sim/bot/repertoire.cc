#include "sim/bot/repertoire.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "sim/bot/survey.h"

namespace tickgate::bot {
namespace {

bool IsNamedFor(std::string_view name, std::string_view word) {
  return name.find(word) != std::string_view::npos;
}

// For a unit whose tree attacks for it, and so shows no reach of any message's.
Fixed RangeAttributeOf(const Pack& pack, UnitTypeId type) {
  for (const AttributeDef& def : pack[type].attributes) {
    const std::string_view name = pack[def.name].name;
    if (name == "range" || name == "reach" || name == "attack_range") return def.value;
  }
  return {};
}

// A message, as the skill in its slot makes it.
struct Offer {
  MessageId id;
  const MessageDef& message;
  Survey survey;
  Aim aim = Aim::kNone;
  Fixed range;
  bool for_ally = false;
  bool for_enemy = false;
};

class RepertoireReader {
 public:
  RepertoireReader(const Pack& pack, UnitTypeId type) : pack_(pack), type_(type) {}

  void Read(MessageId id, const SlotView* slot) {
    const MessageDef& message = pack_[id];
    const SkillId skill = slot != nullptr ? pack_.Find<Skill>(slot->skill) : SkillId{};
    if (message.slot && (!skill || !pack_[skill].tree)) return;
    Offer offer{id, message, Survey(pack_, type_, id, skill), message.aim};
    if (skill && pack_[skill].aim != Aim::kNone) offer.aim = pack_[skill].aim;
    offer.range = slot != nullptr ? slot->range : offer.survey.Guess(message.range);
    for (const ExpressionId test :
         {message.condition, skill ? pack_[skill].condition : ExpressionId{}}) {
      offer.for_ally = offer.for_ally || Mentions(pack_, test, "ally");
      offer.for_enemy = offer.for_enemy || Mentions(pack_, test, "enemy");
    }
    if (!ReadGain(offer) && !ReadWalk(offer) && !ReadAttackOrder(offer)) ReadTactic(offer);
  }

  Repertoire Finish() {
    // Where there are orders, one that does nothing but signal is likely to call them off.
    if (!read_.attack.message)
      read_.tactics.insert(read_.tactics.end(), hints_.begin(), hints_.end());
    // A hero that it has been given is one that it keeps.
    if (!read_.can_fight()) read_.gains.insert(read_.gains.end(), picks_.begin(), picks_.end());
    std::optional<Fixed> shortest;
    for (const Tactic& tactic : read_.tactics) {
      if (tactic.reach.raw == 0 || tactic.use != Tactic::Use::kAttack) continue;
      shortest = std::min(shortest.value_or(tactic.reach), tactic.reach);
      read_.longest_reach = std::max(read_.longest_reach, tactic.reach);
    }
    const Fixed radius = pack_[type_].radius;
    read_.reach = shortest.value_or(radius);
    if (read_.attack.message) {
      read_.reach = std::max(RangeAttributeOf(pack_, type_), radius * Fixed::FromInt(4));
    }
    read_.longest_reach = std::max(read_.longest_reach, read_.reach);
    return std::move(read_);
  }

 private:
  // Whether the message only leaves word, and the unit does such a thing by itself.
  bool Delegates(const Offer& offer, unsigned deeds) {
    if (!offer.survey.Any(kSignals) || offer.survey.Any(kHurts | kWalks | kSpawns | kCools)) {
      return false;
    }
    if (!nature_) nature_.emplace(pack_, type_);
    return nature_->Any(deeds);
  }

  // Says whether the message is dealt with, as a sale is by being left out.
  bool ReadGain(const Offer& offer) {
    const Survey& survey = offer.survey;
    if (offer.message.choices) {
      if (survey.Any(kSpawns)) {
        picks_.push_back(offer.id);
      } else if (survey.Any(kGains) ? !IsSale(offer) : !survey.Any(kLoses)) {
        read_.gains.push_back(offer.id);
      }
      return true;
    }
    const unsigned others = kHurts | kSpawns | kWalks | kDashes | kTeleports | kLasts | kCools;
    if (offer.aim != Aim::kNone || offer.message.slot || !survey.Any(kGains) ||
        survey.Any(others)) {
      return false;
    }
    if (IsSale(offer)) return true;
    if (!offer.message.condition && !survey.Any(kCosts)) return false;
    read_.gains.push_back(offer.id);
    return true;
  }

  // A recipe also takes things away, so only the name can tell.
  static bool IsSale(const Offer& offer) {
    return std::ranges::any_of(std::array{"sell", "drop", "swap"}, [&](const char* word) {
      return IsNamedFor(offer.message.name, word);
    });
  }

  bool ReadWalk(const Offer& offer) {
    const Survey& survey = offer.survey;
    if (offer.message.slot || survey.Any(kCosts)) return false;
    if (offer.aim == Aim::kDirection && survey.Any(kSteers) && !survey.Any(kCools)) {
      if (!read_.steer || offer.message.stick) read_.steer = offer.id;
      return true;
    }
    const bool walks = survey.Any(kWalks) && (!survey.Any(kCools) || survey.Any(kRepeats));
    if (offer.aim != Aim::kPoint || !(walks || Delegates(offer, kWalks))) return false;
    const std::string_view name = offer.message.name;
    const bool fights = survey.Any(kHurts) || IsNamedFor(name, "attack");
    const int32_t merit = (fights ? 1 : 4) + (walks ? 1 : 0) + (IsNamedFor(name, "move") ? 1 : 0);
    if (merit > walk_merit_) {
      walk_merit_ = merit;
      read_.walk_to = offer.id;
    }
    if (fights) OfferAttack({offer.id, Aim::kPoint, true}, 1);
    return true;
  }

  bool ReadAttackOrder(const Offer& offer) {
    const Survey& survey = offer.survey;
    if (offer.aim != Aim::kUnit || survey.Any(kCosts) || (offer.for_ally && !offer.for_enemy)) {
      return false;
    }
    const bool pursues = survey.Any(kWalks) && !(offer.message.slot && survey.Any(kCools));
    const bool delegates = !offer.message.slot && Delegates(offer, kHurts | kCasts);
    if (!pursues && !delegates) return false;
    // What only walks is an order to follow.
    if (pursues && !survey.Any(kHurts | kCasts | kSpawns | kSignals)) return true;
    const int32_t merit = 2 + (survey.Any(kHurts) ? 1 : 0) + (offer.for_enemy ? 1 : 0) +
                          (IsNamedFor(offer.message.name, "attack") ? 2 : 0);
    OfferAttack({offer.id, Aim::kUnit, delegates || survey.Any(kRepeats)}, merit);
    return true;
  }

  void OfferAttack(const Order& order, int32_t merit) {
    if (merit <= attack_merit_) return;
    attack_merit_ = merit;
    read_.attack = order;
  }

  void ReadTactic(const Offer& offer) {
    using enum Tactic::Use;
    const Survey& survey = offer.survey;
    Tactic tactic{.message = offer.id,
                  .aim = offer.aim,
                  .costly = survey.Any(kCosts),
                  .harms = survey.Any(kHurts)};
    const bool goes_to_aim = offer.aim == Aim::kUnit || !survey.Any(kDashes) || !tactic.harms;
    if (offer.range.raw > 0 && goes_to_aim) {
      tactic.reach = offer.range;
    } else if (tactic.harms) {
      tactic.reach = survey.reach();
    }
    if (offer.for_ally ? !offer.for_enemy
                       : survey.Any(kHeals) && !tactic.harms && !offer.for_enemy) {
      tactic.use = kAid;
    } else if (!tactic.harms && survey.Any(kDashes | kTeleports)) {
      tactic.use = offer.aim == Aim::kNone && !survey.Any(kDashes) ? kRecall : kEscape;
    }
    const bool acts =
        survey.Any(kHurts | kHeals | kSpawns | kDashes | kTeleports | kCosts | kCools);
    (acts ? read_.tactics : hints_).push_back(tactic);
  }

  const Pack& pack_;
  UnitTypeId type_;
  std::optional<Survey> nature_;
  Repertoire read_;
  std::vector<Tactic> hints_;
  std::vector<MessageId> picks_;
  int32_t walk_merit_ = 0;
  int32_t attack_merit_ = 0;
};

}  // namespace

Repertoire ReadRepertoire(const Pack& pack, UnitTypeId type, std::span<const SlotView> slots) {
  RepertoireReader reader(pack, type);
  for (const MessageDef& message : pack.messages) {
    const MessageId id = pack.IdOf(message);
    if (pack[type].has_controls && !Covers(pack[type].controls, id, message)) continue;
    if (!message.sequence.empty()) continue;
    const auto slot = std::ranges::find(slots, id, &SlotView::message);
    reader.Read(id, slot != slots.end() ? &*slot : nullptr);
  }
  return reader.Finish();
}

AttributeId HealthIn(const Pack& pack) {
  return pack.damage_types.empty() ? pack.Find<AttributeName>("hp")
                                   : pack.damage_types[0].attribute;
}

Fixed ThreatOf(const Pack& pack, UnitTypeId type, Fixed sight) {
  const Survey survey(pack, type);
  if (!survey.Any(kHurts)) return {};
  for (const Fixed guess : {RangeAttributeOf(pack, type), survey.range(), survey.reach()}) {
    if (guess.raw > 0) return guess;
  }
  return sight;
}

}  // namespace tickgate::bot
