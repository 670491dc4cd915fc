// The timeline of a state in a Unity Animator, from its motion, its speed and its behaviours.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "tools/import/mapping/mapping.h"
#include "tools/import/model/model.h"
#include "tools/import/unity/unity_clips.h"

namespace tickgate::importing {

class StateTimelines {
 public:
  StateTimelines(UnityFile& file, const Mapping& mapping, Model& model)
      : file_(file), job_(file.job()), mapping_(mapping), model_(model), clips_(file) {}

  // `names` are those by which a mapping may call the state, the usual one last. There is no
  // timeline if the state's speed is 0.
  std::optional<Sequence> Read(const Node& state, std::span<const std::string> names);

 private:
  UnityClip ReadMotion(const Node& reference, std::vector<double>& lengths, size_t depth);
  void AddBehaviours(const Node& state, Sequence& sequence);

  UnityFile& file_;
  Job& job_;
  const Mapping& mapping_;
  Model& model_;
  UnityClips clips_;
};

}  // namespace tickgate::importing
