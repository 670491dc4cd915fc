#include "tools/import/mapping/mapping.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/literals.h"
#include "tools/import/common/numbers.h"
#include "tools/import/mapping/filler.h"
#include "tools/import/mapping/typed.h"
#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

using authoring::Yaml;

Node ToNode(const Yaml& value, uint32_t source) {
  Node node;
  if (value.is_text()) node = value.quoted ? Node::Name(value.text) : Node::Word(value.text);
  if (value.is_list()) node = Node::List();
  if (value.is_map()) node = Node::Map();
  node.origin = {source, value.place.line};
  for (const Yaml* item : value.items) node.Add(ToNode(*item, source));
  for (const auto [key, field] : value.fields) {
    node.Set(key->text, ToNode(*field, source));
    if (field->is_null()) node.children.back().origin.line = key->place.line;
  }
  return node;
}

Node ParseMapping(const Source& source) {
  authoring::Documents documents;
  authoring::Report report({""}, Diagnostic::Severity::kError);
  const Yaml* root = authoring::ParseDocument(source.text, 0, documents, report);
  if (!report.empty()) {
    const Diagnostic error = report.Sorted().front();
    Refuse({source.origin.source, error.line}, error.message);
  }
  return ToNode(*root, source.origin.source);
}

Mapping::Animation ReadAnimation(const Node& entry) {
  CheckKeys(entry, "an animation", {"length", "loop"});
  Mapping::Animation animation;
  if (const Node& length = entry.is_map() ? entry["length"] : entry) {
    const Result<Flicks> time = ParseTime(length.text);
    if (!time.ok()) Refuse(length.origin, Quote(length.text) + " " + time.error().message);
    animation.length = Moment{.flicks = *time}.seconds();
  }
  if (const Node& loop = entry["loop"]) animation.loop = ReadFlag(loop);
  return animation;
}

std::vector<Node> ReadRule(const Node& rule) {
  std::vector<Node> entries = rule.is_list() ? rule.children : std::vector{rule};
  for (const Node& entry : entries) {
    if (!entry.is_map()) {
      Refuse(entry.origin, "expected a clip such as {cue: $name}, a list of them, or [] for none");
    }
    CheckMap(entry["where"], "a map of fields to the values that they must have");
    if (entry.Has("mark")) CheckKeys(entry, "a mark", {"mark", "at", "where"});
  }
  return entries;
}

std::string Folded(std::string_view name) {
  std::string folded = absl::AsciiStrToLower(std::string(name));
  std::erase(folded, ' ');
  return folded;
}

Node BuiltIns(const Event& event, const Track& track) {
  const Moment start = ToMoment(event.at);
  const Moment end = ToMoment(event.at + event.length);
  Node fields = Node::Map();
  fields.Set("name", Node::Name(event.name))
      .Set("track", Node::Name(track.name))
      .Set("start", Node::Word(start.text))
      .Set("end", Node::Word(end.text))
      .Set("length", Node::Word(ToMoment(end.seconds() - start.seconds()).text));
  return fields;
}

}  // namespace

Mapping::Mapping(Job& job, const Source& source) {
  const Node root = job.Copy(ParseMapping(source));
  CheckMap(root, "the keys of a mapping, such as 'clips' or 'objects'");
  CheckKeys(root, "a mapping",
            {"clips", "animations", "silent_markers", "map", "objects", "layers"});
  if (const Node& silent = root["silent_markers"]) {
    for (const Node& name : silent.is_list() ? silent.items() : std::span(&silent, 1)) {
      if (!name.is_text()) Refuse(name.origin, "expected a marker's name or class");
      silent_markers_.insert(name.text);
    }
  }
  map_rules_ = tiled::Rules(root);
  CheckMap(root["clips"], "a map of names and classes to clips");
  CheckMap(root["animations"], "a map of animations' names to their lengths");
  for (const Node& rule : root["clips"].fields()) {
    if (!rule) continue;
    rules_[rule.key] = ReadRule(rule);
    spellings_.emplace(Folded(rule.key), std::pair(rule.key, rule.origin));
  }
  for (const Node& entry : root["animations"].fields()) {
    if (entry) animations_[entry.key] = ReadAnimation(entry);
  }
}

bool Mapping::Recognises(std::string_view text) {
  try {
    const Node root = ParseMapping({.text = std::string(text)});
    return (root.Has("clips") || root.Has("animations") || root.Has("map") || root.Has("objects") ||
            root.Has("layers") || root.Has("silent_markers")) &&
           std::ranges::none_of(root.fields(), [](const Node& field) {
             return field.key == "bones" || field.key == "skeleton" || field.key == "armature" ||
                    field.key == "state" || field.key == "tilewidth";
           });
  } catch (const Refusal&) {
    return std::ranges::any_of(std::array{"clips:", "animations:", "map:", "objects:", "layers:"},
                               [&](const std::string& key) {
                                 return text.starts_with(key) || text.find("\n" + key) != kNowhere;
                               });
  }
}

bool Mapping::IsSilentMarker(const Event& marker) const {
  const auto is_listed = [&](const std::string& name) { return silent_markers_.contains(name); };
  return is_listed(marker.name) || is_listed(marker.kind) ||
         std::ranges::any_of(marker.aliases, is_listed);
}

Mapping::Animation Mapping::FindAnimation(std::span<const std::string> names) const {
  for (const std::string& name : names) {
    if (const auto found = animations_.find(name); found != animations_.end()) return found->second;
  }
  return {};
}

Mapping::Animation Mapping::Adjust(Sequence& sequence, std::span<const std::string> names) const {
  const Animation animation = FindAnimation(names);
  if (animation.length) {
    if (sequence.length > 0) sequence.Stretch(*animation.length / sequence.length);
    sequence.length = *animation.length;
  }
  if (animation.loop) {
    sequence.mode = *animation.loop ? "loop" : "once";
    sequence.passes = 0;
  }
  return animation;
}

std::optional<std::vector<Node>> Mapping::Apply(Job& job, const Event& event,
                                                const Track& track) const {
  std::vector<std::string> names{event.name};
  names.insert(names.end(), event.aliases.begin(), event.aliases.end());
  names.push_back(event.kind);
  for (const std::string& name : names) {
    const auto rule = rules_.find(name);
    if (rule == rules_.end()) continue;
    Filler filler(job, event.origin, event.name, BuiltIns(event, track), event.fields);
    std::vector<Node> entries;
    for (const Node& entry : rule->second) {
      job.Spend(entry.origin, entry.children.size() + 1);
      if (!filler.Meets(entry["where"])) continue;
      Node pattern = job.Copy(entry);
      std::erase_if(pattern.children, [](const Node& field) { return field.key == "where"; });
      entries.push_back(filler.Fill(pattern));
    }
    if (!entries.empty() || rule->second.empty()) return entries;
  }
  for (const std::string& name : names) {
    const auto near = spellings_.find(Folded(name));
    if (near == spellings_.end() || std::ranges::count(names, near->second.first) > 0) continue;
    job.Warn(near->second.second, fmt::format("{} doesn't map {}, since case and spaces count",
                                              Quote(near->second.first), Quote(name)));
  }
  return std::nullopt;
}

std::string StarterMapping(Model& model) {
  std::string text =
      "# Each class becomes a clip of a pack, or a list of them; [] leaves it out. A clip's own "
      "name\n"
      "# may stand in place of its class. $name, $track, $start, $end and $length are always "
      "there.\n"
      "clips:\n";
  std::set<std::string> listed;
  for (Sequence& sequence : model.sequences) {
    sequence.ForEachTrack([&](const Track& track) {
      for (const Event& event : track.events) {
        if (event.clip || !listed.insert(event.kind).second) continue;
        std::vector<std::string> lines;
        ListFields(event.fields, "", lines);
        text += fmt::format("  # Such as {}, at {} s\n", FlowText(Node::Name(event.name)),
                            ToMoment(event.at).text);
        for (const std::string& line : lines) text += fmt::format("  #   {}\n", line);
        text += fmt::format("  {}: {{cue: $name}}\n", FlowText(Node::Name(event.kind)));
      }
    });
  }
  if (model.guessed_lengths.empty()) return text;
  text += "\n# Give each a length in seconds, and say whether it loops.\nanimations:\n";
  for (const std::string& name :
       std::set(model.guessed_lengths.begin(), model.guessed_lengths.end())) {
    text += fmt::format("  {}: {{length: null, loop: null}}\n", FlowText(Node::Name(name)));
  }
  return text;
}

}  // namespace tickgate::importing
