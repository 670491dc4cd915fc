// Reads behaviour trees.
#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "sim/authoring/compile/compiler.h"

namespace tickgate::authoring {
namespace {

struct Branch {
  std::string_view key;
  NodeKind kind;
};

constexpr Branch kBranches[] = {
    {"sequence", NodeKind::kSequence}, {"selector", NodeKind::kSelector},
    {"parallel", NodeKind::kParallel}, {"race", NodeKind::kRace},
    {"invert", NodeKind::kInvert},     {"repeat", NodeKind::kRepeat},
    {"guard", NodeKind::kGuard},       {"require", NodeKind::kRequire},
    {"wait", NodeKind::kWait},
};

std::vector<NodeId> CompileChildren(Compiler& c, const Yaml* list) {
  std::vector<NodeId> children;
  for (const Yaml* item : Items(list)) children.push_back(CompileTree(c, item));
  return children;
}

void FillWait(Compiler& c, const Yaml& value, Node& node) {
  if (!value.is_map()) {
    node.duration = CompileDuration(c, &value);
    return;
  }
  const Record wait(c, value, "wait");
  const std::string_view key = wait.OneOf({"until", "event", "release"});
  if (key == "until") {
    node.kind = NodeKind::kWaitUntil;
    node.expression = CompileCondition(c, wait[key]);
  } else if (key == "event") {
    node.kind = NodeKind::kWaitForSignal;
    node.signal = c.Use<SignalName>(c.signals, wait[key]);
  } else if (key == "release") {
    node.kind = NodeKind::kWaitForRelease;
    node.message = c.Use<MessageDef>(c.messages, wait[key]);
  }
}

void RefuseOtherKeys(Compiler& c, const Record& record, const Branch& branch) {
  for (const Yaml::Field& field : record.map().fields) {
    const std::string& key = field.key->text;
    const bool belongs = key == branch.key ||
                         (key == "times" && branch.kind == NodeKind::kRepeat) ||
                         (key == "do" && branch.kind == NodeKind::kGuard);
    const bool known =
        FindKey(FormNamed("node"), key) != nullptr || c.words().FindAction(key) != nullptr;
    if (belongs || !known) continue;
    c.Fail(*field.key, fmt::format("{} can't stand beside {}; {}", Quote(key), Quote(branch.key),
                                   key == "if" ? "put a 'require' before it"
                                               : "each node is an item of a list"));
  }
}

void FillBranch(Compiler& c, const Record& record, const Branch& branch, Node& node) {
  RefuseOtherKeys(c, record, branch);
  const Yaml* value = record[branch.key];
  node.kind = branch.kind;
  switch (branch.kind) {
    case NodeKind::kInvert:
    case NodeKind::kRepeat:
      node.children = {CompileTree(c, value)};
      node.expression = CompileExpression(c, record["times"]);
      break;
    case NodeKind::kGuard:
      if (record["do"] == nullptr) record.Lacks("'do' beside 'guard'");
      node.expression = CompileCondition(c, value);
      node.children = {CompileTree(c, record["do"])};
      break;
    case NodeKind::kRequire:
      node.expression = CompileCondition(c, value);
      break;
    case NodeKind::kWait:
      FillWait(c, *value, node);
      break;
    default:
      node.children = CompileChildren(c, value);
      if (node.children.empty() &&
          (node.kind == NodeKind::kParallel || node.kind == NodeKind::kRace)) {
        record.Refuse(branch.key, "needs at least one child");
      }
  }
}

void FillLeaf(Compiler& c, const Yaml& value, Node& node) {
  if (Peek(&value, "play") == nullptr || Peek(&value, "on") != nullptr) {
    node.kind = NodeKind::kAction;
    node.action = CompileInstantAction(c, value);
    return;
  }
  const Record record(c, value, "action");
  Action action;
  const ActionDef* spec = ReadAction(c, record, action);
  node.kind = NodeKind::kPlay;
  if (spec->name == "play") node.timeline = {action.arguments[0].index};
  node.expression = CompileCondition(c, record["if"]);
}

void FillFromMap(Compiler& c, const Yaml& map, Node& node) {
  const Record record(c, map, "node");
  const Branch* branch = std::ranges::find_if(
      kBranches, [&](const Branch& row) { return record[row.key] != nullptr; });
  if (branch != std::end(kBranches)) {
    FillBranch(c, record, *branch, node);
  } else if (record["times"] != nullptr) {
    record.Refuse("times", "needs 'repeat'");
  } else if (record.actions().empty() && record["do"] == nullptr) {
    record.Lacks("an action, or a key such as 'selector' or 'wait'");
  } else if (record.sound()) {
    FillLeaf(c, map, node);
  }
}

void RefuseInBot(Compiler& c, Place place, std::string_view word) {
  c.report().Add(place, fmt::format("a bot can't use {}: like a player, it only looks and sends, "
                                    "so its actions are 'send', 'let', 'do' and 'each'",
                                    Quote(word)));
}

}  // namespace

NodeId CompileTree(Compiler& c, const Yaml* value) {
  if (value == nullptr) return {};
  Node node;
  node.place = value->place;
  if (value->is_text()) {
    FillLeaf(c, *value, node);
  } else if (value->is_map()) {
    FillFromMap(c, *value, node);
  } else {
    node.children = CompileChildren(c, value);
  }
  return Append(c.pack.nodes, std::move(node));
}

NodeId CompileBot(Compiler& c, const Yaml* value) {
  constexpr std::string_view kVerbs[] = {"send", "let", "do", "each"};
  const size_t first_node = c.pack.nodes.size();
  const size_t first_action = c.pack.actions.size();
  const NodeId root = CompileTree(c, value);
  for (const Node& node : std::span(c.pack.nodes).subspan(first_node)) {
    if (node.kind == NodeKind::kPlay) RefuseInBot(c, node.place, "play");
    if (node.kind == NodeKind::kWaitForSignal || node.kind == NodeKind::kWaitForRelease) {
      c.report().Add(node.place, "a bot waits only for a time, or 'until' a condition");
    }
  }
  for (const Action& action : std::span(c.pack.actions).subspan(first_action)) {
    const std::string_view verb = c.verbs[action.verb.index];
    if (std::ranges::count(kVerbs, verb) == 0) RefuseInBot(c, action.place, verb);
    if (action.on) RefuseInBot(c, action.place, "on");
  }
  return root;
}

}  // namespace tickgate::authoring
