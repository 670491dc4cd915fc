// Each of these binds a command's flags to its options.
#pragma once

#include <CLI/CLI.hpp>

#include "tools/cli/authoring/authoring.h"
#include "tools/cli/authoring/compile.h"
#include "tools/cli/authoring/studio.h"
#include "tools/cli/balance/report.h"
#include "tools/cli/balance/simulate.h"
#include "tools/cli/bench/bench.h"
#include "tools/cli/matches/bots.h"
#include "tools/cli/matches/serve.h"
#include "tools/cli/replay/diff.h"
#include "tools/cli/replay/replay.h"

namespace tickgate {

// authoring_flags.cc
void DeclareRun(CLI::App& command, RunOptions& options);
void DeclareTest(CLI::App& command, TestOptions& options);
void DeclareCheck(CLI::App& command, CheckOptions& options);
void DeclareImport(CLI::App& command, ImportOptions& options);
void DeclareCompile(CLI::App& command, CompileOptions& options);
void DeclareSchema(CLI::App& command, SchemaOptions& options);
void DeclareStudio(CLI::App& command, StudioOptions& options);

// serve_flags.cc
void DeclareServe(CLI::App& command, ServeOptions& options);

// match_flags.cc
void DeclareBots(CLI::App& command, BotsOptions& options);
void DeclareDemo(CLI::App& command, DemoOptions& options);
void DeclareBench(CLI::App& command, BenchOptions& options);

// result_flags.cc
void DeclareReplay(CLI::App& command, ReplayOptions& options);
void DeclareDiff(CLI::App& command, DiffOptions& options);
void DeclareSimulate(CLI::App& command, SimulateOptions& options);
void DeclareReport(CLI::App& command, ReportOptions& options);

}  // namespace tickgate
