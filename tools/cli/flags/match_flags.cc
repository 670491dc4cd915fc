#include "sim/core/time.h"
#include "tools/cli/flags/common_flags.h"
#include "tools/cli/flags/flags.h"

namespace tickgate {
namespace {

void DeclarePlay(CLI::App& command, PlayOptions& options) {
  AddPack(command, options.pack);
  AddRate(command, options.order.hz);
  command.add_option("--seconds", options.order.seconds, "A match's length")
      ->check(Between(0.001, kMaxSeconds));
  AddPlayers(command, options.order.players, options.busy);
  AddSeed(command, options.order.seed, "Of the first match; random by default");
  command.add_flag("--websocket", options.websocket, "Play over WebSocket instead of UDP");
  command.add_option("--delay-ms", options.delay_ms, "Milliseconds added each way")
      ->check(Between(0, 10'000));
  command.add_option("--jitter-ms", options.jitter_ms, "Milliseconds by which the delay varies")
      ->check(Between(0, 10'000));
  command.add_option("--loss-percent", options.loss_percent, "Percent of packets lost each way")
      ->check(Between(0, 100));
  AddJson(command, options.json);
}

}  // namespace

void DeclareBots(CLI::App& command, BotsOptions& options) {
  AddAdmin(command, options.admin, options.admin_key_file);
  AddAddress(command, "--via", options.via, "Send here, not to the address in the tokens");
  command.add_option("--matches", options.matches, "Matches to play at once")
      ->check(Between(1, 10'000));
  command
      .add_option("--timeout-seconds", options.timeout_seconds,
                  "Seconds to wait for a silent server")
      ->check(Between(0.1, 3600));
  DeclarePlay(command, options.play);
  command
      .add_option("--tokens", options.tokens_file,
                  "Create no match, but play these seats: a token a line; - is standard input")
      ->type_name("FILE")
      ->excludes("--admin", "--admin-key-file", "--matches", "--players", "--hz", "--seconds",
                 "--seed");
}

void DeclareDemo(CLI::App& command, DemoOptions& options) {
  command.add_option("--data", options.data, "Keep the replay in this folder")->type_name("DIR");
  DeclarePlay(command, options.play);
}

void DeclareBench(CLI::App& command, BenchOptions& options) {
  AddPack(command, options.pack);
  AddRates(command, options.rates);
  command.add_option("--seconds", options.seconds, "How long to measure each rate")
      ->check(Between(0.1, 86'400));
  command.add_option("--from", options.from, "Begin this many seconds into each match")
      ->check(Between(0, 7200));
  command
      .add_option("--matches", options.matches,
                  "Matches at once; by default, enough for 15,000 player-ticks a second")
      ->check(Between(1, 10'000));
  AddPlayers(command, options.players, options.busy);
  command.add_option("--out", options.out, "Write bench.json and the chart bench.svg here")
      ->type_name("DIR");
  AddJson(command, options.json);
}

}  // namespace tickgate
