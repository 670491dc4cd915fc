#include "tools/cli/flags/common_flags.h"

#include <fmt/format.h>

#include "proto/protocol.h"
#include "sim/core/time.h"

namespace tickgate {

std::string RefuseEmpty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

CLI::Validator Between(double least, double most) {
  const std::string range = fmt::format("in [{} - {}]", least, most);
  return {[=](const std::string& text) {
            double value = 0;
            const bool fits =
                CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
            return fits ? "" : text + " isn't a number " + range;
          },
          range};
}

void AddPack(CLI::App& command, std::string& path) {
  command
      .add_option("--pack", path, "A pack's file, folder or .tgp; the built-in arena by default")
      ->check(RefuseEmpty)
      ->type_name("PATH");
}

void AddJson(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the result as JSON");
}

void AddRate(CLI::App& command, int32_t& hz) {
  command.add_option("--hz", hz, "Ticks a second")->check(CLI::Range(kMinHz, kMaxHz));
}

void AddRates(CLI::App& command, std::vector<int32_t>& rates) {
  command.add_option("--hz", rates, "Tick rates, separated by commas")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(kMinHz, kMaxHz))
      ->type_name("LIST")
      ->default_str(fmt::format("{}", fmt::join(rates, ",")));
}

void AddAdmin(CLI::App& command, Endpoint& address, std::string& key_file) {
  AddAddress(command, "--admin", address, "The admin API's address");
  command
      .add_option("--admin-key-file", key_file,
                  "The admin API's bearer key; TICKGATE_ADMIN_KEY by default")
      ->check(RefuseEmpty)
      ->type_name("FILE");
}

void AddPlayers(CLI::App& command, uint32_t& players, bool& busy) {
  command.add_option("--players", players, "Bots in a match")->check(Between(1, kMaxSeats));
  command.add_flag("--busy", busy, "Change every bot's input on every tick");
}

}  // namespace tickgate
