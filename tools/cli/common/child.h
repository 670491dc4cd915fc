// A program that this one starts. It is killed when its Child goes, and when this process dies.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "proto/instant.h"
#include "sim/core/result.h"

namespace tickgate {

class Child {
 public:
  // `arguments` begin with the program's path. Its standard error is this process's, unless it goes
  // to the end of the file `errors`.
  static Result<Child> Start(const std::vector<std::string>& arguments,
                             const std::filesystem::path& errors = {});

  Child(Child&& other) noexcept
      : pid_(std::exchange(other.pid_, -1)),
        output_(std::exchange(other.output_, -1)),
        status_(other.status_) {}
  Child& operator=(Child&&) = delete;
  ~Child();

  // Its standard output up to and with the next `last`, or else to the end or until time runs out.
  std::string Read(Duration patience, std::optional<char> last = std::nullopt);
  void Signal(int signal) const;
  // Its exit status, or 128 plus the signal that ended it. Nothing if it is still running by then.
  std::optional<int> Wait(Duration patience);

  pid_t pid() const { return pid_; }

 private:
  Child(pid_t pid, int output) : pid_(pid), output_(output) {}

  pid_t pid_;
  int output_;
  std::optional<int> status_;
};

}  // namespace tickgate
