// Text to trees, and back.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/common/node.h"

namespace tickgate::importing {

// json.cc. A list keeps only its first 256 numbers: longer ones are meshes and curves. One called
// `data` is a layer of tiles, and keeps them all in its text, with commas.
Node ParseJson(Job& job, const Source& source);

// unity_yaml.cc. One object of a Unity file, or a `.meta` file, whose first line is at `origin`.
// Animation curves are passed over.
Node ParseUnityYaml(Job& job, std::string_view text, Origin origin);

// yaml_writer.cc
struct Written {
  std::string text;
  std::vector<Origin> origins;  // One a line.
};
// `root` is a map. Its fields are set apart by blank lines.
Written WriteYaml(const Node& root);
// On one line.
std::string FlowText(const Node& node);

}  // namespace tickgate::importing
