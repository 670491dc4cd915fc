// Tiled's custom properties as plain trees, and the defaults that a project's classes give them.
#pragma once

#include <map>
#include <string>

#include "tools/import/common/job.h"

namespace tickgate::importing::tiled {

class Classes {
 public:
  explicit Classes(Job& job) : job_(job) {}

  // `root` is a `.tiled-project`, or the file of object types that older ones name.
  void Declare(const Node& root);
  // A map of the members of the class; empty if it is unknown.
  const Node& Defaults(const std::string& name) const;
  // From the `properties` of any version of Tiled, to a map of names to values.
  Node Read(const Node& properties, size_t depth = 0);

 private:
  const Node& Resolve(const std::string& name, size_t depth);
  Node ReadValue(const Node& property, size_t depth);

  Job& job_;
  std::map<std::string, Node> members_;
  std::map<std::string, Node> defaults_;
};

// Gives `properties` those of `inherited` that it lacks, and so on within those that are classes.
void Inherit(Job& job, const Node& inherited, Node& properties);

}  // namespace tickgate::importing::tiled
