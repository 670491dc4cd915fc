// Reads timelines: their lanes, marks, clips and jumps.
#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "sim/authoring/compile/compiler.h"
#include "sim/authoring/text/literals.h"

namespace tickgate::authoring {
namespace {

class TimelineCompiler {
 public:
  TimelineCompiler(Compiler& c, const Yaml& map) : c_(c), record_(c, map, "timeline") {}

  Timeline Compile() {
    timeline_.place = record_.map().place;
    timeline_.mode = record_.Choice<PlayMode>("mode");
    timeline_.update = record_.Choice<UpdateMode>("update");
    timeline_.passes = static_cast<uint32_t>(c_.Integer(record_["passes"], 1, INT32_MAX));
    if (timeline_.mode == PlayMode::kOnce && std::exchange(timeline_.passes, 0) > 1) {
      record_.Refuse("passes", "needs 'mode: loop' or 'mode: ping_pong'");
    }
    timeline_.speed = CompileExpression(c_, record_["speed"]);
    if (timeline_.update == UpdateMode::kRender)
      record_.Refuse("speed", "can't stand beside 'update: render'");
    for (const auto [key, value] : c_.Entries(record_["marks"])) {
      marks_[key->text] = {.time = c_.Time(value), .unused_key = key};
      c_.mentions().Declare("mark", key->text, &record_.map());
    }
    for (const Yaml* item : Items(record_["groups"])) ReadGroup(*item);
    for (const Yaml* item : Items(record_["tracks"])) ReadTrack(*item, false);
    ReadClips(record_["clips"]);

    // Jumps need the length, which may come from the last clip.
    Flicks end;
    for (const Draft& draft : drafts_) end = std::max(end, draft.clip.at + draft.clip.length);
    timeline_.length = c_.Time(record_["length"], end);
    if (timeline_.length > kMaxFlicks) {
      c_.Fail(record_.map(), "this timeline is longer than the limit, which is a week");
    }
    if (timeline_.mode != PlayMode::kOnce && timeline_.length < kShortestPeriod) {
      c_.Fail(*record_["mode"],
              fmt::format("a timeline that repeats needs a length of at least {} s",
                          SecondsText(kShortestPeriod)));
    }
    for (Draft& draft : drafts_) Finish(draft.record, draft.clip);
    for (const auto& [name, mark] : marks_) {
      if (mark.unused_key != nullptr) c_.unused_marks.push_back(mark.unused_key);
    }
    return std::move(timeline_);
  }

 private:
  struct Mark {
    Flicks time;
    bool is_section = false;
    bool ambiguous = false;
    const Yaml* unused_key = nullptr;  // Until a jump goes to it. Sections need none.
  };
  struct Draft {
    Record record;
    Clip clip;
  };

  std::string_view Label(std::string_view kind, const Record& record) {
    const std::string_view name = c_.Name(record["name"]);
    c_.mentions().DeclareAlone(kind, name);
    return name;
  }

  void ReadGroup(const Yaml& map) {
    const Record group(c_, map, "group");
    timeline_.lanes.push_back({std::string(Label("group", group)), true, false});
    for (const auto [key, value] : c_.Entries(group["sections"])) {
      const Flicks time = c_.Time(value);
      c_.mentions().Declare("mark", key->text, &record_.map());
      Mark& mark = marks_.try_emplace(key->text, Mark{time, true}).first->second;
      mark.ambiguous = mark.ambiguous || (mark.is_section && mark.time != time);
    }
    for (const Yaml* item : Items(group["tracks"])) ReadTrack(*item, true);
  }

  void ReadTrack(const Yaml& map, bool in_group) {
    const Record track(c_, map, "track");
    timeline_.lanes.push_back({std::string(Label("track", track)), false, in_group});
    ReadClips(track["clips"]);
  }

  void ReadClips(const Yaml* list) {
    for (const Yaml* item : Items(list)) {
      const Record record(c_, *item, "clip");
      Clip clip;
      clip.name = Label("clip", record);
      clip.at = c_.Time(record["at"]);
      clip.length = c_.Time(record["for"]);
      clip.every =
          c_.Time(record["every"], record["every"] != nullptr ? kShortestPeriod : Flicks{});
      clip.on_server = record.Choice<bool>("side");
      clip.place = item->place;
      if (record["for"] == nullptr) {
        record.Refuse("every", "needs 'for'");
      } else if (clip.every < kShortestPeriod) {
        record.Refuse("every", fmt::format("must be at least {} s", SecondsText(kShortestPeriod)));
      }
      drafts_.push_back({record, std::move(clip)});
    }
  }

  void Finish(const Record& record, Clip& clip) {
    if (c_.pack.clips.size() >= kMaxClips) {
      c_.Fail(record_.map(), fmt::format("the pack passes the limit of {} clips", kMaxClips));
      return;
    }
    if (clip.at + clip.length > timeline_.length) {
      c_.Fail(record.map(),
              fmt::format("this clip ends at {} s, past its timeline's length of {} s",
                          SecondsText(clip.at + clip.length), SecondsText(timeline_.length)));
    }
    clip.condition = CompileCondition(c_, record["if"]);
    const std::string_view trait = FirstTrait(record);
    std::string_view content = trait;
    if (!record.actions().empty() || (trait.empty() && record["jump"] == nullptr)) {
      content = FillAction(record, clip);
    } else if (record["jump"] != nullptr) {
      content = "jump";
      FillJumps(record, clip);
    } else {
      FillTraits(record, trait, clip);
    }
    for (const std::string_view other : {trait, std::string_view("jump")}) {
      if (other.empty() || other == content) continue;
      record.Refuse(other, fmt::format("can't share a clip with {}", Quote(content)));
    }
    if (record.actions().empty() && !content.empty()) record.Refuse("on", "needs an action");
    if (timeline_.update == UpdateMode::kRender && !content.empty() && content != "cue") {
      c_.Fail(record.map(), "a timeline with 'update: render' holds only cues");
    }
    timeline_.clips.push_back(Append(c_.pack.clips, std::move(clip)));
  }

  std::string_view FillAction(const Record& record, Clip& clip) {
    Action action;
    const ActionDef* spec = ReadAction(c_, record, action);
    if (spec == nullptr) return {};
    const std::string name = Quote(spec->name);
    if (spec->lasting == Lasting::kAlways) {
      if (record["for"] == nullptr) record.Lacks("'for' to hold " + name);
      record.Refuse("every", fmt::format("can't repeat {}, which lasts", name));
      if (clip.on_server) record.Refuse("side", fmt::format("can't be 'server' for {}", name));
    }
    const bool stays_open = clip.length > Flicks{} && clip.every == Flicks{};
    if (!stays_open) RefuseWhileOpen(c_, *spec, action);
    if (stays_open && spec->lasting != Lasting::kOnEntry && spec->name != "apply") {
      record.Refuse("on", fmt::format("can't redirect {} while it lasts; use 'every', or play a "
                                      "timeline on the other unit",
                                      name));
    }
    if (clip.name.empty() && spec->name == "cue" && action.arguments[0].index < c_.texts.size()) {
      clip.name = c_.texts[action.arguments[0].index];
    }
    clip.action = AddAction(c_, *spec, std::move(action));
    return spec->name;
  }

  void FillTraits(const Record& record, std::string_view trait, Clip& clip) {
    if (record["for"] == nullptr) {
      for (const Key& key : FormNamed("traits").keys) {
        if (key.name != "forbid") record.Refuse(key.name, "needs 'for' on its clip");
      }
    }
    // Forbidding again changes nothing.
    if (trait != "forbid")
      record.Refuse("every", fmt::format("can't repeat {}, which lasts", Quote(trait)));
    clip.every = {};
    clip.traits = CompileTraits(c_, record);
  }

  void FillJumps(const Record& record, Clip& clip) {
    const std::vector<const Yaml*> items = Items(record["jump"]);
    if (items.empty() || items.size() > kMaxJumpsPerClip) {
      record.Refuse("jump", fmt::format("needs from 1 to {} entries", kMaxJumpsPerClip));
    }
    for (const Yaml* item : items) {
      if (item->is_text()) {
        clip.jumps.push_back({Landing(item)});
        continue;
      }
      const Record jump(c_, *item, "jump");
      if (clip.length == Flicks{}) jump.Refuse("when", "needs 'for' on its clip");
      clip.jumps.push_back({Landing(jump["to"]), CompileCondition(c_, jump["if"]),
                            c_.Use<SignalName>(c_.signals, jump["when"])});
    }
  }

  Flicks Landing(const Yaml* value) {
    const std::string_view name = c_.Name(value);
    if (name.empty()) return {};
    c_.mentions().Use("mark", name, &record_.map());
    const auto found = marks_.find(name);
    if (found == marks_.end()) {
      std::vector<std::string_view> known;
      if (c_.report().suggests()) {
        for (const auto& [other, mark] : marks_) known.push_back(other);
      }
      c_.Fail(*value,
              fmt::format("unknown mark {}{}", Quote(name), c_.report().Suggest(name, known)));
      return {};
    }
    Mark& mark = found->second;
    mark.unused_key = nullptr;
    if (mark.ambiguous) {
      c_.Fail(*value,
              fmt::format("several groups have a section {}, at different times", Quote(name)));
    } else if (mark.time > timeline_.length) {
      c_.Fail(*value, fmt::format("{} is at {} s, past its timeline's length of {} s", Quote(name),
                                  SecondsText(mark.time), SecondsText(timeline_.length)));
    }
    return mark.time;
  }

  Compiler& c_;
  Record record_;
  Timeline timeline_;
  std::map<std::string_view, Mark> marks_;
  std::vector<Draft> drafts_;
};

}  // namespace

Timeline CompileTimeline(Compiler& c, const Yaml& map) {
  return TimelineCompiler(c, map).Compile();
}

TimelineId CompileTimelineUse(Compiler& c, const Yaml* value) {
  if (value == nullptr || !value->is_map()) return c.Use<Timeline>(c.timelines, value);
  std::string name = fmt::format("{}.{}", c.owner, ++c.owned_timelines);
  Timeline timeline = CompileTimeline(c, *value);
  CompileMeta(c, "timeline", name, value);
  timeline.name = std::move(name);
  return Append(c.pack.timelines, std::move(timeline));
}

}  // namespace tickgate::authoring
