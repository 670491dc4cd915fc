#include "tools/import/unity/unity_file.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

constexpr std::string_view kHeader = "--- !u!";

// Takes a whole number from the front of `text`.
template <typename Integer>
std::optional<Integer> TakeInteger(std::string_view& text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  text.remove_prefix(end - text.data());
  return error == std::errc() ? std::optional(value) : std::nullopt;
}

int64_t IdOf(const Node& reference) {
  std::string_view text = reference["fileID"].text;
  return TakeInteger<int64_t>(text).value_or(0);
}

struct KnownClass {
  std::string_view name;
  std::string_view guid;
  std::string_view id_in_library;  // Before 2019, Timeline's classes were in one library.
  std::string_view loss;
};

constexpr KnownClass kKnownClasses[] = {
    {"GroupTrack", "d0fc6f5187a81dc47999eefade6f0935", "-1544527758"},
    {"AnimationPlayableAsset", "030f85c3f73729f4f976f66ffb23b875", "2024714994",
     "poses, root motion and blends are left to the client"},
    {"ActivationPlayableAsset", "fde0d25a170598d46a0b9dc16b4527a5", "442072544",
     "no object is switched on or off"},
    {"ControlPlayableAsset", "48853ae485fa386428341ac1ea122570", "-1670381969",
     "no prefab, particle system or sub-timeline is played"},
    {"AudioPlayableAsset", "4f10dd60657c6004587f237a7e90f8e4", "-1977359656",
     "the sound is left to the client"},
    {"CinemachineShot", "90fb794a295e73545af71bcdb7375791", "", "the camera is left to the client"},
    {"SignalEmitter", "15c38f6fa1940124db1ab7f6fe7268d1", "",
     "its receivers are left to the client"},
};

bool IsEngineField(std::string_view key) {
  constexpr std::string_view kKeys[] = {"m_ObjectHideFlags",
                                        "m_CorrespondingSourceObject",
                                        "m_PrefabInstance",
                                        "m_PrefabAsset",
                                        "m_PrefabParentObject",
                                        "m_PrefabInternal",
                                        "m_GameObject",
                                        "m_Enabled",
                                        "m_EditorHideFlags",
                                        "m_Script",
                                        "m_Name",
                                        "m_EditorClassIdentifier",
                                        "serializedVersion",
                                        "references",
                                        "serializationData"};
  return std::ranges::find(kKeys, key) != std::end(kKeys);
}

// Whether an object that Unity wrote lacks a field that it always writes, late among its class's.
bool LacksLateField(const Node& object) {
  if (!object.Has("m_ObjectHideFlags")) return false;
  constexpr std::pair<std::string_view, std::string_view> kLateFields[] = {
      {"AnimatorState", "m_Motion"},
      {"AnimatorStateMachine", "m_DefaultState"},
      {"AnimatorStateTransition", "m_HasExitTime"},
      {"AnimatorTransition", "m_IsExit"},
      {"AnimationClip", "m_Events"},
      {"MonoBehaviour", "m_Name"}};
  for (const auto& [type, field] : kLateFields) {
    if (object.key == type && !object.Has(field)) return true;
  }
  if (object.key == "AnimatorController") {
    const std::span<const Node> layers = object["m_AnimatorLayers"].items();
    return !object["m_AnimatorLayers"] || (!layers.empty() && !layers.back().Has("m_StateMachine"));
  }
  if (object.Has("m_Tracks"))
    return !object["m_Tracks"] || object.children.back().key == "m_FixedDuration";
  if (!object.Has("m_Locked") || !object.Has("m_AnimClip")) return false;
  const std::span<const Node> clips = object["m_Clips"].items();
  return !object["m_Clips"] || (!clips.empty() && !clips.back().Has("m_DisplayName")) ||
         (object.Has("m_Curves") && !object["m_Markers"]["m_Objects"]);
}

// Copies an object's own fields as a designer sees them in the inspector.
class FieldReader {
 public:
  FieldReader(UnityFile& file, const Node& object, bool follows)
      : file_(file), object_(object), follows_(follows) {
    for (const Node& entry : object["references"]["RefIds"].items()) {
      file.job().Spend(entry.origin, 1 + entry.children.size());
      managed_.emplace(entry["rid"].text, &entry);
    }
  }

  Node Read(size_t depth = 0) {
    Node fields = Node::Map(object_.origin);
    for (const Node& field : object_.fields()) {
      if (!IsEngineField(field.key)) AddField(fields, field, depth);
    }
    return fields;
  }

 private:
  void AddField(Node& parent, const Node& field, size_t depth) {
    if (field.Has("m_Curve") || field.key == "serializedVersion") return;
    std::string_view key = field.key;
    if (key.starts_with('<') && key.ends_with(">k__BackingField"))
      key = key.substr(1, key.find('>') - 1);
    parent.Set(key, Value(field, depth + 1));
  }

  Node Value(const Node& value, size_t depth) {
    CheckNesting(value.origin, depth);
    file_.job().Spend(value.origin, 2, value.key.size() + value.text.size());
    if (value.Has("fileID")) return Reference(value, depth);
    if (value.children.size() == 1 && value.Has("rid")) return Managed(value["rid"].text, depth);
    Node copy{
        .shape = value.shape, .is_name = value.is_name, .origin = value.origin, .text = value.text};
    for (const Node& child : value.children) AddField(copy, child, depth);
    return copy;
  }

  Node Reference(const Node& reference, size_t depth) {
    if (reference["guid"]) {
      const std::string name = AssetName(file_.job(), reference);
      return Node::Name(name.empty() ? reference["guid"].text : name);
    }
    const Node* object = follows_ ? file_.Find(reference) : nullptr;
    if (object == nullptr || !object->Has("m_Script")) return {};
    Node fields = FieldReader(file_, *object, false).Read(depth);
    fields.text = CleanName((*object)["m_Name"].text, "unnamed");
    return fields;
  }

  // A [SerializeReference] field. Such objects may refer to each other in a ring.
  Node Managed(const std::string& id, size_t depth) {
    const auto found = managed_.find(id);
    if (found == managed_.end() || found->second == nullptr) return {};
    const Node& entry = *std::exchange(found->second, nullptr);
    Node fields = Node::Map(entry.origin);
    fields.Set("class", Node::Name(entry["type"]["class"].text));
    for (const Node& field : entry["data"].fields()) AddField(fields, field, depth);
    found->second = &entry;
    return fields;
  }

  UnityFile& file_;
  const Node& object_;
  bool follows_;
  std::map<std::string, const Node*> managed_;
};

}  // namespace

bool UnityFile::Recognises(std::string_view text) {
  const std::string_view head = text.substr(0, 1024);
  return head.starts_with(kHeader) || head.find("\n--- !u!") != kNowhere ||
         head.find("%TAG !u!") != kNowhere;
}

UnityFile::UnityFile(Job& job, Source source) : job_(job), source_(std::move(source)) {
  Split();
  if (objects_.empty()) Refuse(origin(), "the file is cut short: it has no objects");
  Parse(objects_.back());
}

void UnityFile::Split() {
  const std::string_view text = source_.text;
  Origin here = origin();
  size_t body = 0;
  for (size_t start = 0; start < text.size(); ++here.line) {
    std::string_view line = text.substr(start, text.find('\n', start) - start);
    start = std::min(start + line.size() + 1, text.size());
    if (!line.starts_with(kHeader)) {
      if (!objects_.empty()) objects_.back().text = text.substr(body, start - body);
      continue;
    }
    job_.CountValue(here);
    line.remove_prefix(kHeader.size());
    const std::optional<uint32_t> type = TakeInteger<uint32_t>(line);
    line.remove_prefix(line.starts_with(" &") ? 2 : line.size());
    const std::optional<int64_t> id = TakeInteger<int64_t>(line);
    if (!type || !id)
      Refuse(here, "this object has no class or id; the file is cut short or damaged");
    sorted_ = sorted_ && (indices_.empty() || indices_.rbegin()->first < *id);
    if (!indices_.emplace(*id, objects_.size()).second) {
      job_.Warn(here,
                fmt::format("an earlier object has the id {} too, so this one is ignored", *id));
    }
    objects_.push_back({UnityClass{*type}, line.starts_with(" stripped"), here});
    body = start;
  }
}

const Node& UnityFile::Parse(Object& object) {
  if (!object.fields) {
    Node root = ParseUnityYaml(job_, object.text, {object.origin.source, object.origin.line + 1});
    if (root.fields().empty() || !root.children[0].is_map()) {
      Refuse(object.origin, "this object has no fields; the file is cut short or damaged");
    }
    object.fields = std::move(root.children[0]);
    object.fields->origin = object.origin;
  }
  job_.Spend(object.origin, object.fields->children.size());
  return *object.fields;
}

std::vector<const Node*> UnityFile::FindAll(UnityClass type, std::string_view key) {
  std::vector<const Node*> found;
  for (Object& object : objects_) {
    if (object.type != type || object.stripped || object.text.find(key) == kNowhere) continue;
    const Node& fields = Parse(object);
    if (key.empty() || fields.Has(key)) found.push_back(&fields);
  }
  return found;
}

const Node* UnityFile::Find(const Node& reference) {
  const auto index = indices_.find(IdOf(reference));
  if (IsNullReference(reference) || reference["guid"] || index == indices_.end()) return nullptr;
  return objects_[index->second].stripped ? nullptr : &Parse(objects_[index->second]);
}

const Node* UnityFile::Follow(const Node& reference, std::string_view what) {
  const Node* object = Find(reference);
  if (object != nullptr || IsNullReference(reference)) return object;
  if (reference["guid"] || indices_.contains(IdOf(reference))) {
    job_.Warn(reference.origin,
              fmt::format("{} is kept in another asset or prefab, so it is left out", what));
  } else {
    missing_.emplace_back(reference.origin, IdOf(reference));
    job_.Warn(reference.origin,
              fmt::format("{} with the id {} is not in the file, so it is left out", what,
                          IdOf(reference)));
  }
  return nullptr;
}

// Whether its fields are only the first of those that another object of its class has.
bool UnityFile::LastObjectLacksFields() {
  const Node& last = *objects_.back().fields;
  if (objects_.back().stripped) return false;
  const Node& script = last["m_Script"];
  return std::ranges::any_of(objects_, [&](const Object& other) {
    if (other.type != objects_.back().type || !other.fields ||
        other.fields->children.size() <= last.children.size()) {
      return false;
    }
    const Node& theirs = (*other.fields)["m_Script"];
    return (!script ||
            (script["guid"].text == theirs["guid"].text && IdOf(script) == IdOf(theirs))) &&
           std::ranges::equal(last.children, other.fields->fields().first(last.children.size()), {},
                              &Node::key, &Node::key);
  });
}

// Unity sorts an asset's objects by id, but not a prefab's. Real assets do hold references to
// deleted objects, so one of those alone proves nothing.
void UnityFile::CheckWhole() {
  const bool lacks_newline = !source_.text.ends_with('\n');
  const bool lacks_fields = LastObjectLacksFields();
  const auto past_the_end = std::ranges::count_if(missing_, [&](const auto& missing) {
    return !sorted_ || missing.second > indices_.rbegin()->first;
  });
  const bool is_prefab = objects_[0].type == UnityClass::kGameObject;
  const int signs = (lacks_newline ? 1 : 0) + (lacks_fields ? 1 : 0) + (past_the_end > 0 ? 1 : 0) +
                    (past_the_end > (is_prefab ? 0 : 1) && (sorted_ || is_prefab) ? 1 : 0);
  if (signs > 1 || (!objects_.back().stripped && LacksLateField(*objects_.back().fields))) {
    Refuse(objects_.back().origin,
           missing_.empty()
               ? "the file is cut short, in this object"
               : fmt::format("the file is cut short: it ends with this object, and lacks "
                             "the one that line {} refers to",
                             missing_[0].first.line));
  }
  if (signs == 0) return;
  job_.Warn(objects_.back().origin,
            fmt::format("the file may be cut short: {}",
                        lacks_newline  ? "it doesn't end with a line break"
                        : lacks_fields ? "its last object has fewer fields than others of its class"
                                       : "it refers to an object that would come later"));
}

bool IsNullReference(const Node& reference) { return IdOf(reference) == 0; }

std::string AssetName(Job& job, const Node& reference) {
  return StemOf(job.files().FindAsset(reference["guid"].text));
}

Event ScriptEvent(UnityFile& file, const Node& object) {
  std::string_view name = object["m_Name"].text;
  while (name.ends_with("(Clone)")) name.remove_suffix(std::string_view("(Clone)").size());
  Event event{.origin = object.origin,
              .name = CleanName(name, ""),
              .fields = FieldReader(file, object, true).Read()};
  event.loss = LossOf(event.fields);

  // A script of its own has this id; any other is one of a library's classes.
  const Node& script = object["m_Script"];
  const bool in_library = script["fileID"].text != "11500000";
  const std::string id = CleanName(script[in_library ? "fileID" : "guid"].text, "0");
  event.aliases.push_back(id);
  for (const KnownClass& known : kKnownClasses) {
    if (id != (in_library ? known.id_in_library : known.guid)) continue;
    event.kind = known.name;
    event.loss = known.loss;
    return event;
  }
  // Since Unity 6, "Assembly::Namespace.Class".
  const std::string& identifier = object["m_EditorClassIdentifier"].text;
  event.kind = identifier.substr(identifier.find_last_of(":.") + 1);
  if (event.kind.empty() && !in_library) event.kind = AssetName(file.job(), script);
  event.kind = CleanName(event.kind, id);
  return event;
}

std::string LossOf(const Node& fields) {
  std::vector<std::string> names;
  for (const Node& field : fields.fields()) {
    // Every marker or signal has these, and they are heeded.
    constexpr std::string_view kHeeded[] = {"m_Time", "m_Retroactive", "m_EmitOnce", "m_Asset"};
    if (std::ranges::count(kHeeded, field.key) == 0) names.push_back(field.key);
  }
  if (names.empty()) return "its script doesn't run";
  return fmt::format("its script doesn't run, and {} {} dropped", QuoteAll(names),
                     names.size() == 1 ? "is" : "are");
}

}  // namespace tickgate::importing
