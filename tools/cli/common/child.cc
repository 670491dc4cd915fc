#include "tools/cli/common/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "tools/io/files.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kCannotRun = 127;

}  // namespace

Result<Child> Child::Start(const std::vector<std::string>& arguments,
                           const std::filesystem::path& errors) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);
  std::array<int, 2> pipe_ends = {};
  if (pipe2(pipe_ends.data(), O_CLOEXEC) != 0) return SystemError("start", arguments.front());

  const pid_t parent = getpid();
  const pid_t pid = fork();
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(pipe_ends[1], STDOUT_FILENO);
    if (!errors.empty()) {
      dup2(open(errors.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, kByUmask),
           STDERR_FILENO);
    }
    if (getppid() == parent) execv(pointers.front(), pointers.data());
    _exit(kCannotRun);
  }
  Child child(pid, pipe_ends[0]);
  close(pipe_ends[1]);
  if (pid < 0) return SystemError("start", arguments.front());
  return child;
}

Child::~Child() {
  if (pid_ > 0 && !status_) {
    Signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  if (output_ >= 0) close(output_);
}

std::string Child::Read(Duration patience, std::optional<char> last) {
  const Instant give_up = Clock::now() + patience;
  std::string text;
  while (text.empty() || text.back() != last) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(give_up - Clock::now());
    pollfd output = {.fd = output_, .events = POLLIN};
    char next = 0;
    if (left.count() <= 0 || poll(&output, 1, static_cast<int>(left.count())) != 1 ||
        read(output_, &next, 1) != 1) {
      break;
    }
    text += next;
  }
  return text;
}

void Child::Signal(int signal) const {
  if (pid_ > 0 && !status_) kill(pid_, signal);
}

std::optional<int> Child::Wait(Duration patience) {
  const Instant give_up = Clock::now() + patience;
  while (!status_) {
    int status = 0;
    if (waitpid(pid_, &status, WNOHANG) == pid_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    } else if (Clock::now() >= give_up) {
      break;
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  return status_;
}

}  // namespace tickgate
