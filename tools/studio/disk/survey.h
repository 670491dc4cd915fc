// Tells a pack's files from the other YAML and JSON that may lie beside them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tickgate::studio {

// Its paths start from where the file's name does.
struct Survey {
  enum class Kind : uint8_t {
    kPack,
    kUnclear,  // Perhaps a pack's file with a typo. It makes no pack by itself.
    kTest,
    kData,
  };

  Kind kind = Kind::kUnclear;
  std::filesystem::path tested;  // By a test; empty if that can't be told.
  std::vector<std::filesystem::path> tables;
  std::vector<std::filesystem::path> mappings;
  std::vector<std::filesystem::path> imports;
};

Survey SurveyFile(const std::string& name, const std::string& text);

}  // namespace tickgate::studio
