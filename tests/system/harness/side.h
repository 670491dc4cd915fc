// Whose code is running, so that a test can count what the server alone allocates.
#pragma once

#include <utility>

namespace tickgate::testing {

enum class Code { kHarness, kServer };

inline Code running = Code::kHarness;

class Running {
 public:
  explicit Running(Code code) : before_(std::exchange(running, code)) {}
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running() { running = before_; }

 private:
  Code before_;
};

}  // namespace tickgate::testing
