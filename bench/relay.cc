#include "bench/relay.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <ctime>
#include <system_error>
#include <thread>

#include "tools/cli/bench/processor_split.h"
#include "tools/cli/common/child.h"

namespace tickgate {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr auto kInterval = std::chrono::milliseconds(1);
constexpr auto kWarmUp = std::chrono::milliseconds(1500);

// Turns are spread evenly over the tick, with `each_tick` of them in it.
Instant TimeOfTurn(Instant start, int64_t turn, uint32_t each_tick) {
  return start + Duration(std::chrono::seconds(turn)) / (kRelayHz * each_tick);
}

// Players never wait on a socket, so the relay isn't charged for waking them.
[[noreturn]] void PlayAll(Relay& relay, Instant start, Instant end, std::atomic<int64_t>& frames) {
  prctl(PR_SET_TIMERSLACK, 1);
  relay.ConnectPlayers();
  for (int64_t turn = 0; Clock::now() < end; ++turn) {
    std::this_thread::sleep_until(TimeOfTurn(start, turn, kRelayPlayers));
    frames += relay.Play(turn % kRelayPlayers);
  }
  _exit(0);
}

}  // namespace

RelayFigures MeasureRelay(Relay& relay, Duration length) {
  const Instant start = Clock::now() + std::chrono::milliseconds(100);
  const Instant end = start + kWarmUp + length;
  using Counter = std::atomic<int64_t>;
  void* const shared =
      mmap(nullptr, sizeof(Counter), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  Counter& frames = *new (shared) Counter(0);

  const ProcessorSplit processors;
  processors.Take(ProcessorSplit::Role::kLoad);
  const pid_t players = fork();
  if (players < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (players == 0) PlayAll(relay, start, end, frames);
  processors.Take(ProcessorSplit::Role::kServer);

  int64_t turn = 0;
  std::vector<uint32_t> due;
  const auto serve_until = [&](Instant until) {
    for (Instant now = Clock::now(); now < until; now = Clock::now()) {
      const Instant wake = now - now.time_since_epoch() % kInterval + kInterval;
      std::this_thread::sleep_until(wake);
      due.clear();
      while (TimeOfTurn(start, turn, kRelayMatches) <= wake) due.push_back(turn++ % kRelayMatches);
      relay.Serve(due);
    }
  };
  serve_until(start + kWarmUp);
  const std::clock_t cpu_before = std::clock();
  const uint64_t inputs_before = relay.inputs();
  frames = 0;
  serve_until(end);
  const double cpu = static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC;
  const auto in = static_cast<double>(relay.inputs() - inputs_before);
  const auto out = static_cast<double>(frames);

  waitpid(players, nullptr, 0);
  munmap(shared, sizeof(Counter));
  return {1e6 * cpu / ((in + out) / 2),
          std::min(in, out) / (Seconds(length).count() * kRelayHz * kRelayPlayers)};
}

}  // namespace tickgate
