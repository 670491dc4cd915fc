// Runs, in order, all of the admin API's work that may wait for the disk. So a disk that hangs
// stops neither health checks, nor metrics, nor signals. Any thread may call any method.
#pragma once

#include <atomic>
#include <functional>
#include <utility>

#include "server/host/common/worker.h"

namespace tickgate {

class RouteThread {
 public:
  static constexpr Duration kLongestTask = std::chrono::seconds(10);

  void Post(std::function<void()> task) {
    worker_.Post([this, task = std::move(task)] {
      stuck_from_ = worker_.Now() + kLongestTask;
      task();
      stuck_from_ = kNoDeadline;
    });
  }
  bool IsStuck(Instant now) const { return now >= stuck_from_.load(); }
  // Waits for the tasks so far. No later one runs.
  void Finish() { worker_.Finish(); }

 private:
  std::atomic<Instant> stuck_from_ = kNoDeadline;
  Worker worker_{"admin", Worker::Kind::kOrdered};
};

}  // namespace tickgate
