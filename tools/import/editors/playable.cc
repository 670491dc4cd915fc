// Unity Timeline's `.playable` files.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "tools/import/common/numbers.h"
#include "tools/import/editors/readers.h"
#include "tools/import/unity/unity_clips.h"

namespace tickgate::importing {
namespace {

class PlayableReader {
 public:
  // Clips go on past their ends only if the timeline's `length` is known.
  PlayableReader(UnityFile& file, const Mapping& mapping, std::optional<double> length)
      : file_(file), job_(file.job()), mapping_(mapping), clips_(file), length_(length) {}

  bool needs_length() const { return needs_length_; }

  Sequence Read(const Node& root) {
    sequence_.origin = root.origin;
    for (const Node& reference : root["m_Tracks"].items()) ReadTrack(reference, kNoGroup, "", 0);
    ReadTrack(root["m_MarkerTrack"], kNoGroup, "", 0);
    if (root["m_MarkerTrack"] && !sequence_.tracks.empty() &&
        sequence_.tracks.back().name == "Markers" && sequence_.tracks.back().events.empty()) {
      sequence_.tracks.pop_back();  // The editor makes it unasked.
    }
    NumberSignals();
    if (root["m_DurationMode"].Number() == 1) {
      sequence_.length = root["m_FixedDuration"].Number();
    } else if (last_marker_.at > sequence_.length) {
      sequence_.length = last_marker_.at;
      job_.Warn(
          last_marker_.origin,
          fmt::format(
              "the marker {} lengthens the timeline to {} s, which in Unity it does only if it "
              "notifies; if it doesn't, list it under 'silent_markers' in a mapping",
              Quote(last_marker_.name), ToMoment(last_marker_.at).text));
    }
    return std::move(sequence_);
  }

 private:
  static constexpr size_t kNoGroup = SIZE_MAX;

  void Reach(double time) { sequence_.length = std::max(sequence_.length, time); }

  bool HasCurves(const Node& reference) {
    return !IsNullReference(reference) && !clips_.Find(reference).is_blank;
  }

  // A pack's groups don't nest, nor do its tracks: inner ones are named "Outer/Inner".
  void ReadTrack(const Node& reference, size_t group, const std::string& parent, size_t depth) {
    const Node* track = file_.Follow(reference, "a track");
    if (track == nullptr || !seen_.insert(track).second) return;
    CheckNesting(track->origin, depth);
    const std::string own_name = CleanName((*track)["m_Name"].text, "Track");
    if ((*track)["m_Muted"].Flag()) {
      return job_.Warn(track->origin,
                       fmt::format("the track {} is muted, so it is left out", Quote(own_name)));
    }
    const Node script = Node::Map().Set("m_Script", job_.Copy((*track)["m_Script"]));
    std::string name = CleanName(parent + own_name, "");
    if (ScriptEvent(file_, script).kind == "GroupTrack") {
      if (group != kNoGroup) name = CleanName(sequence_.groups[group].name + "/" + own_name, "");
      group = sequence_.groups.size();
      sequence_.groups.push_back({track->origin, name});
      name.clear();
    } else {
      (group != kNoGroup ? sequence_.groups[group].tracks : sequence_.tracks)
          .push_back(ReadContents(*track, name));
      name += "/";
    }
    for (const Node& child : (*track)["m_Children"].items())
      ReadTrack(child, group, name, depth + 1);
  }

  Track ReadContents(const Node& object, const std::string& name) {
    Track track{object.origin, name};
    for (const Node& clip : object["m_Clips"].items()) ReadClip(clip, track);
    for (const Node& reference : object["m_Markers"]["m_Objects"].items()) {
      if (const Node* marker = file_.Follow(reference, "a marker")) ReadMarker(*marker, track);
    }
    for (const char* key : {"m_InfiniteClip", "m_AnimClip", "m_Curves"}) {
      if (!HasCurves(object[key])) continue;
      // An animation track with clips ignores what was recorded on it.
      if (key != std::string_view("m_Curves") && !object["m_Clips"].items().empty()) continue;
      const Sequence& recorded = clips_.Find(object[key]).sequence;
      Reach(recorded.length);
      for (const Event& event : recorded.loose.events) AddCopy(event, event.at, track);
      job_.Warn(object.origin,
                fmt::format("the curves recorded on the track {} are left out, though their {} s "
                            "count toward the timeline's length",
                            Quote(name), ToMoment(recorded.length).text));
    }
    return track;
  }

  void ReadClip(const Node& clip, Track& track) {
    const Node* asset = file_.Follow(clip["m_Asset"], "a clip's asset");
    Event event{.kind = "clip", .loss = "its asset is missing"};
    if (asset != nullptr) event = ScriptEvent(file_, *asset);
    // Unity names a clip's asset for its class.
    if (!event.name.empty() && event.kind == event.aliases[0]) event.kind = event.name;
    event.name = CleanName(clip["m_DisplayName"].text, event.kind);
    event.origin = clip.origin;
    event.at = clip.Required("m_Start").Number();
    event.length = clip.Required("m_Duration").Number();
    Reach(event.at + event.length);
    if (HasCurves(clip["m_AnimationCurves"])) {
      job_.Warn(clip.origin, fmt::format("the fields of {} are animated; a mapping sees only their "
                                         "saved values",
                                         Quote(event.name)));
    }
    const bool animates = asset != nullptr && event.kind == "AnimationPlayableAsset";
    track.events.push_back(std::move(event));
    if (animates) AddAnimationEvents(clip, *asset, track);
  }

  void AddCopy(const Event& event, double at, Track& track) {
    job_.Spend(event.origin, 32, event.fields["data"].text.size());
    track.events.push_back(event);
    track.events.back().at = at;
  }

  void AddAnimationEvents(const Node& clip, const Node& asset, Track& track) {
    const UnityClip& animation = clips_.Find(asset["m_Clip"]);
    const Sequence& source = animation.sequence;
    const double start = clip["m_Start"].Number();
    const double clip_in = clip["m_ClipIn"].Number();
    const double speed = clip["m_TimeScale"].Number(1);
    if (source.loose.events.empty() || !(speed > 0)) return;
    if (animation.length == UnityClip::Length::kFromFrames) {
      job_.Warn(clip.origin,
                fmt::format("the events of {} are placed as if its model had {} frames a second",
                            Quote(source.name), kAssumedFrameRate));
    }
    const double loop = asset["m_Loop"].Number();  // As the source does, on, or off.
    const bool loops = source.length > 0 && (loop == 1 || (loop == 0 && source.mode == "loop"));
    // Calls `visit` with each event of so much of the clip, and its time from the clip's start.
    const auto play = [&](double duration, const auto& visit) {
      const double clip_out = clip_in + duration * speed;
      for (int64_t pass = 0;
           pass == 0 || (loops && static_cast<double>(pass) * source.length < clip_out); ++pass) {
        job_.Spend(clip.origin, source.loose.events.size());
        for (const Event& event : source.loose.events) {
          const double time = static_cast<double>(pass) * source.length + event.at;
          if (time >= clip_in && time <= clip_out) visit(event, (time - clip_in) / speed);
        }
      }
    };
    enum Extrapolation : uint8_t { kLoop = 2, kPingPong = 3, kContinue = 4 };
    const int32_t mode = clip["m_PostExtrapolationMode"].Integer();
    const double duration = clip["m_Duration"].Number();
    const double span = duration + (mode >= kLoop && mode <= kContinue ? Overrun(clip) : 0);
    play(mode == kContinue ? span : duration,
         [&](const Event& event, double time) { AddCopy(event, start + time, track); });
    for (int64_t turn = 1;
         mode != kContinue && duration > 0 && static_cast<double>(turn) * duration < span; ++turn) {
      const bool backward = mode == kPingPong && turn % 2 == 1;
      play(duration, [&](const Event& event, double time) {
        const bool at_turning = mode == kPingPong && time == (backward ? duration : 0);
        const double later =
            static_cast<double>(turn) * duration + (backward ? duration - time : time);
        if (later <= span && !at_turning) AddCopy(event, start + later, track);
      });
    }
    if (clip["m_PreExtrapolationMode"].Integer() >= kLoop &&
        clip["m_PreExtrapolationTime"].Number() > 0) {
      job_.Warn(clip.origin,
                fmt::format("{} also plays before its clip starts; the events of that are left out",
                            Quote(source.name)));
    }
  }

  // How long a clip that is extrapolated goes on for after its end.
  double Overrun(const Node& clip) {
    needs_length_ = true;
    const double left =
        length_.value_or(0) - clip["m_Start"].Number() - clip["m_Duration"].Number();
    const double overrun = std::min(left, clip["m_PostExtrapolationTime"].Number());
    return length_ && overrun > 0 ? overrun : 0;
  }

  void ReadMarker(const Node& marker, Track& track) {
    Event event = ScriptEvent(file_, marker);
    event.name = CleanName(event.name, event.kind);
    event.at = marker.Required("m_Time").Number();
    event.once = marker["m_EmitOnce"].Flag();
    // The editor names a marker for its class, with spaces.
    event.aliases.push_back(event.name);
    std::erase(event.aliases.back(), ' ');
    if (event.kind == "SignalEmitter") {
      Reach(event.at);
    } else if (!mapping_.IsSilentMarker(event) && event.at > last_marker_.at) {
      last_marker_ = {.origin = event.origin, .name = event.name, .at = event.at};
    }
    if (const Node& guid = marker["m_Asset"]["guid"]) {
      const std::string signal = AssetName(job_, marker["m_Asset"]);
      event.aliases.insert(event.aliases.begin(), guid.text);
      if (!signal.empty()) {
        event.aliases.insert(event.aliases.begin() + 1,
                             std::exchange(event.name, CleanName(signal, event.name)));
        if (event.kind == "SignalEmitter") event.loss.clear();
      } else if (event.kind == "SignalEmitter") {
        unnamed_signals_[event.name].insert(guid.text);
        event.loss = fmt::format("the project lacks its signal; map the guid {} to name it",
                                 Quote(guid.text));
      }
    }
    track.events.push_back(std::move(event));
  }

  // Emitters of different signals must not give one cue.
  void NumberSignals() {
    sequence_.ForEachTrack([&](Track& track) {
      for (Event& event : track.events) {
        const auto guids = unnamed_signals_.find(event.name);
        if (event.kind != "SignalEmitter" || guids == unnamed_signals_.end() ||
            guids->second.size() < 2 || !guids->second.contains(event.aliases[0])) {
          continue;
        }
        event.aliases.insert(event.aliases.begin() + 1, event.name);
        event.name += " " + fmt::format("{:.8}", CleanName(event.aliases[0], ""));
      }
    });
  }

  UnityFile& file_;
  Job& job_;
  const Mapping& mapping_;
  UnityClips clips_;
  std::optional<double> length_;
  bool needs_length_ = false;
  Event last_marker_;  // Of those that may or may not notify.
  Sequence sequence_;
  std::set<const Node*> seen_;
  std::map<std::string, std::set<std::string>> unnamed_signals_;  // Guids, by their emitters' name.
};

}  // namespace

Sequence ReadPlayable(UnityFile& file, const Node& root, const Mapping& mapping) {
  PlayableReader reader(file, mapping, std::nullopt);
  Sequence sequence = reader.Read(root);
  return reader.needs_length() ? PlayableReader(file, mapping, sequence.length).Read(root)
                               : sequence;
}

}  // namespace tickgate::importing
