#include "tools/cli/matches/serve.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <vector>

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "client_stub/bot/web_client.h"
#include "server/host/admin/service.h"
#include "server/host/common/log.h"
#include "tools/cli/common/packs.h"
#include "tools/io/files.h"

namespace tickgate {
namespace {

constexpr size_t kLongestAdminKey = 1024;
constexpr size_t kLongestSecretFile = 4096;
constexpr size_t kShownPackErrors = 20;
constexpr size_t kShownAnswerBytes = 200;
constexpr const char* kDefaultSidecarPort = "9358";

Duration FromSeconds(double seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}

// Its errors go to the log and the admin API, not straight to standard error.
Result<std::shared_ptr<const Pack>> ReloadPack(const std::string& path, const Registry& registry) {
  const LoadedPack loaded = ReadPack(path, registry);
  if (loaded.pack) return loaded.pack;
  std::vector<std::string> lines;
  for (const Diagnostic& error : loaded.errors) {
    if (lines.size() < kShownPackErrors) lines.push_back(error.ToString());
  }
  return Error{fmt::format("{}", fmt::join(lines, "\n"))};
}

// Each folder, and each file of a pack's kind, is a pack. Its name is its own, less any extension.
Result<NamedPacks> ReadNamedPacks(const std::string& folder, const Registry& registry) {
  std::error_code error;
  NamedPacks packs;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::filesystem::path& path = entry.path();
    const bool is_file = !entry.is_directory(error);
    const std::string extension = path.extension().string();
    const bool is_pack = !is_file || extension == ".yaml" || extension == ".yml" ||
                         extension == ".json" || extension == ".tgp";
    if (path.filename().string().starts_with('.') || !(is_pack || error)) continue;
    const Result<std::shared_ptr<const Pack>> pack = ReloadPack(path.string(), registry);
    if (!pack.ok()) return pack.error();
    const std::string name = (is_file ? path.stem() : path.filename()).string();
    if (!packs.emplace(name, *pack).second) {
      return Error{std::string(folder).append(" has two packs named ").append(name)};
    }
  }
  if (!packs.empty()) return packs;
  return Error{error ? "can't read " + folder + ": " + error.message() : folder + " holds no pack"};
}

// One byte more than `most` if the file has more.
Result<std::string> ReadSmallFile(const std::string& file, size_t most) {
  std::ifstream stream(file);
  std::string text(most + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) return SystemError("read", file);
  text.resize(stream.gcount());
  return text;
}

Result<WebhookOptions> ReadWebhook(const ServeOptions& options) {
  if (options.webhook.empty() || options.webhook_secret_file.empty()) {
    return Error{"a webhook needs both --webhook and --webhook-secret-file"};
  }
  const Result<std::string> text = ReadSmallFile(options.webhook_secret_file, kLongestSecretFile);
  if (!text.ok()) return text.error();
  if (text->size() > kLongestSecretFile) return Error{options.webhook_secret_file + " is too long"};
  WebhookOptions webhook{.url = options.webhook, .ca_file = options.webhook_ca_file};
  for (const auto secret : absl::StrSplit(*text, absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty())) {
    webhook.secrets.emplace_back(secret);
  }
  return webhook;
}

Result<AgonesOptions> FindAgones(double wait_seconds) {
  const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
  const std::string port = variable != nullptr ? variable : kDefaultSidecarPort;
  const Result<Endpoint> sidecar = ParseEndpoint("127.0.0.1:" + port);
  if (!sidecar.ok() || sidecar->port == 0) {
    return Error{"AGONES_SDK_HTTP_PORT: '" + port + "' isn't a port"};
  }
  const auto call = [address = *sidecar](const char* method, const char* path,
                                         std::string body) -> Result<std::string> {
    Result<HttpAnswer> answer =
        Fetch(address, {method, path, std::move(body), {{"Content-Type", "application/json"}}});
    if (!answer.ok()) return answer.error();
    if (answer->status / 100 == 2) return std::move(answer->body);
    return Error{fmt::format("the sidecar answered {}: {}", answer->status,
                             answer->body.substr(0, kShownAnswerBytes))};
  };
  return AgonesOptions{call, FromSeconds(wait_seconds)};
}

LogLevel ToLogLevel(const std::string& name) {
  if (name == "debug") return LogLevel::kDebug;
  if (name == "warning") return LogLevel::kWarning;
  return name == "error" ? LogLevel::kError : LogLevel::kInfo;
}

// One line, which a program that started the server can wait for.
void Announce(const Service& server, bool json) {
  std::vector<std::string> shards;
  for (const Endpoint& address : json ? server.listen_addresses() : server.public_addresses()) {
    shards.push_back(address.ToString());
  }
  const std::string admin = server.admin_address().ToString();
  if (json) {
    // An address has no character that JSON escapes.
    fmt::print("{{\"admin\": \"{}\", \"listen\": [\"{}\"]}}\n", admin, fmt::join(shards, "\", \""));
  } else {
    fmt::print("Players connect to {}. The admin API is at http://{}\n", fmt::join(shards, ", "),
               admin);
  }
  std::fflush(stdout);
}

}  // namespace

Result<std::string> ReadAdminKey(const std::string& file) {
  std::string key;
  if (!file.empty()) {
    Result<std::string> text = ReadSmallFile(file, kLongestAdminKey);
    if (!text.ok()) return text;
    key = std::move(*text);
  } else if (const char* variable = std::getenv("TICKGATE_ADMIN_KEY")) {
    key = variable;
  }
  const bool too_long = key.size() > kLongestAdminKey;
  absl::StripAsciiWhitespace(&key);
  if (key.empty() && !file.empty()) return Error{file + " holds no admin key"};
  if (too_long || !std::ranges::all_of(key, absl::ascii_isgraph)) {
    return Error{fmt::format("the admin key must be up to {} ASCII characters, with no spaces",
                             kLongestAdminKey)};
  }
  return key;
}

ExitStatus RunServe(const ServeOptions& options, const Registry& registry) {
  const bool text =
      options.log_format == "auto" ? isatty(STDERR_FILENO) != 0 : options.log_format == "text";
  ConfigureLog(ToLogLevel(options.log_level), text ? LogFormat::kText : LogFormat::kJson);
  // No error, since Kubernetes makes such names for a Service called tickgate.
  for (const std::string& variable : options.unknown_variables) {
    Log(LogLevel::kWarning, {}, "{} isn't a setting, and is ignored", variable);
  }
  // Until the server handles it, a reload would end the process.
  std::signal(SIGHUP, SIG_IGN);
  // A log reader that has gone, or a limit on file sizes, must be an error and not a death.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  RaiseFileLimit();

  ServerOptions settings = options.server;
  settings.pack = OpenPack(options.pack, registry).pack;
  if (!settings.pack) return ExitStatus::kBadInput;
  const Result<std::string> key = ReadAdminKey(options.admin_key_file);
  if (!key.ok()) return Fail(key.error().message);
  settings.admin_key = *key;
  if (!options.pack.empty())
    settings.reload_pack = [&] { return ReloadPack(options.pack, registry); };
  if (!options.packs.empty()) {
    settings.reload_packs = [&] { return ReadNamedPacks(options.packs, registry); };
    Result<NamedPacks> packs = settings.reload_packs();
    if (!packs.ok()) return Fail(packs.error().message);
    settings.packs = std::move(*packs);
  }
  if (!(options.webhook + options.webhook_secret_file + options.webhook_ca_file).empty()) {
    Result<WebhookOptions> webhook = ReadWebhook(options);
    if (!webhook.ok()) return Fail(webhook.error().message);
    settings.webhook = std::move(*webhook);
  }
  if (options.keep_days) settings.keep.age = FromSeconds(*options.keep_days * 86'400);
  if (options.keep_megabytes) {
    settings.keep.bytes = static_cast<uint64_t>(*options.keep_megabytes * 1e6);
  }
  PlatformOptions platform;
  if (options.agones) {
    Result<AgonesOptions> agones = FindAgones(options.agones_wait_seconds);
    if (!agones.ok()) return Fail(agones.error().message);
    platform.agones = std::move(*agones);
  }

  const Result<std::unique_ptr<Service>> server = Service::Open(settings, platform, registry);
  if (!server.ok()) return Fail(server.error().message);
  (*server)->HandleSignals();
  Log(LogLevel::kInfo, {}, "serving: the admin API is at {}",
      (*server)->admin_address().ToString());
  Announce(**server, options.json);
  (*server)->Run();
  if (const std::optional<Error> stuck = (*server)->FindStuckThread()) {
    // Its thread can't be joined. Its journals are written, so this costs no more than a kill.
    Log(LogLevel::kError, {}, "exiting at once: {}", stuck->message);
    std::_Exit(static_cast<int>(ExitStatus::kWrong));
  }
  return ExitStatus::kSuccess;
}

}  // namespace tickgate
