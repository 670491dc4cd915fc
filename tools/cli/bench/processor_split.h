// Gives a server a processor to itself and leaves the others to this process, while it lives. With
// one processor it does nothing.
#pragma once

#include <cstdint>
#include <vector>

namespace tickgate {

class ProcessorSplit {
 public:
  enum class Role : uint8_t { kServer, kLoad };

  ProcessorSplit();
  ProcessorSplit(const ProcessorSplit&) = delete;
  ProcessorSplit& operator=(const ProcessorSplit&) = delete;
  ~ProcessorSplit();

  // Holds for the calling thread, and for the threads and processes that it starts from now on.
  void Take(Role role) const;

 private:
  std::vector<int> allowed_;
};

}  // namespace tickgate
