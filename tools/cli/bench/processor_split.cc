#include "tools/cli/bench/processor_split.h"

#include <sched.h>

#include <span>

namespace tickgate {
namespace {

void RunOn(std::span<const int> processors) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int processor : processors) CPU_SET(processor, &set);
  sched_setaffinity(0, sizeof set, &set);
}

}  // namespace

ProcessorSplit::ProcessorSplit() {
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) != 0) return;
  for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
    if (CPU_ISSET(processor, &set)) allowed_.push_back(processor);
  }
}

ProcessorSplit::~ProcessorSplit() {
  if (allowed_.size() > 1) RunOn(allowed_);
}

void ProcessorSplit::Take(Role role) const {
  if (allowed_.size() < 2) return;
  const std::span<const int> all(allowed_);
  RunOn(role == Role::kServer ? all.first(1) : all.subspan(1));
}

}  // namespace tickgate
