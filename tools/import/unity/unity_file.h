// A Unity asset saved as text: objects that refer to each other by id.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/model/model.h"

namespace tickgate::importing {

enum class UnityClass : uint32_t {
  kGameObject = 1,
  kAnimationClip = 74,
  kAnimatorController = 91,
  kMonoBehaviour = 114,
  kOverrideController = 221,
  kPrefabInstance = 1001,
};

// Objects are parsed when they are asked for, so dead ones cost nothing.
class UnityFile {
 public:
  static bool Recognises(std::string_view text);

  UnityFile(Job& job, Source source);
  UnityFile(const UnityFile&) = delete;
  UnityFile& operator=(const UnityFile&) = delete;

  Job& job() { return job_; }
  Origin origin() const { return source_.origin; }

  // The fields of each object of the class, in file order; of only those with `key`, if it is
  // given.
  std::vector<const Node*> FindAll(UnityClass type, std::string_view key = "");
  // Null unless `reference` is to an object in this file.
  const Node* Find(const Node& reference);
  // The same, for an object that should be here: its absence is reported. `what` is as in "a
  // track".
  const Node* Follow(const Node& reference, std::string_view what);

  // Call it after the walk. Refuses a file that shows signs of having lost its end.
  void CheckWhole();

 private:
  struct Object {
    UnityClass type{};
    bool stripped = false;
    Origin origin;
    std::string_view text;
    std::optional<Node> fields;
  };

  void Split();
  const Node& Parse(Object& object);
  bool LastObjectLacksFields();

  Job& job_;
  Source source_;
  std::vector<Object> objects_;
  std::map<int64_t, size_t> indices_;
  bool sorted_ = true;
  std::vector<std::pair<Origin, int64_t>> missing_;
};

// Whether it is `{fileID: 0}`, or left out.
bool IsNullReference(const Node& reference);

// The name of the asset that `reference` is to, by its file; empty if the project lacks it.
std::string AssetName(Job& job, const Node& reference);

// An event for a script's object: its class, its fields, and a name if the object has one.
Event ScriptEvent(UnityFile& file, const Node& object);
// What `loss` says of an event with these fields.
std::string LossOf(const Node& fields);

}  // namespace tickgate::importing
