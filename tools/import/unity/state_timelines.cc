#include "tools/import/unity/state_timelines.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "tools/import/common/numbers.h"

namespace tickgate::importing {
namespace {

using Length = UnityClip::Length;

// Unity gives a state that plays nothing a second, and goes on counting seconds.
UnityClip Placeholder(Length length) { return {{.length = 1, .mode = "loop"}, length}; }

}  // namespace

// A blend tree gives its first motion. `lengths` gets those of all its clips, or -1 for each
// unknown.
UnityClip StateTimelines::ReadMotion(const Node& reference, std::vector<double>& lengths,
                                     size_t depth) {
  CheckNesting(reference.origin, depth);
  if (IsNullReference(reference)) return Placeholder(Length::kKnown);
  const Node* tree = reference["guid"] ? nullptr : file_.Follow(reference, "a motion");
  if (tree != nullptr && tree->key == "BlendTree") {
    std::optional<UnityClip> first;
    for (const Node& child : (*tree)["m_Childs"].items()) {
      job_.Spend(child.origin, child.children.size() + 1);
      if (IsNullReference(child["m_Motion"])) continue;
      const size_t known = lengths.size();
      UnityClip motion = ReadMotion(child["m_Motion"], lengths, depth + 1);
      if (const double speed = std::abs(child["m_TimeScale"].Number(1)); speed > 0) {
        if (motion.length != Length::kMissing) motion.sequence.Stretch(1 / speed);
        for (double& length : std::span(lengths).subspan(known)) length /= speed;
      }
      if (!first) first = std::move(motion);
    }
    return first ? std::move(*first) : Placeholder(Length::kKnown);
  }
  const UnityClip& found = clips_.Find(reference);
  for (const Event& event : found.sequence.loose.events)
    job_.Spend(reference.origin, 32, event.fields["data"].text.size());
  UnityClip clip = found;
  if (clip.length == Length::kMissing || clip.sequence.length == 0) {
    clip.sequence.length = 1;
    if (clip.length == Length::kMissing) clip.sequence.mode = "loop";
  }
  const bool was_missing = clip.length == Length::kMissing;
  const Mapping::Animation given = mapping_.Adjust(clip.sequence, clip.names);
  if (given.length) clip.length = Length::kKnown;
  if (given.length && was_missing && !given.loop) clip.sequence.mode = "once";
  lengths.push_back(clip.length == Length::kMissing ? -1 : clip.sequence.length);
  return clip;
}

void StateTimelines::AddBehaviours(const Node& state, Sequence& sequence) {
  for (const Node& reference : state["m_StateMachineBehaviours"].items()) {
    const Node* behaviour = file_.Follow(reference, "a state's behaviour");
    if (behaviour == nullptr) continue;
    Event event = ScriptEvent(file_, *behaviour);
    if (event.name.empty()) event.name = event.kind == event.aliases[0] ? "behaviour" : event.kind;
    event.length = sequence.length;
    sequence.loose.events.push_back(std::move(event));
  }
}

std::optional<Sequence> StateTimelines::Read(const Node& state,
                                             std::span<const std::string> names) {
  const std::string title = "the state " + Quote(names.back());
  const auto warn = [&](const std::string& message) { job_.Warn(state.origin, message); };
  const double speed = state["m_Speed"].Number(1);
  for (const char* what : {"Speed", "Time", "CycleOffset"}) {
    if (!state[fmt::format("m_{}ParameterActive", what)].Flag()) continue;
    warn(fmt::format("the parameter {} doesn't drive the animation of {} here",
                     Quote(state[fmt::format("m_{}Parameter", what)].text), title));
  }
  if (state["m_CycleOffset"].Number() != 0)
    warn(fmt::format("the cycle offset of {} is left out", title));
  if (speed == 0) {
    warn(title +
         " has a speed of 0, so it has no timeline, events or behaviours, and no exit time comes");
    return std::nullopt;
  }

  std::vector<double> lengths;
  UnityClip motion = ReadMotion(state["m_Motion"], lengths, 0);
  Sequence& sequence = motion.sequence;
  const Mapping::Animation given = mapping_.Adjust(sequence, names);
  const std::string name =
      motion.names.empty() || lengths.size() > 1 ? names.back() : motion.names[0];
  const std::string remedy = fmt::format("give {} under 'animations' in a mapping", Quote(name));
  if (given.length) {
    if (motion.length == Length::kMissing && !given.loop) sequence.mode = "once";
  } else if (motion.length == Length::kMissing) {
    warn(fmt::format("the length of {} is missing, so it lasts 1 s; {}{}", title,
                     motion.names.empty() ? "import it within its Unity project, or " : "",
                     remedy));
  } else if (std::ranges::any_of(
                 lengths, [&](double length) { return std::abs(length - lengths[0]) > 1e-4; })) {
    warn(fmt::format(
        "{} blends clips of different lengths, and takes the first's, {} s; to change that, {}",
        title, ToMoment(sequence.length).text, remedy));
  } else if (motion.length == Length::kFromFrames) {
    warn(fmt::format(
        "{} lasts {} s if its model has {} frames a second; to confirm or change that, {}", title,
        ToMoment(sequence.length).text, kAssumedFrameRate, remedy));
  }
  if (!given.length && (motion.length != Length::kKnown || lengths.size() > 1))
    model_.guessed_lengths.push_back(name);
  if (lengths.size() > 1 && !sequence.loose.events.empty())
    warn(title + " has the events of only its blend tree's first clip");

  if (speed < 0) {
    for (Event& event : sequence.loose.events) event.at = sequence.length - event.at;
  }
  sequence.Stretch(1 / std::abs(speed));
  sequence.origin = state.origin;
  AddBehaviours(state, sequence);
  return std::move(sequence);
}

}  // namespace tickgate::importing
