// One reader for each editor, each in the file of its format's name.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/mapping/mapping.h"
#include "tools/import/model/model.h"
#include "tools/import/unity/unity_file.h"

namespace tickgate::importing {

// Those that take a `model` add to it. Its name is already chosen.

// `root` is a TimelineAsset.
Sequence ReadPlayable(UnityFile& file, const Node& root, const Mapping& mapping);
// `root` is an AnimatorController.
void ReadController(UnityFile& file, const Node& root, const Mapping& mapping, Model& model);
// `root` is a Cutscene.
Sequence ReadCutscene(UnityFile& file, const Node& root);

bool IsFsm(const Node& root);
void ReadFsm(Job& job, const Node& root, const Mapping& mapping, Model& model);

// DragonBones or Spine.
struct Armature {
  std::string name;
  std::vector<Sequence> animations;
};
bool IsSkeleton(const Node& root);
bool IsSpine(const Node& root);
// If the file has any of the `preferred` armatures, it gives only those.
std::vector<Armature> ReadSkeleton(Job& job, const Node& root,
                                   const std::set<std::string>& preferred = {});

}  // namespace tickgate::importing
