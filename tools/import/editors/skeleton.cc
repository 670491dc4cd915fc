// DragonBones' and Spine's JSON.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "tools/import/common/numbers.h"
#include "tools/import/editors/readers.h"

namespace tickgate::importing {
namespace {

// A list's items; anything else is a list of one.
std::span<const Node> OneOrMany(const Node& value) {
  return value.is_list() || !value ? value.items() : std::span(&value, 1);
}

class DragonBonesAnimation {
 public:
  DragonBonesAnimation(Job& job, double rate) : job_(job), rate_(rate) {}

  Sequence Read(const Node& animation) {
    sequence_.origin = animation.origin;
    sequence_.name = CleanName(animation["name"].text, "default");
    sequence_.length = std::max(animation["duration"].Number(1), 0.0) / rate_;
    // Before 4.0, a negative count meant to fade out afterwards.
    sequence_.passes =
        std::abs(animation[animation["playTimes"] ? "playTimes" : "loop"].Integer(1));
    if (sequence_.passes != 1) sequence_.mode = "loop";
    ReadFrames(animation, "");
    for (const char* key : {"bone", "slot", "timeline"}) {
      for (const Node& part : animation[key].items())
        ReadFrames(part, CleanName(part["name"].text, key));
    }
    if (const double scale = animation["scale"].Number(1); scale > 0 && scale != 1) {
      job_.Warn(
          animation.origin,
          fmt::format(
              "{} lasts {} s by its frames, but DragonBones scales it to {} s; to match, give it "
              "that length under 'animations' in a mapping",
              Quote(sequence_.name), ToMoment(sequence_.length).text,
              ToMoment(sequence_.length * scale).text));
    }
    return std::move(sequence_);
  }

 private:
  void ReadFrames(const Node& part, const std::string& owner) {
    for (const Node& frames : part.fields()) {
      if (frames.key != "frame" && !frames.key.ends_with("Frame")) continue;
      double start = 0;
      for (const Node& frame : frames.items()) {
        for (const Node& field : frame.fields()) {
          std::string_view kind = field.key;
          if (kind.ends_with('s')) kind.remove_suffix(1);
          if (kind != "event" && kind != "sound" && kind != "action") continue;
          for (const Node& item : OneOrMany(field)) AddEvent(item, kind, owner, start / rate_);
        }
        start += std::max(frame["duration"].Number(1), 0.0);
      }
    }
  }

  void AddEvent(const Node& item, std::string_view kind, const std::string& owner, double at) {
    if (!item.is_map() && item.text.empty()) return;
    const std::string& type = item["type"].text;
    if (type == "10" || type == "frame") kind = "event";
    if (type == "11" || type == "sound") kind = "sound";
    if (type == "0" || type == "play" || item.Has("gotoAndPlay")) kind = "action";
    const Node& name =
        item.is_map() ? item[item.Has("gotoAndPlay") ? "gotoAndPlay" : "name"] : item;
    Event event{.origin = item.origin,
                .name = CleanName(name.text, kind),
                .kind = std::string(kind),
                .at = at,
                .fields = item.is_map() ? job_.Copy(item) : Node::Map()};
    for (const char* key : {"bone", "slot"}) {
      if (!event.fields.Has(key)) event.fields.Set(key, Node::Name(owner));
    }
    for (const char* key : {"ints", "floats", "strings"}) {
      if (!item[key].children.empty()) event.loss = "its data is dropped";
    }
    if (kind == "action") event.loss = "no other animation is started";
    const std::string track = fmt::format("{}{}{}s", owner, owner.empty() ? "" : " ", kind);
    const auto [index, added] = tracks_.emplace(track, sequence_.tracks.size());
    if (added) sequence_.tracks.push_back({item.origin, track});
    sequence_.tracks[index->second].events.push_back(std::move(event));
  }

  Job& job_;
  double rate_;
  Sequence sequence_;
  std::map<std::string, size_t> tracks_;
};

double RateOf(const Node& value, double otherwise) {
  const double rate = value.Number();
  return rate > 0 && std::isfinite(rate) ? rate : otherwise;
}

std::vector<Armature> ReadDragonBones(Job& job, const Node& root,
                                      const std::set<std::string>& preferred) {
  const double file_rate = RateOf(root["frameRate"], 24);
  std::vector<Armature> armatures;
  const auto is_preferred = [&](const Node& source) {
    return preferred.contains(source["name"].text);
  };
  const bool chooses = std::ranges::any_of(OneOrMany(root["armature"]), is_preferred);
  for (const Node& source : OneOrMany(root["armature"])) {
    if (chooses && !is_preferred(source)) continue;
    Armature& armature = armatures.emplace_back();
    armature.name = CleanName(source["name"].text, "armature");
    const double rate = RateOf(source["frameRate"], file_rate);
    for (const Node& animation : OneOrMany(source["animation"])) {
      armature.animations.push_back(DragonBonesAnimation(job, rate).Read(animation));
    }
  }
  return armatures;
}

// Spine rounds or cuts a time to four decimals, and saves its frame rate only on request.
double SnapToFrame(double seconds, double saved_rate) {
  for (const double rate : {saved_rate, 30.0, 60.0, 24.0}) {
    const double snapped = std::round(seconds * rate) / rate;
    if (std::abs(snapped - seconds) < 1e-4) return snapped;
  }
  return seconds;
}

double LastKeyTime(const Node& node) {
  double last = 0;
  for (const Node& child : node.children) {
    last = std::max(last,
                    node.is_list() && child.is_map() ? child["time"].Number() : LastKeyTime(child));
  }
  return last;
}

Event ReadSpineEvent(Job& job, const Node& key, const Node* defaults) {
  Event event{.origin = key.origin,
              .name = CleanName(key["name"].text, "event"),
              .kind = "event",
              .fields = Node::Map()};
  for (const std::string_view field : {"int", "float", "string", "audio", "volume", "balance"}) {
    const Node& given = key[field] || defaults == nullptr ? key[field] : (*defaults)[field];
    if (!given.text.empty() && given.text != "0") event.loss = "its data is dropped";
    const bool is_text = field == "string" || field == "audio";
    event.fields.Set(field, given ? job.Copy(given)
                                  : Node::Word(is_text             ? ""
                                               : field == "volume" ? "1"
                                                                   : "0"));
  }
  return event;
}

Armature ReadSpine(Job& job, const Node& root) {
  const double rate = RateOf(root["skeleton"]["fps"], 30);
  std::map<std::string_view, const Node*> defaults;
  for (const Node& event : root["events"].fields()) defaults.emplace(event.key, &event);
  Armature armature;
  for (const Node& animation : root["animations"].fields()) {
    Sequence sequence{animation.origin, CleanName(animation.key, "animation"),
                      SnapToFrame(LastKeyTime(animation), rate)};
    for (const Node& key : animation["events"].items()) {
      const Node* shared = defaults[key["name"].text];
      if (shared != nullptr) job.Spend(key.origin, shared->children.size());
      sequence.loose.events.push_back(ReadSpineEvent(job, key, shared));
      sequence.loose.events.back().at = SnapToFrame(key["time"].Number(), rate);
    }
    armature.animations.push_back(std::move(sequence));
  }
  return armature;
}

}  // namespace

bool IsSpine(const Node& root) {
  return root["skeleton"].Has("spine") ||
         (root["bones"].is_list() && (root["animations"].is_map() || root.Has("slots")));
}

bool IsSkeleton(const Node& root) {
  return IsSpine(root) || root["armature"].is_list() || root["armature"].is_map();
}

std::vector<Armature> ReadSkeleton(Job& job, const Node& root,
                                   const std::set<std::string>& preferred) {
  return IsSpine(root) ? std::vector{ReadSpine(job, root)} : ReadDragonBones(job, root, preferred);
}

}  // namespace tickgate::importing
