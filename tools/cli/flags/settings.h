// The two places besides the command line where `serve` finds its settings: the environment, and a
// YAML file. Both use the flags' names.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/result.h"

namespace tickgate {

struct Setting {
  std::string value;
  std::string source;  // Where it was written, for an error to name.
};

// For "max-load", TICKGATE_MAX_LOAD. An empty variable counts as unset.
std::optional<Setting> SettingFromEnvironment(std::string_view name);

// The variables that begin as a setting's does, but are for none of `names`.
std::vector<std::string> UnknownVariables(std::span<const std::string_view> names);

// Each setting in the file, by name. One that isn't among `names` is an error.
Result<std::map<std::string, Setting>> ReadSettingsFile(const std::string& path,
                                                        std::span<const std::string_view> names);

// So that a server which this process starts has only the settings that it is given.
void ClearSettingsFromEnvironment();

}  // namespace tickgate
