// What a message or a type of unit does, as far as a bot can tell by reading the pack.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>
#include <vector>

#include "sim/pack/pack.h"

namespace tickgate::bot {

// Deeds, as bits. From kWalks on, each is something that the unit does to itself.
inline constexpr unsigned kHurts = 1U << 0U;
inline constexpr unsigned kHeals = 1U << 1U;
inline constexpr unsigned kSpawns = 1U << 2U;
inline constexpr unsigned kWalks = 1U << 3U;
inline constexpr unsigned kSteers = 1U << 4U;
inline constexpr unsigned kDashes = 1U << 5U;
inline constexpr unsigned kTeleports = 1U << 6U;
// It leaves word for the unit's own tree, hooks or machines.
inline constexpr unsigned kSignals = 1U << 7U;
// For good: an attribute, a status, or a slot's skill or level.
inline constexpr unsigned kGains = 1U << 8U;
inline constexpr unsigned kLoses = 1U << 9U;  // A status or a slot's skill.
inline constexpr unsigned kCasts = 1U << 10U;
inline constexpr unsigned kCosts = 1U << 11U;
inline constexpr unsigned kCools = 1U << 12U;
inline constexpr unsigned kLasts = 1U << 13U;
inline constexpr unsigned kRepeats = 1U << 14U;

// Whether the expression calls the function anywhere.
bool Mentions(const Pack& pack, ExpressionId id, std::string_view function);

// The greatest number in the expression, which is a fair guess at a distance or a speed. Attributes
// count as what units of the type begin with.
Fixed LargestIn(const Pack& pack, UnitTypeId type, ExpressionId id);

class Survey {
 public:
  // All that a press can run on a unit of the type.
  Survey(const Pack& pack, UnitTypeId type, MessageId message, SkillId in_slot);
  // All that such a unit does of its own accord.
  Survey(const Pack& pack, UnitTypeId type);

  bool Any(unsigned deeds) const { return (deeds_ & deeds) != 0; }
  // How far its blows and shots go.
  Fixed reach() const { return travel_ + size_; }
  // The longest range of its messages, its skills and its looks round.
  Fixed range() const { return range_; }
  Fixed Guess(ExpressionId id) const { return LargestIn(pack_, type_, id); }

 private:
  // `own` is false for what runs on another unit.
  struct Lead {
    Kind kind;
    uint32_t index;
    bool own;

    auto operator<=>(const Lead&) const = default;
  };

  void Finish();
  void Add(Kind kind, uint32_t index, bool own);
  void Add(const std::vector<ActionId>& actions, bool own);
  void Note(unsigned deeds, bool own);
  void NoteLooks(ExpressionId id);
  void Read(const Lead& lead);
  void ReadType(const UnitType& type, bool own);
  void ReadTraits(TraitsId traits, bool own);
  void ReadTree(NodeId id, bool own);
  void ReadAction(const Action& action, bool own);
  unsigned DeedsOf(const Action& action) const;
  bool IsForOthers(ExpressionId condition) const;

  const Pack& pack_;
  UnitTypeId type_;
  std::vector<Lead> leads_;
  std::set<Lead> known_;
  unsigned deeds_ = 0;
  Fixed travel_;
  Fixed size_;
  Fixed range_;
};

}  // namespace tickgate::bot
