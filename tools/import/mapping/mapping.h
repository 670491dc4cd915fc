// A studio's own table of what its clips do, how long its animations are, and what is on its maps.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/model/model.h"
#include "tools/import/tiled/rules.h"

namespace tickgate::importing {

class Mapping {
 public:
  Mapping() = default;
  Mapping(Job& job, const Source& source);

  // Whether a file with this text is meant as a mapping.
  static bool Recognises(std::string_view text);

  struct Animation {
    std::optional<double> length;
    std::optional<bool> loop;
  };
  // What `animations` says of the first of the names that it has.
  Animation FindAnimation(std::span<const std::string> names) const;
  // Stretches the sequence, and makes it loop or not, as `animations` says.
  Animation Adjust(Sequence& sequence, std::span<const std::string> names) const;

  // The entries of the event's rule that apply to it, with their placeholders filled and without
  // `where`. None at all if no rule applies.
  std::optional<std::vector<Node>> Apply(Job& job, const Event& event, const Track& track) const;

  // Whether `silent_markers` lists it.
  bool IsSilentMarker(const Event& marker) const;

  const tiled::Rules& map_rules() const { return map_rules_; }

 private:
  tiled::Rules map_rules_;
  std::set<std::string> silent_markers_;
  std::map<std::string, std::vector<Node>> rules_;
  // The rules' keys, by what is left of them without case and spaces.
  std::map<std::string, std::pair<std::string, Origin>> spellings_;
  std::map<std::string, Animation> animations_;
};

// A mapping that changes nothing yet, and lists the model's classes, fields and missing lengths.
std::string StarterMapping(Model& model);

}  // namespace tickgate::importing
