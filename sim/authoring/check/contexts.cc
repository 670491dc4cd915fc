// Finds words that are written where what they read or change surely isn't there.
#include <cstdint>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/check/checks.h"

namespace tickgate::authoring {
namespace {

// What content may have at hand, as bits.
using Means = uint32_t;
constexpr Means kHasAmount = 1U << 0U;
constexpr Means kHasOther = 1U << 1U;
constexpr Means kHasItem = 1U << 2U;
constexpr Means kHasHit = 1U << 3U;
constexpr Means kHasNormal = 1U << 4U;
constexpr Means kHasChoice = 1U << 5U;
constexpr Means kMaySetAmount = 1U << 6U;
constexpr Means kMayCancel = 1U << 7U;

struct NeedyWord {
  std::string_view name;
  Means needs = 0;
  std::string_view advice;
};

constexpr NeedyWord kNeedyWords[] = {
    {"amount", kHasAmount,
     "is always 0 here: only a hook of an event that has one knows it, and not a tree, a timeline "
     "or the 'do' of a hitbox or a spawn; keep it with 'let'"},
    {"other", kHasOther, "is no unit here: only a 'where' or an 'order' has one"},
    {"it", kHasItem,
     "is nothing here: only 'each', 'filter', 'map' and 'sort' have one, and not the hitboxes or "
     "spawns within them; keep it with 'let'"},
    {"hit_index", kHasHit, "is always 0 here: only a hitbox's 'do' has one"},
    {"normal", kHasNormal, "comes with the event 'wall', which nothing in the pack listens for"},
    {"choice", kHasChoice, "is nothing here: no message with 'choices' leads to this"},
    {"set_amount", kMaySetAmount,
     "changes nothing here: it works in a hook of before_damage, before_dealing, before_heal, "
     "before_status or before_cooldown"},
    {"cancel", kMayCancel,
     "has nothing to cancel here: it works in a hook of a before_ event; to end a skill, use "
     "'stop' or 'interrupt'"},
};

Means NeedsOf(const auto& spec) {
  for (const NeedyWord& word : kNeedyWords) {
    if (IsBuiltin(spec, word.name)) return word.needs;
  }
  return 0;
}

// What a function gives one of its arguments.
Means GivenBy(const FunctionDef& spec, size_t argument) {
  const auto is_any = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return IsBuiltin(spec, name); });
  };
  if (argument == 0 && is_any({"count", "nearest", "around"})) return kHasOther;
  return argument == 1 && is_any({"filter", "map", "sort"}) ? kHasItem : 0;
}

Means GivenBy(const Pack& pack, SignalId event) {
  const auto is = [&](LaterSignal later) { return event == pack.SignalOf(later); };
  if (event == kBeforeDamageSignal || event == kBeforeDealingSignal ||
      is(LaterSignal::kBeforeHeal) || is(LaterSignal::kBeforeStatus) ||
      is(LaterSignal::kBeforeCooldown)) {
    return kHasAmount | kMaySetAmount | kMayCancel;
  }
  if (is(LaterSignal::kBeforeTargeted)) return kHasAmount | kMayCancel;
  if (is(LaterSignal::kBeforeHit) || is(LaterSignal::kBeforeDisplaced)) return kMayCancel;
  if (event == kStartSignal || event == kEndSignal || event == kExpireSignal ||
      event == kHitSignal) {
    return 0;
  }
  // The hooks of a pack's own event may hand an amount on to each other.
  const bool own = event.index >= std::size(kBuiltinSignals) && !is(LaterSignal::kHealed) &&
                   !is(LaterSignal::kLanded);
  return own ? kHasAmount | kMaySetAmount : kHasAmount;
}

// It leaves out what runs with the means of whoever asks, such as a cooldown or a status's `for`.
class ContextWalker {
 public:
  // It reports only the words that need one of `sought`.
  ContextWalker(const Pack& pack, Means sought, Report& report)
      : pack_(pack), sought_(sought), report_(report) {
    if (pack.heard_signals[kWallSignal.index]) everywhere_ |= kHasNormal;
    for (const MessageDef& message : pack.messages) {
      if (message.choices) everywhere_ |= kHasChoice;
    }
    // Children come first, so one pass serves.
    for (const Expression& term : pack.expressions) needs_.push_back(NeedsOfTerm(term));
  }

  void Walk() {
    for (const MessageDef& message : pack_.messages) WalkMessage(message);
    for (const Traits& traits : pack_.traits) WalkTraits(traits);
    for (const Clip& clip : pack_.clips) {
      Read(clip.condition, everywhere_, clip.place);
      for (const Jump& jump : clip.jumps) Read(jump.condition, everywhere_, clip.place);
      Run(clip.action, everywhere_);
    }
    for (const Node& node : pack_.nodes) {
      Read(node.expression, everywhere_, node.place);
      Read(node.duration.seconds, everywhere_, node.place);
      Run(node.action, everywhere_);
    }
    for (const State& state : pack_.states) WalkTransitions(state.transitions);
    for (const MachineDef& machine : pack_.machines) WalkTransitions(machine.any);
  }

 private:
  Means NeedsOfTerm(const Expression& term) const {
    const FunctionDef* spec =
        term.op == Operator::kCall ? &pack_.function_specs[term.operand] : nullptr;
    Means needs = spec != nullptr ? NeedsOf(*spec) : 0;
    for (size_t i = 0; i < term.children.size(); ++i) {
      const Means inner = needs_[term.children[i].index];
      if (inner != 0) needs |= spec != nullptr ? inner & ~GivenBy(*spec, i) : inner;
    }
    return needs;
  }

  void Demand(Means needs, Means means, Place place) {
    const Means lacking = needs & ~means & sought_;
    if (lacking == 0) return;
    for (const NeedyWord& word : kNeedyWords) {
      if ((lacking & word.needs) == 0) continue;
      report_.Add(place, fmt::format("{} {}", Quote(word.name), word.advice));
    }
  }

  void Read(ExpressionId id, Means means, Place place) {
    if (id) Demand(needs_[id.index], means, place);
  }

  // What an action that runs with `means` leaves for one of its arguments.
  Means Within(const ActionDef& spec, const Parameter& parameter, Means means) const {
    if (spec.since == 0) return means;
    if (parameter.name == "where" || parameter.name == "order") return everywhere_ | kHasOther;
    if (parameter.kind != Kind::kActions) return means;
    if (spec.name == "hitbox") return everywhere_ | kHasHit;
    if (spec.name == "spawn") return everywhere_;
    return spec.name == "each" ? means | kHasItem : means;
  }

  void Run(ActionId id, Means means) {
    if (!id) return;
    const Action& action = pack_[id];
    const ActionDef& spec = pack_.verb_specs[action.verb.index];
    Demand(NeedsOf(spec), means, action.place);
    Read(action.condition, means, action.place);
    Read(action.on, means, action.place);
    for (size_t i = 0; i < action.arguments.size(); ++i) {
      const Argument& argument = action.arguments[i];
      if (!argument.given) continue;
      const Means inner = Within(spec, spec.parameters[i], means);
      Read(argument.expression, inner, action.place);
      Read(argument.duration.seconds, inner, action.place);
      for (const Assignment& row : argument.assignments) Read(row.value, inner, action.place);
      for (const ActionId nested : argument.actions) Run(nested, inner);
    }
  }

  void WalkMessage(const MessageDef& message) {
    const Means means = message.choices ? everywhere_ : everywhere_ & ~kHasChoice;
    Read(message.condition, means, message.place);
    Read(message.range, means, message.place);
    for (const ActionId action : message.actions) Run(action, means);
    for (const ActionId action : message.release) Run(action, means);
  }

  void WalkTraits(const Traits& traits) {
    for (const ModifierDef& modifier : traits.modifiers) {
      Read(modifier.value, everywhere_, traits.place);
    }
    for (const Hook& hook : traits.hooks) {
      const Means means = everywhere_ | GivenBy(pack_, hook.when);
      Read(hook.condition, means,
           hook.actions.empty() ? traits.place : pack_[hook.actions[0]].place);
      for (const ActionId action : hook.actions) Run(action, means);
    }
  }

  void WalkTransitions(const std::vector<Transition>& transitions) {
    for (const Transition& transition : transitions) {
      Read(transition.condition, everywhere_, transition.place);
    }
  }

  const Pack& pack_;
  Means sought_;
  Report& report_;
  Means everywhere_ = 0;      // What can travel too far to follow.
  std::vector<Means> needs_;  // By expression.
};

}  // namespace

void CheckContexts(const Pack& pack, Report& report) {
  ContextWalker(pack, ~kMayCancel, report).Walk();
}

void FindIdleCancels(const Pack& pack, Report& errors) {
  if (pack.Find<VerbName>("cancel")) ContextWalker(pack, kMayCancel, errors).Walk();
}

}  // namespace tickgate::authoring
