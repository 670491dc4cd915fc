// Runs a unit's `bot`. The tree's state is here and not in the world, which it can only read.
#include <algorithm>
#include <utility>

#include "sim/bot/outlook.h"
#include "sim/bot/pilot.h"
#include "sim/lookup.h"
#include "sim/rules/expression/call.h"
#include "sim/rules/gate/blocker.h"
#include "sim/runtime/kernel.h"
#include "sim/runtime/meter.h"
#include "sim/runtime/probing.h"

namespace tickgate::bot {
namespace {

enum class Progress : uint8_t { kFailed, kSucceeded, kRunning };

Progress ProgressOf(bool succeeded) { return succeeded ? Progress::kSucceeded : Progress::kFailed; }

// A node, and how far it has come.
struct Branch {
  Branch(const Pack& pack, NodeId id) : node(&pack[id]) {
    children.reserve(node->children.size());
    for (const NodeId child : node->children) children.emplace_back(pack, child);
  }

  void Keep(Archive& archive) {
    archive.Keep(current, remaining, due, idle, finished);
    for (Branch& child : children) child.Keep(archive);
  }

  const Node* node;
  std::vector<Branch> children;
  size_t current = 0;     // Of a sequence's or a selector's children.
  int64_t remaining = 0;  // A repeat's passes; below 0 for no end.
  Flicks due;             // When a wait ends, or an idle repeat goes round again.
  bool idle = false;
  bool finished = false;  // As a child of `parallel`.
};

// One turn's way through the tree. A branch that is `fresh` begins; any other goes on.
class TreePass {
 public:
  TreePass(Turn& turn, Engine& engine, Outlook& outlook)
      : turn_(turn),
        engine_(engine),
        outlook_(outlook),
        probing_(engine, {{turn.player.dice.Next()}, turn.player.steps_left, &outlook}),
        probe_(probing_.probe()),
        scope_(probing_.In(ScopeOf(engine.Get(turn.unit.handle)))) {}
  TreePass(const TreePass&) = delete;
  TreePass& operator=(const TreePass&) = delete;

  int64_t steps_left() const { return probe_.steps_left; }
  Flicks wake() const { return wake_; }

  Progress Run(Branch& branch, bool fresh) {
    if (!Spend(engine_, scope_)) return Progress::kFailed;
    const Node& node = *branch.node;
    const ListFrame frame(engine_);
    switch (node.kind) {
      case NodeKind::kSequence:
        return RunInTurn(branch, fresh, Progress::kSucceeded);
      case NodeKind::kSelector:
        return RunInTurn(branch, fresh, Progress::kFailed);
      case NodeKind::kParallel:
      case NodeKind::kRace:
        return RunTogether(branch, fresh);
      case NodeKind::kInvert: {
        const Progress progress = Run(branch.children[0], fresh);
        return progress == Progress::kRunning ? progress
                                              : ProgressOf(progress == Progress::kFailed);
      }
      case NodeKind::kRepeat:
        return Repeat(branch, fresh);
      case NodeKind::kGuard: {
        if (!Holds(engine_, scope_, node.expression)) return Progress::kFailed;
        const Progress progress = Run(branch.children[0], fresh);
        return progress == Progress::kRunning ? SleepUntil(engine_.next_sample) : progress;
      }
      case NodeKind::kRequire:
        return ProgressOf(Holds(engine_, scope_, node.expression));
      case NodeKind::kWait:
        if (fresh) branch.due = turn_.now + EvaluateDuration(engine_, scope_, node.duration);
        return turn_.now >= branch.due ? Progress::kSucceeded : SleepUntil(branch.due);
      case NodeKind::kWaitUntil:
        return Holds(engine_, scope_, node.expression) ? Progress::kSucceeded
                                                       : SleepUntil(engine_.next_sample);
      case NodeKind::kAction:
        return ProgressOf(Act(scope_, engine_.pack[node.action], 0));
      default:
        return Progress::kFailed;
    }
  }

 private:
  Progress SleepUntil(Flicks time) {
    wake_ = std::min(wake_, time);
    return Progress::kRunning;
  }

  Progress RunInTurn(Branch& branch, bool fresh, Progress goes_on) {
    if (fresh) branch.current = 0;
    for (; branch.current < branch.children.size(); ++branch.current) {
      const Progress progress = Run(branch.children[branch.current], std::exchange(fresh, true));
      if (progress != goes_on) return progress;
    }
    return goes_on;
  }

  Progress RunTogether(Branch& branch, bool fresh) {
    Progress all = Progress::kSucceeded;
    for (Branch& child : branch.children) {
      if (child.finished && !fresh) continue;
      const Progress progress = Run(child, fresh);
      child.finished = progress != Progress::kRunning;
      if (!child.finished) {
        all = progress;
      } else if (progress == Progress::kFailed || branch.node->kind == NodeKind::kRace) {
        return progress;
      }
    }
    return all;
  }

  Progress Repeat(Branch& branch, bool fresh) {
    const ExpressionId times = branch.node->expression;
    if (fresh) {
      branch.remaining =
          times ? std::max<int64_t>(EvaluateNumber(engine_, scope_, times).ToInt(), 0) : -1;
    } else if (branch.idle && turn_.now < branch.due) {
      return SleepUntil(branch.due);
    }
    for (fresh = std::exchange(branch.idle, false) || fresh; branch.remaining != 0; fresh = true) {
      const Progress progress = Run(branch.children[0], fresh);
      if (progress == Progress::kRunning) return progress;
      if (progress == Progress::kFailed) return ProgressOf(!times);
      if (times) {
        --branch.remaining;
      } else if (fresh) {
        branch.idle = true;
        branch.due = engine_.next_sample;
        return SleepUntil(branch.due);
      }
    }
    return Progress::kSucceeded;
  }

  // The loader refuses any other action. In a compiled pack that has one, it fails.
  bool Act(const Scope& scope, const Action& action, uint32_t depth) {
    if (probe_.steps_left-- <= 0 || depth >= kMaxNesting || action.on) return false;
    if (!Holds(engine_, scope, action.condition)) return true;
    const ListFrame frame(engine_);
    const ActionInvocation call(engine_, scope, action);
    const std::string_view verb = engine_.pack[action.verb].name;
    if (verb == "send") return Send(call);
    if (verb == "do") return ActAll(scope, call.argument(0).actions, depth);
    if (verb == "each") return ActForEach(call, depth);
    if (verb != "let") return false;
    for (const Assignment& row : call.argument(0).assignments) {
      --probe_.steps_left;
      outlook_.Let(engine_, {row.name}, Evaluate(engine_, scope, engine_.pack[row.value]));
    }
    return true;
  }

  bool ActAll(const Scope& scope, const std::vector<ActionId>& actions, uint32_t depth) {
    bool succeeded = true;
    for (const ActionId id : actions)
      succeeded = Act(scope, engine_.pack[id], depth + 1) && succeeded;
    return succeeded;
  }

  bool ActForEach(const ActionInvocation& call, uint32_t depth) {
    const Items items(engine_, call.Evaluate(0));
    Value item;
    Scope scope = call.scope();
    scope.item = &item;
    for (size_t i = 0; i < items.size() && Spend(engine_, scope); ++i) {
      item = items[i];
      ActAll(scope, call.argument(1).actions, depth);
    }
    return true;
  }

  // The press carries only what its message, or the skill in its slot, is aimed with.
  Message Compose(const ActionInvocation& call) const {
    enum : uint8_t { kMessage, kAim, kTarget, kRelease, kAimEnd, kChoice };
    const Pack& pack = engine_.pack;
    Message message{.name = call.Named<MessageDef>(kMessage), .release = call.Flag(kRelease)};
    if (!message.name) return message;
    const Aim aim = AimOf(engine_, call.unit(), message.name);
    const Value target = call.Evaluate(kTarget);
    Vec2 point = turn_.unit.position;
    if (target.unit) point = ToPoint(engine_, target);
    if (call.Has(kAim)) point = call.Point(kAim);
    if (aim == Aim::kUnit) message.target = target.unit;
    if (aim == Aim::kDirection) message.aim = point - turn_.unit.position;
    if (aim == Aim::kPoint || aim == Aim::kVector) message.aim = point;
    if (aim == Aim::kVector) message.aim_end = call.Has(kAimEnd) ? call.Point(kAimEnd) : point;
    if (const auto name = NameOf(pack, DefinitionIn(call.Evaluate(kChoice)))) {
      message.choice = FindChoice(pack, *name);
    }
    return message;
  }

  // Some presses do something even while they are blocked.
  bool Send(const ActionInvocation& call) {
    const Message message = Compose(call);
    if (!message.name) return false;
    const MessageDef& def = engine_.pack[message.name];
    const bool always = message.release || def.stick || !def.steps.empty() || !def.unlock.empty();
    turn_.player.steps_left = probe_.steps_left;
    const bool passes = always || turn_.Passes(message);
    probe_.steps_left = turn_.player.steps_left;
    return passes && turn_.Send(message);
  }

  Turn& turn_;
  Engine& engine_;
  Outlook& outlook_;
  Probing probing_;
  Probe& probe_;
  Scope scope_;
  Flicks wake_ = kForever;
};

class TreePilot final : public Pilot {
 public:
  TreePilot(const Pack& pack, NodeId root) : outlook_(pack), root_(pack, root) {}

  Flicks Play(Turn& turn) override {
    Engine* engine = KernelOf(turn.simulation).engine();
    if (engine == nullptr) return kForever;
    Player& player = turn.player;
    if (turn.now >= player.steps_until) {
      player.steps_left = kStepsPerOwner;
      player.steps_until = turn.now + kDefaultResolution;
    }
    TreePass pass(turn, *engine, outlook_);
    const bool fresh = !running_;
    running_ = pass.Run(root_, fresh) == Progress::kRunning ||
               (!fresh && pass.Run(root_, true) == Progress::kRunning);
    player.steps_left = pass.steps_left();
    if (player.steps_left >= 0) return running_ ? pass.wake() : engine->next_sample;
    running_ = false;
    return player.steps_until;
  }

  void Keep(const Pack& pack, Archive& archive) override {
    archive.Keep(running_);
    outlook_.Keep(pack, archive);
    root_.Keep(archive);
  }

 private:
  Outlook outlook_;
  Branch root_;
  bool running_ = false;
};

}  // namespace

std::unique_ptr<Pilot> MakeTreePilot(const Pack& pack, NodeId root) {
  return std::make_unique<TreePilot>(pack, root);
}

}  // namespace tickgate::bot
