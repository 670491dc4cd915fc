// A Unity controller's parameters, and its transitions' conditions on them.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/import/common/job.h"
#include "tools/import/common/node.h"
#include "tools/import/model/model.h"

namespace tickgate::importing {

class Parameters {
 public:
  Parameters(Job& job, const Node& list);

  const Parameter& operator[](const std::string& name) const { return all_[indices_.at(name)]; }

  // False if the transition can then never be taken.
  bool AddConditions(const Node& source, Transition& transition);
  // Each machine declares those that it uses, and the first also the rest.
  void Share(std::vector<Machine>& machines) const;

 private:
  bool AddCondition(const Node& item, Transition& transition);

  Job& job_;
  std::vector<Parameter> all_;
  std::map<std::string, size_t> indices_;
};

}  // namespace tickgate::importing
