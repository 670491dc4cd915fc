#include "tools/cli/balance/report.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <optional>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "tools/cli/common/signals.h"
#include "tools/simulate/csv.h"
#include "tools/simulate/json_writer.h"
#include "tools/simulate/page.h"
#include "tools/simulate/parts.h"
#include "tools/simulate/replays.h"
#include "tools/simulate/tables.h"
#include "tools/simulate/tally.h"

namespace tickgate {
namespace {

void PrintReport(const simulate::Report& report) {
  fmt::print("{}\n", Printable(simulate::Headline(report)));
  Table versions;
  for (const simulate::Version& version : report.plan.versions) {
    versions.push_back(
        {report.plan.versions.size() > 1 ? version.name : "pack", version.description});
  }
  PrintTable(versions);
  const auto print = [](simulate::TextTable table) {
    if (table.rows.empty()) return;
    fmt::print("\n{}. {}\n", table.title, table.caption);
    table.rows.insert(table.rows.begin(), table.headings);
    PrintTable(table.rows);
  };
  // What is asked most comes last, where a terminal leaves it in view.
  print(simulate::SkillTable(report));
  std::for_each(std::rbegin(simulate::kSections), std::rend(simulate::kSections),
                [&](simulate::Section section) { print(simulate::TableOf(report, section)); });
  if (!report.notes.empty()) fmt::print("\n");
  for (const simulate::Note& note : report.notes) {
    fmt::print("{}{}\n", note.warning ? "Warning: " : "", Printable(note.text));
  }
}

class Reporter final : public simulate::MatchSink {
 public:
  Reporter(const simulate::MatchSource& source, bool json)
      : plan_(source.plan()), size_(source.size()), json_(json), tally_(plan_) {}

  std::optional<Error> Open(const Reporting& reporting) {
    if (!reporting.csv.empty()) {
      Result<simulate::CsvFolder> folder = simulate::CsvFolder::Open(reporting.csv, plan_);
      if (!folder.ok()) return folder.error();
      csv_.emplace(std::move(*folder));
    }
    if (!reporting.html.empty()) {
      Result<simulate::Draft> page = simulate::Draft::Open(reporting.html);
      if (!page.ok()) return page.error();
      page_.emplace(std::move(*page));
    }
    if (json_) fmt::print("{}", simulate::JsonOpening(plan_));
    // Its lines would run through the bar.
    if (!json_ || isatty(STDOUT_FILENO) == 0) bar_.emplace();
    return std::nullopt;
  }

  void Take(const simulate::MatchRecord& match) override {
    tally_.Add(match);
    if (json_) fmt::print("{}", simulate::JsonLine(match, taken_ == 0));
    if (csv_) csv_->Add(match);
    ++taken_;
  }

  void Skip(const Error& why, bool damaged) override {
    if (bar_) bar_.emplace();
    fmt::print(stderr, "tickgate: left out {}\n", Printable(why.message));
    ++skipped_;
    damaged_ = damaged_ || damaged;
  }

  bool GoOn() override {
    const auto done = static_cast<double>(taken_ + skipped_);
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
    if (bar_ && spent.count() >= next_bar_) {
      next_bar_ = spent.count() + 0.1;
      const double left = spent.count() * (static_cast<double>(size_) - done) / std::max(done, 1.0);
      bar_->Show(done / static_cast<double>(size_),
                 fmt::format("{} of {} matches{}", taken_ + skipped_, size_,
                             done > 0 ? fmt::format(", {:.0f} s left", left) : ""));
    }
    return !Interrupted();
  }

  // `error` is what ended the run, if anything did.
  ExitStatus Finish(const std::optional<Error>& error) {
    bar_.reset();
    const simulate::Report report = tally_.Finish(skipped_, size_ - taken_ - skipped_);
    // The files come first, since a pipe that was closed would end the process.
    if (page_) page_->Write(simulate::PageOf(report));
    const std::optional<Error> errors[] = {error, page_ ? page_->Publish() : std::nullopt,
                                           csv_ ? csv_->Finish(report) : std::nullopt};
    if (json_) {
      fmt::print("{}", simulate::JsonClosing(report));
    } else {
      PrintReport(report);
    }
    ExitStatus status = damaged_ ? ExitStatus::kWrong : ExitStatus::kSuccess;
    if (report.missing > 0 && !error) status = Fail("interrupted", ExitStatus::kWrong);
    for (const std::optional<Error>& failure : errors) {
      if (failure) status = Fail(failure->message);
    }
    return status;
  }

 private:
  const simulate::Plan& plan_;
  uint64_t size_;
  bool json_;
  simulate::Tally tally_;
  std::optional<simulate::CsvFolder> csv_;
  std::optional<simulate::Draft> page_;
  uint64_t taken_ = 0;
  uint64_t skipped_ = 0;
  bool damaged_ = false;
  std::optional<ProgressBar> bar_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_bar_ = 0;  // In seconds from the start.
};

struct ReportInputs {
  std::vector<std::filesystem::path> replays;
  std::vector<std::filesystem::path> parts;
};

// A folder gives its replays or, if it has none, its JSON files. A server's has both.
std::optional<Error> AddInputs(const std::filesystem::path& path, ReportInputs& inputs) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) {
    const Result<MappedFile> file = MappedFile::Open(path);
    if (!file.ok()) return file.error();
    (path.extension() == ".tgr" ? inputs.replays : inputs.parts).push_back(path);
    return std::nullopt;
  }
  ReportInputs found;
  for (std::filesystem::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (!entry->is_regular_file(ignored)) continue;
    if (entry->path().extension() == ".tgr") found.replays.push_back(entry->path());
    if (entry->path().extension() == ".json") found.parts.push_back(entry->path());
  }
  if (error) return Error{"can't read " + path.string() + ": " + error.message()};
  const auto kind = found.replays.empty() ? &ReportInputs::parts : &ReportInputs::replays;
  if ((found.*kind).empty()) return Error{path.string() + " has no .tgr or .json file"};
  std::ranges::sort(found.*kind);
  (inputs.*kind).insert((inputs.*kind).end(), (found.*kind).begin(), (found.*kind).end());
  return std::nullopt;
}

}  // namespace

uint32_t Reporting::ThreadCount() const {
  return threads > 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U);
}

ExitStatus ReportOn(const simulate::MatchSource& source, const Reporting& reporting) {
  CatchInterrupts();
  Reporter reporter(source, reporting.json);
  if (auto error = reporter.Open(reporting)) return Fail(error->message);
  return reporter.Finish(source.Run(reporter));
}

ExitStatus RunReport(const ReportOptions& options, const Registry& registry) {
  ReportInputs inputs;
  for (const std::string& path : options.paths) {
    if (auto error = AddInputs(path, inputs)) return Fail(error->message);
  }
  if (!inputs.replays.empty() && !inputs.parts.empty()) {
    return Fail("a report is of replays or of a simulation's parts, and not of both");
  }
  const auto source =
      inputs.replays.empty()
          ? simulate::OpenParts(inputs.parts)
          : simulate::OpenReplays(inputs.replays, registry, options.reporting.ThreadCount());
  return source.ok() ? ReportOn(**source, options.reporting) : Fail(source.error().message);
}

}  // namespace tickgate
