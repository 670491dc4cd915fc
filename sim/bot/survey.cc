#include "sim/bot/survey.h"

#include <algorithm>
#include <utility>

#include "sim/pack/names.h"

namespace tickgate::bot {
namespace {

constexpr size_t kMostLeads = 2000;

constexpr std::pair<std::string_view, unsigned> kDeedsOfVerbs[] = {
    {"damage", kHurts},     {"hitbox", kHurts},  {"heal", kHeals},
    {"spawn", kSpawns},     {"walk_to", kWalks}, {"chase", kWalks},
    {"move", kDashes},      {"push", kDashes},   {"teleport", kTeleports},
    {"remember", kSignals}, {"emit", kSignals},  {"trigger", kSignals},
    {"retarget", kSignals}, {"add", kGains},     {"set", kGains | kSignals},
    {"dispel", kLoses},     {"cast", kCasts},
};

bool Calls(const Pack& pack, const Expression& expression, std::string_view function) {
  return expression.op == Operator::kCall && pack.functions[expression.operand].name == function;
}

}  // namespace

bool Mentions(const Pack& pack, ExpressionId id, std::string_view function) {
  return id && (Calls(pack, pack[id], function) ||
                std::ranges::any_of(pack[id].children, [&](ExpressionId child) {
                  return Mentions(pack, child, function);
                }));
}

Fixed LargestIn(const Pack& pack, UnitTypeId type, ExpressionId id) {
  if (!id) return {};
  const Expression& expression = pack[id];
  if (expression.op == Operator::kNumber) return Abs(Fixed{expression.operand});
  if (expression.op == Operator::kAttribute) {
    return Abs(FirstValueOf(pack, type, AttributeId::At(expression.operand)));
  }
  Fixed largest;
  for (const ExpressionId child : expression.children) {
    largest = std::max(largest, LargestIn(pack, type, child));
  }
  return largest;
}

Survey::Survey(const Pack& pack, UnitTypeId type, MessageId message, SkillId in_slot)
    : pack_(pack), type_(type) {
  Add(Kind::kMessage, message.index, true);
  Add(Kind::kSkill, in_slot.index, true);
  Finish();
}

Survey::Survey(const Pack& pack, UnitTypeId type) : pack_(pack), type_(type) {
  Add(Kind::kUnitType, type.index, true);
  for (const SlotDef& slot : pack[type].slots) Add(Kind::kSkill, slot.skill.index, true);
  Finish();
}

// Reading a lead adds more.
void Survey::Finish() {
  for (size_t i = 0; i < leads_.size(); ++i) Read(Lead(leads_[i]));
}

void Survey::Add(Kind kind, uint32_t index, bool own) {
  const Lead lead{kind, index, own};
  if (index == kNoIndex || leads_.size() >= kMostLeads) return;
  if (kind == Kind::kActions || known_.insert(lead).second) leads_.push_back(lead);
}

void Survey::Add(const std::vector<ActionId>& actions, bool own) {
  for (const ActionId id : actions) Add(Kind::kActions, id.index, own);
}

void Survey::Note(unsigned deeds, bool own) { deeds_ |= own ? deeds : deeds & (kWalks - 1U); }

void Survey::NoteLooks(ExpressionId id) {
  if (!id) return;
  const Expression& term = pack_[id];
  if (term.children.size() > 1 && (Calls(pack_, term, "nearest") || Calls(pack_, term, "around"))) {
    range_ = std::max(range_, Guess(term.children[1]));
  }
  for (const ExpressionId child : term.children) NoteLooks(child);
}

void Survey::Read(const Lead& lead) {
  const auto [kind, index, own] = lead;
  if (kind == Kind::kActions) ReadAction(pack_.actions[index], own);
  if (kind == Kind::kUnitType) ReadType(pack_.unit_types[index], own);
  if (kind == Kind::kMessage) {
    const MessageDef& message = pack_.messages[index];
    range_ = std::max(range_, Guess(message.range));
    Add(message.actions, own);
    Add(message.release, own);
  } else if (kind == Kind::kSkill) {
    const Skill& skill = pack_.skills[index];
    const bool cools = skill.cooldown.seconds || skill.cooldown.literal.count != 0;
    Note(kCasts | (skill.cost.empty() ? 0U : kCosts) | (cools ? kCools : 0U), own);
    range_ = std::max(range_, Guess(skill.range));
    ReadTree(skill.tree, own);
  } else if (kind == Kind::kTimeline) {
    const Timeline& timeline = pack_.timelines[index];
    Note(kLasts | (timeline.mode == PlayMode::kOnce ? 0U : kRepeats), own);
    for (const ClipId clip : timeline.clips) Add(Kind::kActions, pack_[clip].action.index, own);
  } else if (kind == Kind::kStatus) {
    Add(Kind::kTimeline, pack_.statuses[index].timeline.index, own);
    ReadTraits(pack_.statuses[index].traits, own);
  }
}

void Survey::ReadType(const UnitType& type, bool own) {
  Add(Kind::kTimeline, type.timeline.index, own);
  ReadTree(type.tree, own);
  ReadTraits(type.traits, own);
  for (const MachineId machine : type.machines) {
    for (const StateId state : pack_[machine].states) {
      Add(Kind::kTimeline, pack_[state].timeline.index, own);
      ReadTraits(pack_[state].traits, own);
    }
  }
}

void Survey::ReadTraits(TraitsId traits, bool own) {
  if (!traits) return;
  for (const Hook& hook : pack_[traits].hooks) Add(hook.actions, own);
}

void Survey::ReadTree(NodeId id, bool own) {
  if (!id) return;
  const Node& node = pack_[id];
  if (node.kind == NodeKind::kRepeat && !node.expression) Note(kRepeats, own);
  if (node.kind == NodeKind::kWait) Note(kLasts, own);
  NoteLooks(node.expression);
  Add(Kind::kActions, node.action.index, own);
  Add(Kind::kTimeline, node.timeline.index, own);
  for (const NodeId child : node.children) ReadTree(child, own);
}

bool Survey::IsForOthers(ExpressionId condition) const {
  if (!condition || !Calls(pack_, pack_[condition], "is")) return false;
  const std::vector<ExpressionId>& arguments = pack_[condition].children;
  return arguments.size() == 1 && pack_[arguments[0]].op == Operator::kName &&
         pack_[arguments[0]].operand != type_.index;
}

unsigned Survey::DeedsOf(const Action& action) const {
  const ActionDef& spec = pack_.verb_specs[action.verb.index];
  if (spec.since == 0) return 0;
  const std::vector<Argument>& arguments = action.arguments;
  if (spec.name == "steer") return arguments[0].given ? kSteers : 0U;
  if (spec.name == "equip")
    return Mentions(pack_, arguments[1].expression, "none") ? kLoses : kGains;
  if (spec.name == "apply") {
    const bool named = arguments[0].index != kNoIndex;
    return arguments[1].given || (named && pack_.statuses[arguments[0].index].timed) ? kLasts
                                                                                     : kGains;
  }
  for (const auto& [verb, deeds] : kDeedsOfVerbs) {
    if (spec.name == verb) return deeds;
  }
  return 0;
}

void Survey::ReadAction(const Action& action, bool own) {
  if (own && IsForOthers(action.condition)) return;
  own = own && !action.on;
  const ActionDef& spec = pack_.verb_specs[action.verb.index];
  const unsigned deeds = DeedsOf(action);
  Note(deeds, own);
  // What it starts is the victim's or the new unit's. A gain's own deeds are not the press's.
  const bool passes_on = (deeds & (kHurts | kSpawns)) != 0 || spec.name == "aura";
  if (spec.name == "stop" || (deeds & (kGains | kLoses)) != 0) return;
  for (size_t i = 0; i < spec.parameters.size(); ++i) {
    const Argument& argument = action.arguments[i];
    if (!argument.given) continue;
    const Parameter& parameter = spec.parameters[i];
    if (parameter.name == "by" || parameter.name == "speed") {
      travel_ = std::max(travel_, Guess(argument.expression));
    } else if (parameter.name == "circle" || parameter.name == "box" || parameter.name == "cone") {
      size_ = std::max(size_, Guess(argument.expression));
    }
    NoteLooks(argument.expression);
    for (const Assignment& row : argument.assignments) NoteLooks(row.value);
    Add(argument.actions, own && !passes_on);
    if (IsDefinition(parameter.kind) || parameter.kind == Kind::kTimeline) {
      Add(parameter.kind, argument.index, own && !passes_on);
    }
  }
}

}  // namespace tickgate::bot
