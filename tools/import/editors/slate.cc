// Slate's cutscenes, in a prefab or a scene.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "tools/import/common/numbers.h"
#include "tools/import/editors/readers.h"

namespace tickgate::importing {
namespace {

// "0|Game.Skills.Hit, Assembly-CSharp" is "Hit".
std::string ShortTypeName(std::string_view type) {
  type = type.substr(0, type.find_first_of(",`\""));
  return CleanName(type.substr(type.find_last_of("|.+") + 1), "");
}

// Odin keeps an object as a flat list of entries. Returns the type of the first object in it.
std::string ReadOdin(Job& job, const Node& entries, Node& fields) {
  enum Entry : uint8_t {
    kString = 1,
    kNull = 6,
    kOpen = 7,
    kClose = 8,
    kOpenList = 12,
    kCloseList = 13
  };
  std::string type;
  std::vector<Node> open{std::move(fields)};
  const auto close = [&] {
    Node done = std::move(open.back());
    open.pop_back();
    // A C# list is an object round one nameless array.
    if (done.is_list() && done.key.empty() && open.size() > 1 && open.back().children.empty()) {
      open.back().shape = Node::Shape::kList;
      open.back().children = std::move(done.children);
    } else {
      open.back().Add(std::move(done));
    }
  };
  for (const Node& item : entries.items()) {
    const int32_t entry = item["Entry"].Integer();
    const std::string& data = item["Data"].text;
    job.Spend(item.origin, 2, data.size() + item["Name"].text.size());
    if (entry == kOpen || entry == kOpenList) {
      CheckNesting(item.origin, open.size());
      if (type.empty() && entry == kOpen && data.find("System.") == kNowhere)
        type = ShortTypeName(data);
      open.push_back(entry == kOpen ? Node::Map(item.origin) : Node::List(item.origin));
      open.back().key = item["Name"].text;
    } else if (entry == kClose || entry == kCloseList) {
      if (open.size() > 1) close();
    } else {
      open.back().Set(item["Name"].text, entry == kNull     ? Node()
                                         : entry == kString ? Node::Name(data)
                                                            : Node::Word(data));
    }
  }
  while (open.size() > 1) close();
  fields = std::move(open[0]);
  return type;
}

class CutsceneReader {
 public:
  explicit CutsceneReader(UnityFile& file) : file_(file), job_(file.job()) {}

  Sequence Read(const Node& root) {
    sequence_.origin = root.origin;
    sequence_.name = NameOf(root, "");
    sequence_.length = root.Required("_length").Number();
    sequence_.mode = Choice(root["_defaultWrapMode"], {"once", "loop", "ping_pong"});
    sequence_.stop_mode =
        Choice(root["_defaultStopMode"], {"skip", "rewind", "hold", "skip_rewind"});
    if (sequence_.stop_mode == "rewind" && sequence_.mode == "once") {
      job_.Warn(root.origin,
                "Slate also rewinds this cutscene when it ends by itself; here what it did stays");
    }
    const std::string update =
        Choice(root["_updateMode"], {"normal", "physics", "unscaled", "manual"});
    sequence_.unscaled = update == "unscaled";
    if (update == "manual")
      job_.Warn(root.origin, "a script advances this cutscene; here it follows its unit's clock");

    std::vector<std::string> actors;
    for (const Node& reference : root["groups"].items()) {
      const Node* group = Active(reference, "group");
      if (group == nullptr) continue;
      ReadGroup(*group);
      if (group->Has("_actor")) actors.push_back(sequence_.groups.back().name);
    }
    if (actors.size() > 1) {
      job_.Warn(root.origin,
                fmt::format("the groups {} each have an actor; here all act on the unit "
                            "that plays the timeline, unless a mapping gives 'on'",
                            QuoteAll(actors)));
    }
    FollowSlatesOrder();
    const double speed = root["_playbackSpeed"].Number(1);
    if (speed > 0) {
      sequence_.Stretch(1 / speed);
    } else {
      job_.Warn(root.origin,
                fmt::format("the playback speed is {}; here it is 1", NumberText(speed)));
    }
    return std::move(sequence_);
  }

 private:
  // At one instant Slate goes from the bottom track up.
  void FollowSlatesOrder() {
    std::ranges::reverse(sequence_.groups);
    for (Group& group : sequence_.groups) std::ranges::reverse(group.tracks);
  }

  std::string Choice(const Node& value, std::initializer_list<const char*> words) {
    if (const int32_t index = value.Integer(); index >= 0 && index < std::ssize(words))
      return words.begin()[index];
    job_.Warn(value.origin,
              fmt::format("{} is {}, which is unknown, so it is taken as {}", Quote(value.key),
                          Quote(value.text), Quote(*words.begin())));
    return *words.begin();
  }

  std::string NameOf(const Node& component, std::string_view otherwise) {
    const Node* owner = file_.Find(component["m_GameObject"]);
    return CleanName(component["_name"].text, owner != nullptr
                                                  ? CleanName((*owner)["m_Name"].text, otherwise)
                                                  : std::string(otherwise));
  }

  const Node* Follow(const Node& reference, std::string_view noun) {
    const Node* object = file_.Follow(reference, fmt::format("a {}", noun));
    return object != nullptr && seen_.insert(object).second ? object : nullptr;
  }

  const Node* Active(const Node& reference, std::string_view noun) {
    const Node* object = Follow(reference, noun);
    if (object == nullptr || (*object)["_active"].Flag(true)) return object;
    job_.Warn(object->origin, fmt::format("the {} {} is inactive, so it is left out", noun,
                                          Quote(NameOf(*object, noun))));
    return nullptr;
  }

  void ReadGroup(const Node& object) {
    Group group{object.origin, NameOf(object, "Group")};
    if (const Node* actor = file_.Find(object["_actor"])) {
      group.name = CleanName(object["_name"].text, CleanName((*actor)["m_Name"].text, group.name));
    }
    ReadSections(object, group);
    for (const Node& reference : object["_tracks"].items()) {
      const Node* source = Active(reference, "track");
      if (source == nullptr) continue;
      Track track{source->origin, NameOf(*source, "Track")};
      WarnOfCurves(*source, track.name);
      for (const Node& clip_reference : (*source)["_actionClips"].items()) {
        if (const Node* clip = Follow(clip_reference, "clip"))
          track.events.push_back(ReadClip(*clip, track));
      }
      group.tracks.push_back(std::move(track));
    }
    sequence_.groups.push_back(std::move(group));
  }

  void ReadSections(const Node& object, Group& group) {
    std::vector<std::pair<double, const Node*>> sections;
    for (const Node& section : object["_sections"].items())
      sections.emplace_back(section["_time"].Number(), &section);
    std::ranges::stable_sort(sections, {}, [](const auto& section) { return section.first; });
    for (size_t i = 0; i < sections.size(); ++i) {
      const Node& section = *sections[i].second;
      const std::string name =
          section_namer_.Take(ParameterName(CleanName(section["_name"].text, "Section")));
      group.sections.push_back({name, sections[i].first});
      if (sections[i].first > sequence_.length) {
        job_.Warn(
            section.origin,
            fmt::format("the section {} starts after the end, so it is moved there", Quote(name)));
      }
      if (section["_exitMode"].Number() != 1) continue;
      if (i + 1 < sections.size() && !object.Has("_actor")) {
        AddLoop(section, name, sections[i + 1].first);
      } else {
        job_.Warn(section.origin,
                  fmt::format("the section {} doesn't loop: Slate loops only the director's "
                              "sections, and only when another follows",
                              Quote(name)));
      }
    }
  }

  void AddLoop(const Node& section, const std::string& name, double end) {
    const auto add = [&](const char* key, Node value) {
      Event event{
          .origin = section.origin, .name = name, .at = end, .clip = Node::Map(section.origin)};
      event.clip.Set(key, std::move(value));
      sequence_.loose.events.push_back(std::move(event));
    };
    const int64_t count = section["_loopCount"].Integer();
    if (count <= 0) {
      add("jump", Node::Name(name));
      return job_.Warn(section.origin,
                       fmt::format("the section {} loops until a script breaks it; here, until "
                                   "the timeline is stopped or its jump is given an 'if'",
                                   Quote(name)));
    }
    // The count comes round to 0 as the loop ends, ready for the next play.
    const std::string variable = name + " loops";
    const std::string value = fmt::format("var.\"{}\"", variable);
    add("remember",
        Node::Map().Set(variable, Node::Word(fmt::format("({} + 1) % {}", value, count + 1))));
    add("jump", Node::List().Add(
                    Node::Map().Set("to", Node::Name(name)).Set("if", Node::Word(value + " > 0"))));
  }

  void WarnOfCurves(const Node& object, const std::string& name) {
    if (object["_animationData"]["_animatedParameters"].items().empty()) return;
    job_.Warn(object.origin,
              fmt::format("any curves on the parameters of {} are left out", Quote(name)));
  }

  // Each class has its own field for that; an instant has none.
  const Node* FindLength(const Node& clip, const std::string& name) {
    for (const char* key : {"_length", "m_Originlength"}) {
      if (clip[key]) return &clip[key];
    }
    for (const Node& field : clip.fields()) {
      const std::string key = absl::AsciiStrToLower(field.key);
      if ((!key.ends_with("length") && !key.ends_with("duration")) || field.text.empty() ||
          field.text.find_first_not_of("0123456789.") != kNowhere) {
        continue;
      }
      job_.Warn(field.origin,
                fmt::format("{} is taken as the length of {}", Quote(field.key), Quote(name)));
      return &field;
    }
    return nullptr;
  }

  Event ReadClip(const Node& clip, const Track& track) {
    Event event = ScriptEvent(file_, clip);
    std::erase_if(event.fields.children, [](const Node& field) {
      return field.key == "_startTime" || field.key == "_animationData";
    });
    const bool is_nameless = event.kind == event.aliases[0];
    std::string type =
        ReadOdin(job_, clip["serializationData"]["SerializationNodes"], event.fields);
    if (clip["serializationData"]["SerializedBytes"]) {
      job_.Warn(clip.origin, "Odin saved this clip's fields as bytes, which a mapping can't read");
    }
    for (const Node& parameter : clip["_animationData"]["_animatedParameters"].items()) {
      constexpr std::string_view kKey = R"("declaringTypeName":")";
      const std::string_view data = parameter["_serializedData"].text;
      if (type.empty() && data.find(kKey) != kNowhere)
        type = ShortTypeName(data.substr(data.find(kKey) + kKey.size()));
    }
    if (!type.empty()) event.aliases.insert(event.aliases.begin(), type);
    if (!type.empty() && is_nameless) event.kind = type;
    event.name = is_nameless && type.empty() ? track.name : event.kind;
    for (const char* key : {"message", "eventName", "_name", "ActionName"}) {
      event.name = CleanName(clip[key].text, event.name);
    }
    event.at = clip.Required("_startTime").Number();
    if (const Node* length = FindLength(clip, event.name)) {
      event.length = length->Number();
      std::erase_if(event.fields.children, [&](const Node& field) {
        return field.key == length->key &&
               (field.key == "_length" || field.key == "m_Originlength");
      });
    }
    const bool goes_by_speed =
        clip["useSpeed"].text == "1" || (clip.Has("targetPosition") && clip.Has("speed"));
    if (goes_by_speed || clip.Has("particles")) {
      job_.Warn(clip.origin, fmt::format("Slate works out the length of {} from its {}, so it may "
                                         "be wrong here; give 'for' in a mapping",
                                         Quote(event.name), goes_by_speed ? "path" : "particles"));
    }
    event.loss = LossOf(event.fields);
    WarnOfCurves(clip, event.name);
    return event;
  }

  UnityFile& file_;
  Job& job_;
  Sequence sequence_;
  Namer section_namer_;
  std::set<const Node*> seen_;
};

}  // namespace

Sequence ReadCutscene(UnityFile& file, const Node& root) { return CutsceneReader(file).Read(root); }

}  // namespace tickgate::importing
