// Unity's animation clips: in the file itself, in `.anim` files, and in models.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/import/model/model.h"
#include "tools/import/unity/unity_file.h"

namespace tickgate::importing {

struct UnityClip {
  enum class Length : uint8_t {
    kKnown,
    kFromFrames,  // A model's `.meta` file counts frames, but doesn't give their rate.
    kMissing,
  };

  Sequence sequence;
  Length length = Length::kMissing;
  std::vector<std::string> names;  // By which a mapping may call it.
  bool is_blank = false;  // It has no curves and no events, though Unity gives it a second.
};

inline constexpr int kAssumedFrameRate = 30;

// `object` is an AnimationClip.
UnityClip ReadUnityClip(Job& job, const Node& object);

// Reads each clip once.
class UnityClips {
 public:
  explicit UnityClips(UnityFile& file) : file_(file) {}

  const UnityClip& Find(const Node& reference);

 private:
  // By file id; "" stands for any.
  using Clips = std::map<std::string, UnityClip>;

  Clips ReadAsset(const std::string& guid);

  UnityFile& file_;
  std::map<std::string, Clips> assets_;  // By guid, which is empty for this file.
};

}  // namespace tickgate::importing
