// The commands that a designer runs on a pack. Each is in the file of its name.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/authoring/load.h"
#include "sim/registry.h"
#include "tools/cli/common/output.h"

namespace tickgate {

struct RunOptions {
  std::string path;
  int32_t hz = 0;  // 0 for the scenario's first rate.
  bool json = false;
};

ExitStatus RunRun(const RunOptions& options, const Registry& registry);

struct TestOptions {
  std::vector<std::string> paths;
  std::vector<int32_t> rates;  // Empty for each scenario's own.
  bool json = false;
};

ExitStatus RunTest(const TestOptions& options, const Registry& registry);

struct CheckOptions {
  std::string path;
  std::vector<int32_t> rates;  // Empty for the scenario's, or else the usual ones.
  bool json = false;
};

ExitStatus RunCheck(const CheckOptions& options, const Registry& registry);

struct ImportOptions {
  std::string path;
  std::string mapping;
  std::string project;
  std::string name;
  bool bare = false;
  bool starter_mapping = false;
  bool json = false;
};

ExitStatus RunImport(const ImportOptions& options, const Registry& registry);

struct SchemaOptions {};

std::string SchemaText(const Registry& registry);
ExitStatus RunSchema(const SchemaOptions& options, const Registry& registry);

// A list of {file, line, column, message}.
nlohmann::ordered_json DiagnosticsJson(std::span<const Diagnostic> diagnostics);

}  // namespace tickgate
