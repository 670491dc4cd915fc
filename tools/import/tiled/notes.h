// Warnings that many objects share, each given once, at the first of them.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "tools/import/common/job.h"

namespace tickgate::importing::tiled {

class Notes {
 public:
  explicit Notes(Job& job) : job_(job) {}

  // `name` is listed after the message, unless it is empty.
  void Add(Origin origin, const std::string& message, const std::string& name = "");
  void Warn() const;

 private:
  struct Note {
    Origin origin;
    std::set<std::string> names;
  };

  Job& job_;
  std::map<std::string, Note> notes_;
};

}  // namespace tickgate::importing::tiled
