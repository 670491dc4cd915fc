#include "tools/cli/flags/manual.h"

#include <algorithm>

namespace tickgate {
namespace {

using Commands = std::vector<CommandHelp>;

bool IsPositional(const FlagHelp& flag) { return !flag.name.starts_with('-'); }
bool TakesFolder(const FlagHelp& flag) { return flag.value == "DIR"; }
bool TakesFile(const FlagHelp& flag) { return flag.value == "FILE" || flag.value == "PATH"; }

std::string Spaced(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : " ").append(word);
  return text;
}

std::string Escaped(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += '\\';
    escaped += letter;
  }
  return escaped;
}

// For between double quotes.
std::string ForShell(std::string_view text) { return Escaped(text, "\\\"$`"); }
std::string ForFish(std::string_view text) { return Escaped(text, "\\\"$"); }
std::string ForRoff(std::string_view text) { return "\\&" + Escaped(text, "\\-"); }

std::string ManualSection(const CommandHelp& command) {
  std::string usage = "tickgate " + command.name;
  std::string items;
  for (const FlagHelp& flag : command.flags) {
    const std::string value = IsPositional(flag) || flag.value.empty() ? "" : " " + flag.value;
    if (flag.required) usage += " " + flag.name + value;
    if (!flag.required && IsPositional(flag)) usage += " [" + flag.name + "]";
    items += ".TP\n\\fB" + ForRoff(flag.name) + "\\fI" + value + "\\fR\n" + ForRoff(flag.help);
    if (!flag.choices.empty()) items += ". One of: " + ForRoff(Spaced(flag.choices));
    if (!flag.preset.empty()) items += ". The default is " + ForRoff(flag.preset);
    items += ".\n";
  }
  return ".SS " + ForRoff(usage) + "\n" + ForRoff(command.summary) + ".\n" + items;
}

std::string Manual(std::string_view version, const Commands& commands) {
  std::string page = R"(.TH TICKGATE 1 "" "tickgate )" + std::string(version) + R"("
.nh
.ad l
.SH NAME
tickgate \- deterministic lockstep skill simulation server
.SH SYNOPSIS
.B tickgate
.IR COMMAND " [" FLAG ...]
.SH DESCRIPTION
Checks, tests and serves packs: games of skills, written as YAML.
Results go to standard output; logs and errors go to standard error.
Every command takes
.BR \-\-help .
.SH COMMANDS
)";
  for (const CommandHelp& command : commands) page += ManualSection(command);
  return page + R"(.SH EXIT STATUS
0 for success, 1 when what was checked is wrong, 2 for bad usage or input.
.SH SEE ALSO
The manual in
.IR share/doc/tickgate ,
and the packs in
.IR share/tickgate/examples ,
under the prefix that holds this page.
)";
}

std::string Bash(const Commands& commands) {
  std::vector<std::string> names;
  std::string values;
  std::string flags;
  for (const CommandHelp& command : commands) {
    names.push_back(command.name);
    flags += "    " + command.name + ") words='--help";
    for (const FlagHelp& flag : command.flags) {
      if (IsPositional(flag)) continue;
      flags += " " + flag.name;
      if (flag.value.empty()) continue;
      values += "    '" + command.name + " " + flag.name + "') ";
      if (TakesFile(flag) || TakesFolder(flag)) {
        values += TakesFile(flag) ? "compopt -o default" : "compopt -o dirnames";
        values += "; return ;;\n";
      } else {
        values += "words='" + Spaced(flag.choices) + "' value=1 ;;\n";
      }
    }
    flags += "' ;;\n";
  }
  return "_tickgate() {\n  local words='--help --version " + Spaced(names) + "' value=\n" +
         "  COMPREPLY=()\n  ((COMP_CWORD == 1)) || case ${COMP_WORDS[1]} in\n" + flags +
         "  esac\n  case \"${COMP_WORDS[1]} $3\" in\n" + values + R"sh(  esac
  if [[ $COMP_CWORD == 1 || $value || $2 == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
  else
    compopt -o default
  fi
}
complete -F _tickgate tickgate
)sh";
}

std::string Zsh(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const CommandHelp& command : commands) {
    names += "    \"" + command.name + ":" + ForShell(command.summary) + "\"\n";
    cases += "  " + command.name + ") _arguments --help";
    for (const FlagHelp& flag : command.flags) {
      if (IsPositional(flag)) continue;
      cases += " \\\n    \"" + flag.name + "[" + ForShell(Escaped(flag.help, "[]:")) + "]";
      if (!flag.value.empty()) cases += ":" + ForShell(Escaped(flag.value, ":")) + ":";
      if (TakesFile(flag) || TakesFolder(flag)) cases += TakesFile(flag) ? "_files" : "_files -/";
      if (!flag.choices.empty()) cases += "(" + Spaced(flag.choices) + ")";
      cases += "\"";
    }
    cases += std::ranges::any_of(command.flags, IsPositional) ? " '*:file:_files' ;;\n" : " ;;\n";
  }
  return "#compdef tickgate\nif ((CURRENT == 2)); then\n  local -a names=(\n" + names +
         "  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n" +
         "case $words[1] in\n" + cases + "esac\n";
}

std::string Fish(const Commands& commands) {
  std::string text;
  for (const CommandHelp& command : commands) {
    text += "complete -c tickgate -n __fish_use_subcommand -f -a " + command.name + " -d \"" +
            ForFish(command.summary) + "\"\n";
    for (const FlagHelp& flag : command.flags) {
      if (IsPositional(flag)) continue;
      text += "complete -c tickgate -n '__fish_seen_subcommand_from " + command.name + "' -l " +
              flag.name.substr(2);
      if (!flag.value.empty()) text += TakesFile(flag) || TakesFolder(flag) ? " -r" : " -x";
      if (!flag.choices.empty()) text += " -a '" + Spaced(flag.choices) + "'";
      text += " -d \"" + ForFish(flag.help) + "\"\n";
    }
  }
  return text;
}

}  // namespace

std::string DescribeCommands(std::string_view form, std::string_view version,
                             const Commands& commands) {
  if (form == "man") return Manual(version, commands);
  if (form == "bash") return Bash(commands);
  return form == "zsh" ? Zsh(commands) : Fish(commands);
}

}  // namespace tickgate
