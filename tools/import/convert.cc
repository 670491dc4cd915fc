#include "tools/import/convert.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/document.h"
#include "tools/import/editors/readers.h"
#include "tools/import/model/pack_builder.h"
#include "tools/import/syntax/syntax.h"
#include "tools/import/tiled/map.h"
#include "tools/import/tiled/tiled.h"
#include "tools/import/unity/unity_clips.h"

namespace tickgate::importing {
namespace {

constexpr std::string_view kFormats =
    "import reads Unity's .playable, .controller and .anim, Slate's .prefab, the Animator editor's "
    "fsm.json, DragonBones' and Spine's JSON, and Tiled's .tmx and JSON maps";

constexpr std::string_view kTimelineScript = "bfda56da833e2384a9677cd3c976a436";

char FirstByte(std::string_view text) { return text[text.find_first_not_of(" \t\r\n")]; }
bool IsXml(std::string_view text) { return FirstByte(text) == '<'; }
bool IsJson(std::string_view text) {  // It may start with a comment.
  return std::string_view("{[/").find(FirstByte(text)) != std::string_view::npos;
}

std::vector<const Node*> FindTimelines(UnityFile& file) {
  std::vector<const Node*> found = file.FindAll(UnityClass::kMonoBehaviour, "m_Tracks");
  std::erase_if(found, [](const Node* object) {
    return !object->Has("m_DurationMode") && !object->Has("m_MarkerTrack") &&
           (*object)["m_Script"]["guid"].text != kTimelineScript;
  });
  return found;
}

std::vector<const Node*> FindCutscenes(UnityFile& file) {
  std::vector<const Node*> found = file.FindAll(UnityClass::kMonoBehaviour, "groups");
  std::erase_if(found, [](const Node* object) {
    return !object->Has("_length") && !object->Has("_defaultWrapMode");
  });
  return found;
}

class Converter {
 public:
  Converter(Job& job, const ImportOrder& order)
      : job_(job),
        given_name_(CleanName(utf8::replace_invalid(order.name), "")),
        stem_(CleanName(StemOf(order.file.string()), "imported")) {
    Source source = job.Open(order.file.string());
    if (!order.mapping.empty()) mapping_ = Mapping(job, job.Open(order.mapping.string()));
    if (IsJson(source.text) || IsXml(source.text)) {
      const Node root = tiled::Parse(job, source);
      if (ReadTiled(root)) return;
      if (IsXml(source.text)) {
        Refuse(source.origin,
               "this is XML, but not a Tiled map; from DragonBones, export JSON instead");
      }
      ReadJson(root);
    } else if (UnityFile::Recognises(source.text)) {
      UnityFile file(job, std::move(source));
      ReadUnity(file);
      file.CheckWhole();
    } else {
      Refuse(source.origin, fmt::format("this is an unknown format; {}", kFormats));
    }
    if (model_.sequences.empty() && model_.machines.empty())
      job.Warn({}, "the file has no animations or states");
  }

  std::string Starter() {
    return map_ ? tiled::StarterMapping(job_, *map_) : StarterMapping(model_);
  }
  Node Pack(bool bare) {
    return map_ ? tiled::BuildPack(job_, *map_, mapping_.map_rules(), model_.name, bare)
                : BuildPack(job_, model_, mapping_, bare);
  }

 private:
  // False if it is not one of Tiled's files.
  bool ReadTiled(const Node& root) {
    using enum tiled::FileKind;
    const tiled::FileKind kind = tiled::KindOf(root);
    if (kind == kOther) return false;
    if (kind != kMap) {
      const std::string_view what = kind == kTileset    ? "tileset"
                                    : kind == kTemplate ? "template"
                                    : kind == kWorld    ? "world"
                                                        : "project's file";
      Refuse(root.origin, fmt::format("this is a Tiled {}; import a map instead", what));
    }
    Name("");
    tiled::ReadMap(job_, root, map_.emplace(job_));
    return true;
  }

  void Name(std::string_view own) {
    model_.name = given_name_.empty() ? CleanName(own, stem_) : given_name_;
  }

  // Takes the file's only timeline.
  void AddOnly(Sequence sequence) {
    Name(sequence.name);
    mapping_.Adjust(sequence, std::array{model_.name, sequence.name});
    sequence.name = model_.name;
    model_.sequences.push_back(std::move(sequence));
  }

  // Takes one of several. `owner` is empty, or ends in a slash.
  Mapping::Animation AddOne(Sequence sequence, const std::string& owner) {
    const Mapping::Animation given =
        mapping_.Adjust(sequence, std::array{owner + sequence.name, sequence.name});
    sequence.name = namer_.Take(
        CleanName((given_name_.empty() ? "" : given_name_ + "/") + owner + sequence.name, stem_));
    model_.sequences.push_back(std::move(sequence));
    return given;
  }

  void ReadJson(const Node& root) {
    if (IsFsm(root)) {
      std::string_view own = stem_;
      if (own.ends_with("fsm"))
        own = own.substr(0, own.substr(0, own.size() - 3).find_last_not_of("_-. ") + 1);
      Name(own);
      ReadFsm(job_, root, mapping_, model_);
    } else if (IsSkeleton(root)) {
      Name(root["name"].text);
      ReadAnimations(root);
    } else if (root.Has("SubTexture") || root.Has("imagePath")) {
      Refuse(root.origin,
             "this is a texture atlas; import the skeleton beside it, whose name ends in _ske.json "
             "or skeleton.json");
    } else {
      Refuse(root.origin, fmt::format("this JSON is of an unknown format; {}", kFormats));
    }
  }

  void ReadAnimations(const Node& root) {
    std::vector<Armature> armatures = ReadSkeleton(job_, root);
    std::erase_if(armatures, [](const Armature& armature) { return armature.animations.empty(); });
    bool told_of_loops = false;
    for (Armature& armature : armatures) {
      for (Sequence& animation : armature.animations) {
        told_of_loops |=
            AddOne(std::move(animation), armatures.size() > 1 ? armature.name + "/" : "")
                .loop.has_value();
      }
    }
    if (IsSpine(root) && !told_of_loops && !armatures.empty()) {
      job_.Warn(root.origin,
                "Spine doesn't save which animations loop, so each plays once; give 'loop: true' "
                "under 'animations' in a mapping");
    }
  }

  void ReadUnity(UnityFile& file) {
    if (const auto controllers = file.FindAll(UnityClass::kAnimatorController);
        !controllers.empty()) {
      for (const Node* other : std::span(controllers).subspan(1))
        job_.Warn(other->origin, "only the file's first controller is imported");
      Name((*controllers[0])["m_Name"].text);
      return ReadController(file, *controllers[0], mapping_, model_);
    }
    std::vector<Sequence> sequences;
    for (const Node* root : FindTimelines(file)) {
      sequences.push_back(ReadPlayable(file, *root, mapping_));
      sequences.back().name = CleanName((*root)["m_Name"].text, "");
    }
    for (const Node* root : FindCutscenes(file)) sequences.push_back(ReadCutscene(file, *root));
    if (sequences.empty()) sequences.push_back(ReadLoneClip(file));
    if (sequences.size() == 1) return AddOnly(std::move(sequences[0]));
    Name("");
    for (Sequence& sequence : sequences) AddOne(std::move(sequence), "");
  }

  Sequence ReadLoneClip(UnityFile& file) {
    const std::vector<const Node*> clips = file.FindAll(UnityClass::kAnimationClip);
    if (clips.size() == 1 && file.FindAll(UnityClass::kMonoBehaviour).empty())
      return ReadUnityClip(job_, *clips[0]).sequence;
    if (!file.FindAll(UnityClass::kOverrideController).empty()) {
      Refuse(file.origin(),
             "this is an override controller; import the controller that it is based on, and give "
             "its own clips' lengths under 'animations' in a mapping");
    }
    if (!file.FindAll(UnityClass::kPrefabInstance, "m_SourcePrefab").empty()) {
      Refuse(file.origin(),
             "this has no cutscene of its own; if it is a prefab variant, import its base or "
             "unpack it");
    }
    Refuse(file.origin(),
           "this Unity file has no timeline, controller or Slate cutscene; it is cut short, or "
           "another kind of asset");
  }

  Job& job_;
  std::string given_name_;
  std::string stem_;
  Mapping mapping_;
  Model model_;
  std::optional<tiled::Map> map_;
  Namer namer_;
};

void Write(Job& job, const ImportOrder& order, ImportOutput output, Imported& imported) {
  Converter converter(job, order);
  if (output == ImportOutput::kStarterMapping) {
    imported.text = converter.Starter();
    return;
  }
  Written written = WriteYaml(converter.Pack(output == ImportOutput::kBarePack));
  if (written.text.size() > authoring::kMaxPackBytes) {
    Refuse({},
           fmt::format("the pack would pass the limit of {} MiB", authoring::kMaxPackBytes >> 20));
  }
  imported.text = std::move(written.text);
  for (const Origin origin : written.origins)
    imported.origins.push_back({origin.source, std::max(origin.line, 1U)});
}

}  // namespace

Imported Convert(Files& files, const ImportOrder& order, ImportOutput output) {
  Job job(files);
  Imported imported;
  try {
    Write(job, order, output, imported);
    for (const auto& [source, line, message] : job.warnings()) {
      imported.warnings.push_back(
          {Diagnostic::Severity::kWarning, job.sources()[source], line, 1, message});
    }
    if (imported.warnings.size() > authoring::kMaxDiagnostics) {
      imported.warnings.push_back(
          {Diagnostic::Severity::kWarning, job.sources()[0], 1, 1, "there may be more than these"});
    }
  } catch (const Refusal& refusal) {
    imported.errors.push_back({.file = job.sources()[refusal.origin.source],
                               .line = std::max(refusal.origin.line, 1U),
                               .message = refusal.message});
  }
  imported.sources = job.sources();
  return imported;
}

Role RoleOf(Files& files, const std::string& path) {
  Job job(files);
  try {
    Source source = job.Open(path);
    if (!IsJson(source.text) && UnityFile::Recognises(source.text)) {
      UnityFile file(job, std::move(source));
      if (!file.FindAll(UnityClass::kAnimatorController).empty() || !FindCutscenes(file).empty() ||
          !FindTimelines(file).empty()) {
        return Role::kEditorFile;
      }
      return file.FindAll(UnityClass::kAnimationClip).empty() ? Role::kUnityAsset
                                                              : Role::kAnimation;
    }
    if (source.text.starts_with("fileFormatVersion")) return Role::kUnityAsset;
    if (!IsXml(source.text) && Mapping::Recognises(source.text)) return Role::kMapping;
    const Node root = tiled::Parse(job, source);
    if (const tiled::FileKind kind = tiled::KindOf(root); kind != tiled::FileKind::kOther)
      return kind == tiled::FileKind::kMap ? Role::kEditorFile : Role::kMapPart;
    return IsFsm(root) ? Role::kEditorFile : IsSkeleton(root) ? Role::kSkeleton : Role::kUnknown;
  } catch (const Refusal&) {
    return Role::kUnknown;
  }
}

}  // namespace tickgate::importing
