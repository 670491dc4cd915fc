// compare [ROUNDS [SECONDS]] measures the UDP floor, an ENet relay and tickgate under four loads in
// turn, round after round, so that whatever else the machine does falls on all. Then it watches an
// idle server.
#include <algorithm>
#include <exception>
#include <fstream>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <absl/strings/numbers.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "bench/relay.h"
#include "tools/cli/bench/bench.h"
#include "tools/cli/common/child.h"
#include "tools/cli/common/output.h"
#include "tools/cli/common/temporary_folder.h"
#include "tools/io/files.h"

namespace tickgate {
namespace {

constexpr double kLeastDelivered = 0.95;
// Each bot simulates, and one core can't always keep up with 500 busy ones.
constexpr uint32_t kBusyMatches = 40;
constexpr auto kPatience = std::chrono::seconds(120);

// Each is the server's CPU for a second of one match, in milliseconds.
struct Round {
  double floor = 0;
  double enet = 0;
  double busy = 0;
  double ordinary = 0;
  double quick = 0;
  double moba = 0;
  double delivered = 1;
};

Child StartTickgate(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), TICKGATE_PROGRAM);
  Result<Child> child = Child::Start(arguments);
  if (!child.ok()) throw std::runtime_error(child.error().message);
  return std::move(*child);
}

nlohmann::json Bench(std::vector<std::string> arguments, std::chrono::seconds length) {
  arguments.insert(arguments.begin(), {"bench", "--json", fmt::format("--players={}", kRelaySeats),
                                       fmt::format("--seconds={}", length.count())});
  Child bench = StartTickgate(std::move(arguments));
  const std::string output = bench.Read(length + kPatience);
  if (bench.Wait(kPatience) != 0) throw std::runtime_error("tickgate bench failed");
  return nlohmann::json::parse(output).at("rates").at(0);
}

Round MeasureRound(std::chrono::seconds length) {
  Round round;
  const auto relay = [&](const RelayFigures& figures) {
    round.delivered = std::min(round.delivered, figures.delivered);
    return figures.cpu_us_per_player_tick * kRelaySeats * kRelayHz / 1000;
  };
  const auto tickgate = [&](const nlohmann::json& rate) -> double {
    round.delivered = std::min<double>(round.delivered, rate.at("delivered"));
    return rate.at("cpu_ms_per_match_second");
  };
  const std::string hz = fmt::format("--hz={}", kRelayHz);
  const std::string matches = fmt::format("--matches={}", kRelayMatches);
  round.floor = relay(MeasureUdpFloor(length));
  round.enet = relay(MeasureEnetRelay(length));
  const nlohmann::json busy =
      Bench({"--busy", hz, fmt::format("--matches={}", kBusyMatches)}, length);
  round.busy = tickgate(busy);
  // Bots that fell behind and sent fewer packets would flatter the server.
  round.delivered = std::min<double>(round.delivered, busy.at("packets_in_per_player_tick"));
  round.ordinary = tickgate(Bench({hz, matches}, length));
  round.quick = tickgate(Bench({"--hz=128", matches}, length));
  round.moba = tickgate(
      Bench({"--pack=" TICKGATE_SOURCE_DIR "/examples/moba", hz,
             fmt::format("--from={}", kMidGameSeconds), fmt::format("--matches={}", kMobaMatches)},
            length));
  return round;
}

struct Baseline {
  const char* name;
  double Round::* figure;
};

std::vector<std::string> Row(const char* name, const std::vector<Round>& rounds,
                             double Round::* figure,
                             Baseline baseline = {"the floor", &Round::floor}) {
  std::vector<double> costs;
  std::vector<double> ratios;
  for (const Round& round : rounds) {
    costs.push_back(round.*figure);
    ratios.push_back(round.*figure / round.*baseline.figure);
  }
  std::ranges::sort(costs);
  std::ranges::sort(ratios);
  return {name, fmt::format("{:.2f}", costs[costs.size() / 2]),
          fmt::format("{:.2f} to {:.2f}", costs.front(), costs.back()),
          fmt::format("{:.2f} × {}", ratios[ratios.size() / 2], baseline.name)};
}

struct Scheduling {
  double nanoseconds = 0;
  int64_t runs = 0;
};

Scheduling SchedulingOf(pid_t pid) {
  Scheduling total;
  for (const auto& thread :
       std::filesystem::directory_iterator(fmt::format("/proc/{}/task", pid))) {
    Scheduling own;
    double waiting = 0;
    std::ifstream(thread.path() / "schedstat") >> own.nanoseconds >> waiting >> own.runs;
    total.nanoseconds += own.nanoseconds;
    total.runs += own.runs;
  }
  if (total.runs == 0) throw std::runtime_error("this kernel keeps no scheduler statistics");
  return total;
}

void WatchIdleServer(std::chrono::seconds length) {
  const TemporaryFolder data;
  Child server = StartTickgate(
      {"serve", "--listen=127.0.0.1:0", "--admin=127.0.0.1:0", "--data=" + data.path().string()});
  if (server.Read(kPatience, '\n').empty()) throw std::runtime_error("tickgate serve failed");
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  const Scheduling before = SchedulingOf(server.pid());
  std::this_thread::sleep_for(length);
  const Scheduling after = SchedulingOf(server.pid());
  fmt::print("An idle server woke {} times in {} s, and used {:.3f}% of a core.\n",
             after.runs - before.runs, length.count(),
             100 * (after.nanoseconds - before.nanoseconds) /
                 static_cast<double>(Duration(length).count()));
}

ExitStatus Compare(int count, std::chrono::seconds length) {
  RaiseFileLimit();
  std::vector<Round> rounds;
  for (int index = 0; index < count; ++index) {
    const Round round = MeasureRound(length);
    const bool counts = round.delivered >= kLeastDelivered;
    fmt::print(stderr,
               "round {} of {}: floor {:.2f}, ENet {:.2f}, busy {:.2f}, ordinary {:.2f}, 128 Hz "
               "{:.2f}, MOBA {:.2f} ms{}\n",
               index + 1, count, round.floor, round.enet, round.busy, round.ordinary, round.quick,
               round.moba, counts ? "" : "; left out, as under 95% of the traffic got through");
    if (counts) rounds.push_back(round);
  }
  if (rounds.empty()) return Fail("the machine is too busy to measure", ExitStatus::kWrong);
  PrintTable({{"Server", "median ms", "range", "ratio"},
              Row("UDP floor", rounds, &Round::floor),
              Row("ENet relay", rounds, &Round::enet),
              Row("tickgate, busy arena", rounds, &Round::busy),
              Row("tickgate, ordinary arena", rounds, &Round::ordinary),
              Row("the same at 128 Hz", rounds, &Round::quick, {"30 Hz", &Round::ordinary}),
              Row("tickgate, MOBA in mid-game", rounds, &Round::moba, {"busy", &Round::busy})});
  fmt::print(
      "\nCPU for a second of one match of {} at {} Hz, among {} matches, {} busy ones or {} of the "
      "MOBA;\n{} rounds of {} s. The relays' players, and busy ones, send on every tick.\n",
      kRelaySeats, kRelayHz, kRelayMatches, kBusyMatches, kMobaMatches, rounds.size(),
      length.count());
  WatchIdleServer(length);
  return ExitStatus::kSuccess;
}

}  // namespace
}  // namespace tickgate

int main(int argc, char** argv) {
  try {
    int rounds = 5;
    int seconds = 5;
    if (argc > 3 || (argc > 1 && !absl::SimpleAtoi(argv[1], &rounds)) ||
        (argc > 2 && !absl::SimpleAtoi(argv[2], &seconds)) || rounds < 1 || seconds < 1) {
      throw std::runtime_error("usage: compare [ROUNDS [SECONDS]]");
    }
    return static_cast<int>(tickgate::Compare(rounds, std::chrono::seconds(seconds)));
  } catch (const std::exception& error) {
    return static_cast<int>(tickgate::Fail(error.what()));
  }
}
