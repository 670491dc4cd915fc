#include "server/host/log.h"

#include <array>
#include <memory>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

namespace tickgate {
namespace {

spdlog::logger& Logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made("tickgate", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return logger;
}

spdlog::level::level_enum Translate(LogLevel level) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  return kLevels[static_cast<size_t>(level)];
}

}  // namespace

void SetLogLevel(LogLevel least) { Logger().set_level(Translate(least)); }

void LogLine(LogLevel level, std::string_view line) {
  if (!Logger().should_log(Translate(level))) return;
  std::string text;
  for (const char character : line) {
    if (absl::ascii_iscntrl(character)) {
      text += absl::CHexEscape({&character, 1});
    } else {
      text += character;
    }
  }
  Logger().log(Translate(level), spdlog::string_view_t(text));
}

}  // namespace tickgate
