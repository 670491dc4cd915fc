// Derives from a pack's records what the simulation would otherwise work out again and again.
#include <algorithm>
#include <map>
#include <string>

#include "sim/pack/link_map.h"
#include "sim/pack/link_messages.h"
#include "sim/pack/link_timelines.h"
#include "sim/pack/live_values.h"
#include "sim/pack/pack.h"
#include "sim/pack/release.h"
#include "sim/pack/validate.h"

namespace tickgate {
namespace {

constexpr Fixed kDefaultCellSize = Fixed::FromInt(64);

template <typename Named, typename Spec>
std::optional<Error> FindEach(const std::vector<Named>& names, std::span<const Spec> known,
                              const std::string& noun, std::vector<Spec>& specs) {
  specs.clear();
  for (const Name& name : names) {
    const auto spec = std::ranges::find(known, name.name, &Spec::name);
    if (spec == known.end()) {
      return Error{"the pack uses the " + noun + " \"" + name.name +
                   "\", which this program lacks"};
    }
    if (specs.size() == known.size()) return Error{"the pack lists the same " + noun + " twice"};
    specs.push_back(*spec);
  }
  return std::nullopt;
}

std::optional<Error> FindSpecs(Pack& pack, const Vocabulary& words) {
  if (auto error = FindEach(pack.verbs, words.actions(), "action", pack.verb_specs)) return error;
  if (auto error = FindEach(pack.functions, words.functions(), "function", pack.function_specs)) {
    return error;
  }
  // A pack compiled before an action gained a parameter leaves that one out.
  for (Action& action : pack.actions) {
    if (!pack.Has(action.verb)) continue;
    const size_t count = pack.verb_specs[action.verb.index].parameters.size();
    if (action.arguments.size() < count) action.arguments.resize(count);
  }
  return std::nullopt;
}

void LinkTrees(Pack& pack) {
  for (Node& node : pack.nodes) {
    node.parent = {};
    node.next_sibling = {};
    for (size_t i = 0; i < node.children.size(); ++i) {
      Node& child = pack.nodes[node.children[i].index];
      child.parent = pack.IdOf(node);
      if (i + 1 < node.children.size()) child.next_sibling = node.children[i + 1];
    }
    if (node.signal) pack.heard_signals[node.signal.index] = true;
    if (node.message) pack.messages[node.message.index].tracked = true;
  }
}

Volatility VolatilityApartFromOperands(const Pack& pack, const Expression& expression) {
  switch (expression.op) {
    case Operator::kCall:
      return pack.function_specs[expression.operand].volatility;
    case Operator::kSelf:      // It may stand for its position,
    case Operator::kVariable:  // and these may hold any unit.
    case Operator::kMemory:
    case Operator::kField:
      return Volatility::kAmbient;
    default:
      return Volatility::kConstant;
  }
}

// Children come first, so one pass serves.
void LinkExpressions(Pack& pack) {
  std::vector<uint32_t> uncounted_terms;
  for (Expression& expression : pack.expressions) {
    uint32_t terms = 1;
    expression.volatility = VolatilityApartFromOperands(pack, expression);
    expression.steady = expression.op == Operator::kCall
                            ? pack.function_specs[expression.operand].steady
                            : expression.op != Operator::kField;
    for (const ExpressionId child : expression.children) {
      expression.steady = expression.steady && pack[child].steady;
      terms += uncounted_terms[child.index];
      expression.volatility = std::max(expression.volatility, pack[child].volatility);
    }
    if (expression.op == Operator::kAttribute) {
      const bool own = pack[expression.children[0]].op == Operator::kSelf;
      expression.volatility = own ? Volatility::kOwn : Volatility::kAmbient;
    }
    if (expression.op == Operator::kAnd || expression.op == Operator::kCondition) {
      const Expression& first = pack[expression.children.front()];
      expression.needs_enemy =
          first.needs_enemy || (first.steady && pack[expression.children.back()].needs_enemy);
    }
    expression.counts_as_step = terms >= kTermsPerStep;
    uncounted_terms.push_back(expression.counts_as_step ? terms - kTermsPerStep : terms);
    if (expression.op != Operator::kCall) continue;
    if (const auto link = pack.function_specs[expression.operand].link) link(pack, expression);
  }
}

void LinkActions(Pack& pack) {
  for (Action& action : pack.actions) {
    const ActionDef& spec = pack.verb_specs[action.verb.index];
    action.may_last = spec.lasting != Lasting::kOnEntry;
    if (spec.link != nullptr) spec.link(pack, action);
  }
}

void LinkMachines(Pack& pack) {
  const auto volatility = [&](const std::vector<Transition>& transitions) {
    Volatility most = Volatility::kConstant;
    for (const Transition& transition : transitions) {
      most = std::max(most, VolatilityOf(pack, transition.condition));
    }
    return most;
  };
  for (State& state : pack.states) state.volatility = volatility(state.transitions);
  for (MachineDef& machine : pack.machines) machine.volatility = volatility(machine.any);
}

// Bookkeeping that nothing in the pack asks about is left out of the step.
void LinkTraits(Pack& pack) {
  for (const Traits& traits : pack.traits) {
    pack.has_clocks = pack.has_clocks || traits.clock;
    pack.has_senses = pack.has_senses || traits.has_senses();
    pack.has_sight = pack.has_sight || traits.sight;
    for (const Hook& hook : traits.hooks) pack.heard_signals[hook.when.index] = true;
  }
  std::vector<bool> forbidden_tags(pack.tags.size());
  for (const Traits& traits : pack.traits) {
    for (const TagId tag : traits.forbid.tags) forbidden_tags[tag.index] = true;
    for (const MessageId id : traits.forbid.messages) pack.messages[id.index].forbiddable = true;
  }
  const auto is_forbidden = [&](TagId tag) -> bool { return forbidden_tags[tag.index]; };
  for (MessageDef& message : pack.messages) {
    message.forbiddable = message.forbiddable || is_forbidden(kAllTag) ||
                          std::ranges::any_of(message.tags, is_forbidden);
  }
  for (Skill& skill : pack.skills)
    skill.forbiddable = std::ranges::any_of(skill.tags, is_forbidden);
  const auto note_dodges = [&](const auto& givers) {
    for (const auto& giver : givers) {
      if (giver.traits && Contains(pack[giver.traits].tags, kIntangibleTag)) pack.has_dodges = true;
    }
  };
  note_dodges(pack.states);
  note_dodges(pack.clips);
  note_dodges(pack.statuses);
  for (StatusDef& status : pack.statuses) {
    status.counted = pack[status.traits].clock ? UpdateMode::kUnscaled : status.update;
    pack.has_handovers = pack.has_handovers || status.seat;
    pack.lends_skills = pack.lends_skills || !status.slots.empty();
  }
}

void LinkSignals(Pack& pack) {
  std::vector<bool> emitted(pack.signals.size());
  for (const Action& action : pack.actions) {
    const std::vector<Parameter>& parameters = pack.verb_specs[action.verb.index].parameters;
    for (size_t i = 0; i < parameters.size(); ++i) {
      const Argument& argument = action.arguments[i];
      if (parameters[i].kind == Kind::kEvent && argument.given) emitted[argument.index] = true;
    }
  }
  std::vector<SignalId> echoing = {kBeforeDamageSignal, kDamagedSignal, kBeforeDealingSignal,
                                   kDealtSignal};
  for (size_t i = 0; i < pack.later_signals.size(); ++i) {
    const SignalId signal = pack.Find<SignalName>(kLaterSignals[i]);
    pack.later_signals[i] = signal && !emitted[signal.index] ? signal : SignalId{};
    echoing.push_back(pack.later_signals[i]);
  }
  for (Traits& traits : pack.traits) {
    for (Hook& hook : traits.hooks) hook.reenters = !Contains(echoing, hook.when);
  }
}

void LinkBodies(Pack& pack) {
  for (const Traits& traits : pack.traits) {
    pack.has_masses = pack.has_masses || traits.mass;
    pack.has_hurtboxes = pack.has_hurtboxes || !traits.hurtboxes.empty();
    for (const HurtboxDef& box : traits.hurtboxes) {
      pack.hurtbox_reach = std::max(pack.hurtbox_reach, Length(box.offset) + box.circle);
    }
  }
  pack.has_bodies = pack.has_bodies || pack.has_masses || pack.has_hurtboxes ||
                    pack.SignalOf(LaterSignal::kLanded);
}

void LinkNames(Pack& pack) {
  pack.aim_end_variable = pack.Find<VariableName>(kAimEndVariable);
  pack.choice_variable = pack.Find<VariableName>(kChoiceVariable);
  pack.giver_variable = pack.Find<VariableName>(kGiverVariable);
  pack.value_attributes.clear();
  if (pack.value_names.empty()) return;
  std::map<std::string_view, AttributeId> attributes;
  for (const AttributeName& name : pack.attributes) attributes[name.name] = pack.IdOf(name);
  for (const ValueName& name : pack.value_names) {
    pack.value_attributes.push_back(attributes[name.name]);
  }
}

std::optional<Error> LinkUnitTypes(Pack& pack) {
  const uint64_t columns = uint64_t{pack.unit_types.size()} * pack.attributes.size();
  if (columns > kMaxTypesTimesAttributes) {
    return Error{"the pack's unit types times its attribute names come to more than 16 million"};
  }
  pack.attribute_columns.assign(columns, 0);
  for (UnitType& type : pack.unit_types) {
    pack.attributes_per_unit = std::max<uint32_t>(pack.attributes_per_unit, type.attributes.size());
    pack.machines_per_unit = std::max<uint32_t>(pack.machines_per_unit, type.machines.size());
    pack.has_stand_ins = pack.has_stand_ins || (type.has_controls && type.stand_in);
    type.intangible = HasTag(pack, type, kIntangibleTag);
    type.sought =
        type.traits && std::ranges::any_of(pack[type.traits].tags, [&](TagId tag) -> bool {
          return pack.sought_tags[tag.index];
        });
    uint16_t column = 0;
    for (AttributeDef& def : type.attributes) {
      pack.attribute_columns[pack.IdOf(type).index * pack.attributes.size() + def.name.index] =
          ++column;
      def.bounds_another = std::ranges::any_of(type.attributes, [&](const AttributeDef& other) {
        return other.min.attribute == def.name || other.max.attribute == def.name;
      });
    }
  }
  return std::nullopt;
}

// If all units are points, a hitbox may have given a size.
void ChooseCellSize(Pack& pack) {
  std::vector<Fixed> radii;
  for (const UnitType& type : pack.unit_types) {
    if (type.radius.raw > 0 && !type.intangible) radii.push_back(type.radius);
  }
  std::ranges::sort(radii);
  if (!radii.empty()) pack.cell_size = radii[radii.size() / 2] * Fixed::FromInt(4);
  if (pack.cell_size.raw <= 0) pack.cell_size = kDefaultCellSize;
}

}  // namespace

std::optional<Error> Link(Pack& pack, const Registry& registry) {
  if (std::optional<Error> error = FindSpecs(pack, VocabularyOf(registry))) return error;
  if (std::optional<Error> error = Validate(pack)) return error;
  pack.counted_signals.assign(pack.signals.size(), false);
  pack.heard_signals.assign(pack.signals.size(), false);
  pack.sought_tags.assign(pack.tags.size(), false);
  if (std::optional<Error> error = LinkTimelines(pack)) return error;
  for (MessageDef& message : pack.messages) message.tracked = !message.release.empty();
  LinkExpressions(pack);
  LinkActions(pack);
  LinkMessages(pack);
  LinkTrees(pack);
  LinkMachines(pack);
  LinkTraits(pack);
  LinkSignals(pack);
  LinkBodies(pack);
  LinkNames(pack);
  if (std::optional<Error> error = LinkLiveValues(pack)) return error;
  if (std::optional<Error> error = LinkUnitTypes(pack)) return error;
  ChooseCellSize(pack);
  pack.resolution = pack.match.resolution.count != 0 ? pack.match.resolution : kDefaultResolution;
  pack.release = ReleaseOf(pack);
  return LinkMap(pack);
}

}  // namespace tickgate
