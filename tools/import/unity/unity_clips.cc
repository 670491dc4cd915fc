#include "tools/import/unity/unity_clips.h"

#include <algorithm>
#include <utility>

#include "tools/import/syntax/syntax.h"

namespace tickgate::importing {
namespace {

// `scale` turns their times into seconds.
void ReadEvents(Job& job, const Node& list, double scale, Sequence& sequence) {
  for (const Node& item : list.items()) {
    Event event{.origin = item.origin,
                .name = CleanName(item["functionName"].text, "event"),
                .kind = "AnimationEvent",
                .at = item["time"].Number() * scale,
                .fields = Node::Map()};
    for (const char* key : {"data", "floatParameter", "intParameter"}) {
      event.fields.Set(key, job.Copy(item[key]));
      if (!item[key].text.empty() && item[key].text != "0") event.loss = "its argument is dropped";
    }
    sequence.loose.events.push_back(std::move(event));
  }
}

// A model's clips by id, from its importer's settings.
std::map<std::string, UnityClip> ReadModel(Job& job, const Node& importer,
                                           const std::string& model) {
  std::map<std::string, std::string> ids;
  for (const Node& entry : importer["fileIDToRecycleName"].fields()) {
    if (entry.key.starts_with("74")) ids.emplace(entry.text, entry.key);
  }
  for (const Node& entry : importer["internalIDToNameTable"].items()) {
    if (const Node& id = entry["first"]["74"]) ids.emplace(entry["second"].text, id.text);
  }
  std::map<std::string, UnityClip> clips;
  const std::span<const Node> takes = importer["animations"]["clipAnimations"].items();
  for (const Node& take : takes) {
    const std::string name = CleanName(take["name"].text, model);
    const double length =
        (take["lastFrame"].Number() - take["firstFrame"].Number()) / kAssumedFrameRate;
    UnityClip clip{
        {take.origin, name, length > 0 ? length : 0, take["loopTime"].Flag() ? "loop" : "once"},
        UnityClip::Length::kFromFrames,
        {name}};
    // Every clip from Mixamo has this one name.
    if (takes.size() == 1)
      clip.names.insert(name == "mixamo.com" ? clip.names.begin() : clip.names.end(), model);
    ReadEvents(job, take["events"], clip.sequence.length, clip.sequence);
    const auto id = ids.find(take["name"].text);
    const std::string key = id != ids.end() ? id->second : take["internalID"].text;
    if (takes.size() == 1 || !key.empty())
      clips.emplace(takes.size() == 1 ? "" : key, std::move(clip));
  }
  return clips;
}

}  // namespace

UnityClip ReadUnityClip(Job& job, const Node& object) {
  const Node& settings = object.Required("m_AnimationClipSettings");
  const double length = settings.Required("m_StopTime").Number() - settings["m_StartTime"].Number();
  const std::string name = CleanName(object["m_Name"].text, "clip");
  UnityClip clip{{object.origin, name, length > 0 ? length : 0,
                  settings["m_LoopTime"].Flag() ? "loop" : "once"},
                 UnityClip::Length::kKnown,
                 {name}};
  ReadEvents(job, object["m_Events"], 1, clip.sequence);
  // The parser leaves a null for curves that it passes over, so only none at all are a list.
  clip.is_blank = clip.sequence.loose.events.empty() && object.Has("m_FloatCurves") &&
                  std::ranges::all_of(object.fields(), [](const Node& field) {
                    return !field.key.ends_with("Curves") || field.key.starts_with("m_Has") ||
                           field.key.starts_with("m_Generate") ||
                           (field.is_list() && field.children.empty());
                  });
  return clip;
}

UnityClips::Clips UnityClips::ReadAsset(const std::string& guid) {
  Job& job = file_.job();
  const std::string path = job.files().FindAsset(guid);
  if (path.empty()) return {};
  try {
    if (path.ends_with(".anim")) {
      UnityFile asset(job, job.Open(path));
      const std::vector<const Node*> objects = asset.FindAll(UnityClass::kAnimationClip);
      if (objects.empty()) Refuse(asset.origin(), "the file has no animation clip");
      return {{"", ReadUnityClip(job, *objects[0])}};
    }
    const Source meta = job.Open(path + ".meta");
    Clips clips =
        ReadModel(job, ParseUnityYaml(job, meta.text, meta.origin)["ModelImporter"], StemOf(path));
    if (clips.empty()) clips[""].names = {CleanName(StemOf(path), guid)};
    return clips;
  } catch (const Refusal& refusal) {
    // The mapping can supply what this file would have.
    job.Warn(refusal.origin, refusal.message);
    return {{"", {.names = {CleanName(StemOf(path), guid)}}}};
  }
}

const UnityClip& UnityClips::Find(const Node& reference) {
  const std::string& guid = reference["guid"].text;
  const std::string& id = reference["fileID"].text;
  const auto [asset, is_new] = assets_.try_emplace(guid);
  Clips& clips = asset->second;
  if (is_new && !guid.empty()) clips = ReadAsset(guid);
  if (const auto any = clips.find(""); any != clips.end()) return any->second;
  const auto [clip, unread] = clips.try_emplace(id);
  if (unread && !IsNullReference(reference)) {
    const Node* object = file_.Find(reference);
    if (object != nullptr && object->key == "AnimationClip")
      clip->second = ReadUnityClip(file_.job(), *object);
  }
  return clip->second;
}

}  // namespace tickgate::importing
