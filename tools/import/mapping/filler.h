// A mapping's placeholders, such as $Power, and its `where`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/import/common/job.h"

namespace tickgate::importing {

// Fills a rule for one clip, object or tile.
class Filler {
 public:
  struct Lookup {
    Origin origin;
    bool found = false;
    std::string hint;  // The nearest spelling among the fields of the first that lacked it.
  };
  // By the mapping's line and the field's path.
  using Lookups = std::map<std::pair<uint32_t, std::string>, Lookup>;

  // A field that is missing is refused, unless there are `lookups` to note that in. Then it meets
  // only a `where` of null, and a key whose whole value it is is left out.
  Filler(Job& job, Origin origin, std::string name, Node built_in, const Node& fields,
         Lookups* lookups = nullptr)
      : job_(job),
        origin_(origin),
        name_(std::move(name)),
        built_in_(std::move(built_in)),
        fields_(fields),
        lookups_(lookups) {}

  bool Meets(const Node& where);
  Node Fill(const Node& pattern);

 private:
  const Node* Child(const Node& parent, std::string_view step);
  // Null only if it `may_lack` it.
  const Node* Find(std::string_view path, Origin origin, bool may_lack);
  Node ValueOf(const Node& field, std::string_view path, Origin origin);
  Node FillText(std::string_view pattern, Origin origin);

  Job& job_;
  Origin origin_;
  std::string name_;
  Node built_in_;
  const Node& fields_;
  Lookups* lookups_;
};

// Whether a placeholder can hold it without brackets.
bool IsPathByte(char byte);

// Adds "$path: value" for the first few fields, at any depth.
void ListFields(const Node& map, const std::string& prefix, std::vector<std::string>& lines);

}  // namespace tickgate::importing
