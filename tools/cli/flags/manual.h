// The manual page and the shells' completions, written from the program's own flags.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickgate {

struct FlagHelp {
  std::string name;   // "--hz", or "FILE" for a positional argument.
  std::string value;  // Such as "INT" or "DIR"; empty for a switch.
  std::string help;
  std::string preset;
  std::vector<std::string> choices;
  bool required = false;
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::vector<FlagHelp> flags;
};

// `form` is "man", "bash", "zsh" or "fish".
std::string DescribeCommands(std::string_view form, std::string_view version,
                             const std::vector<CommandHelp>& commands);

}  // namespace tickgate
