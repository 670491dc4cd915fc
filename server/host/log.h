// The server's log, on standard error. Any thread may write to it. Control characters are escaped,
// so that a name from a pack can't forge a line.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace tickgate {

enum class LogLevel : uint8_t { kDebug, kInfo, kWarning, kError };

void SetLogLevel(LogLevel least);
void LogLine(LogLevel level, std::string_view line);

template <typename... Arguments>
void Log(LogLevel level, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  LogLine(level, fmt::format(format, std::forward<Arguments>(arguments)...));
}

}  // namespace tickgate
