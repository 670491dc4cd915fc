// The flags and checks that several commands have.
#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "proto/endpoint.h"

namespace tickgate {

// An empty path is most often a script's unset variable, and mustn't pass for the default.
std::string RefuseEmpty(const std::string& path);
// Unlike CLI::Range, it refuses "nan", and a negative number for an unsigned flag.
CLI::Validator Between(double least, double most);

void AddPack(CLI::App& command, std::string& path);
void AddJson(CLI::App& command, bool& json);
void AddRate(CLI::App& command, int32_t& hz);
void AddRates(CLI::App& command, std::vector<int32_t>& rates);
void AddAdmin(CLI::App& command, Endpoint& address, std::string& key_file);
void AddPlayers(CLI::App& command, uint32_t& players, bool& busy);

template <typename Target>
CLI::Option* AddAddress(CLI::App& command, const char* flag, Target& address, const char* help) {
  const auto store = [flag, &address](const std::string& text) {
    const Result<Endpoint> parsed = ParseEndpoint(text);
    if (!parsed.ok()) throw CLI::ValidationError(flag, parsed.error().message);
    address = *parsed;
  };
  const std::optional<Endpoint> preset = address;
  return command.add_option_function<std::string>(flag, store, help)
      ->type_name("HOST:PORT")
      ->default_str(preset ? preset->ToString() : "");
}

// The parser's own would take "-1" and "010", and a number that is too large as the largest.
template <typename Target>
CLI::Option* AddSeed(CLI::App& command, Target& seed, const char* help) {
  const auto store = [&seed](const std::string& text) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
      throw CLI::ValidationError(
          "--seed", fmt::format("{} isn't a whole number from 0 to {}", text, UINT64_MAX));
    }
    seed = value;
  };
  return command.add_option_function<std::string>("--seed", store, help)->type_name("N");
}

}  // namespace tickgate
