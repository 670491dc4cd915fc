#include <limits>

#include "sim/core/time.h"
#include "tools/cli/flags/common_flags.h"
#include "tools/cli/flags/flags.h"
#include "tools/cli/flags/settings.h"

namespace tickgate {
namespace {

void AddSeconds(CLI::App& command, const char* flag, std::chrono::seconds& time, const char* help) {
  const auto store = [&time](int64_t seconds) { time = std::chrono::seconds(seconds); };
  command.add_option_function<int64_t>(flag, store, help)
      ->default_str(std::to_string(time.count()))
      ->check(Between(0, kMaxSeconds));
}

void AddMaxLoad(CLI::App& command, double& share) {
  const auto store = [&share](const std::string& text) {
    const bool off = text == "off";
    if (!off && !Between(0.01, 1)(text).empty()) {
      throw CLI::ValidationError("--max-load",
                                 text + " is neither a share of a core, from 0.01 to 1, nor 'off'");
    }
    share = off ? std::numeric_limits<double>::infinity() : std::stod(text);
  };
  command
      .add_option_function<std::string>(
          "--max-load", store,
          "Refuse a match that would take a shard past this share of a core, or off")
      ->type_name("NUMBER")
      ->default_str(fmt::format("{}", share));
}

void Apply(const Setting& setting, CLI::Option& option) {
  try {
    option.add_result(setting.value)->run_callback();
  } catch (const CLI::ParseError& error) {
    throw CLI::ValidationError(setting.source, error.what());
  }
}

// A flag that wasn't given takes its value from the environment or, failing that, from --config.
void ApplySettings(CLI::App& command, ServeOptions& options) {
  CLI::Option* config = command.get_option("--config");
  std::vector<std::string_view> names;
  for (CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    if (option != config) names.emplace_back(option->get_single_name());
    const std::optional<Setting> setting = SettingFromEnvironment(option->get_single_name());
    if (setting && option->empty()) Apply(*setting, *option);
  }
  options.unknown_variables = UnknownVariables(names);
  if (config->empty()) return;
  const auto settings = ReadSettingsFile(config->as<std::string>(), names);
  if (!settings.ok()) throw CLI::ValidationError(settings.error().message);
  for (const auto& [name, setting] : *settings) {
    CLI::Option* option = command.get_option("--" + name);
    if (option->empty()) Apply(setting, *option);
  }
}

}  // namespace

void DeclareServe(CLI::App& command, ServeOptions& options) {
  ServerOptions& server = options.server;
  command.parse_complete_callback([&command, &options] { ApplySettings(command, options); });
  command.footer(
      "Each flag is also a variable, such as TICKGATE_MAX_LOAD, and a key of --config, such as\n"
      "max-load. A flag wins over a variable, and a variable over the file.");
  command.add_option("--config", "A YAML file of settings")->type_name("FILE");
  AddPack(command, options.pack);
  command
      .add_option("--packs", options.packs, "A folder of packs that a match may ask for by name")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  AddAddress(command, "--listen", server.listen, "Where players connect; port 0 picks a free one");
  AddAddress(command, "--public", server.public_address, "What tokens name, if not --listen");
  AddAdmin(command, server.admin, options.admin_key_file);
  command.add_option("--data", server.data, "The folder for replays and running matches")
      ->check(RefuseEmpty)
      ->type_name("DIR");
  command.add_option("--threads", server.threads, "Shards, each on the next port")
      ->check(Between(1, 1024));
  command.add_flag("--websocket", server.websocket,
                   "Also take WebSockets, on the same ports of TCP");
  command.add_option("--max-matches", server.max_matches, "Refuse matches beyond this many")
      ->check(Between(1, 1e6));
  AddMaxLoad(command, server.max_load);
  AddSeconds(command, "--drain-seconds", server.drain, "How long matches may go on after SIGTERM");
  AddSeconds(command, "--linger-seconds", server.linger,
             "How long a drain goes on after the last match, for its result to be fetched");
  command
      .add_option("--keep-days", options.keep_days,
                  "Delete ended matches' files after this long; never by default")
      ->check(Between(0.00001, 36'500));
  command
      .add_option("--keep-megabytes", options.keep_megabytes,
                  "Delete the oldest ended matches' files beyond this much; never by default")
      ->check(Between(0.001, 1e9));
  command.add_option("--webhook", options.webhook, "Post each match's events and result here")
      ->check(RefuseEmpty)
      ->type_name("URL");
  command
      .add_option("--webhook-secret-file", options.webhook_secret_file,
                  "Holds the whsec_ secret that signs them")
      ->check(RefuseEmpty)
      ->type_name("FILE");
  command
      .add_option("--webhook-ca-file", options.webhook_ca_file,
                  "Certificates to trust for it, in place of the system's")
      ->check(RefuseEmpty)
      ->type_name("FILE");
  command.add_flag("--agones", options.agones, "Run as an Agones GameServer");
  command
      .add_option("--agones-wait-seconds", options.agones_wait_seconds,
                  "How long an allocation may wait for its match")
      ->check(Between(1, 3600));
  command.add_option("--log-format", options.log_format, "auto is text on a terminal, else json")
      ->check(CLI::IsMember({"auto", "json", "text"}));
  command.add_option("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
  command.add_flag("--json", options.json, "Print the addresses as JSON, once ready");
}

}  // namespace tickgate
