#include "sim/authoring/reuse/table.h"

#include <algorithm>
#include <map>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "sim/authoring/reuse/csv.h"
#include "sim/authoring/text/reader.h"

namespace tickgate::authoring {
namespace {

constexpr size_t kMostSteps = 8;

// The column of the rows' names: the one in which most rows start.
uint32_t NameColumn(std::span<const CsvRow> rows) {
  std::map<uint32_t, size_t> starts;
  for (const CsvRow& row : rows) ++starts[row.cells[0].column];
  return std::ranges::max_element(starts, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

std::span<const CsvCell> ValuesOf(const CsvRow& row, uint32_t name_column) {
  return {std::ranges::upper_bound(row.cells, name_column, {}, &CsvCell::column), row.cells.end()};
}

// Words alone, or the levels 1, 2, 3.
bool MayBeHeader(std::span<const CsvCell> cells) {
  size_t level = 0;
  return std::ranges::all_of(cells, [&](const CsvCell& cell) {
    return !IsNumberCell(cell.text) || cell.text == std::to_string(++level);
  });
}

// Drops titles: rows with nothing beside the names' column, or with less than a header below them.
std::span<const CsvRow> FromHeader(std::span<const CsvRow> rows, uint32_t name_column) {
  for (; !rows.empty(); rows = rows.subspan(1)) {
    const std::span<const CsvCell> cells = ValuesOf(rows[0], name_column);
    if (cells.empty()) continue;
    const auto next = std::ranges::find_if(
        rows.subspan(1), [&](const CsvRow& row) { return !ValuesOf(row, name_column).empty(); });
    if (next == rows.end()) break;
    const std::span<const CsvCell> below = ValuesOf(*next, name_column);
    if (!MayBeHeader(below) || (below.size() <= cells.size() && MayBeHeader(cells))) break;
  }
  return rows;
}

// `hp.max` is two steps, and `Avg. speed` one.
void AddSteps(std::string_view name, std::vector<std::string_view>& steps) {
  const bool whole = name.find(". ") != std::string_view::npos || name.starts_with('.') ||
                     name.ends_with('.') || name.find("..") != std::string_view::npos;
  for (size_t dot = 0; !whole && (dot = name.find('.')) != std::string_view::npos;) {
    steps.push_back(name.substr(0, dot));
    name.remove_prefix(dot + 1);
  }
  steps.push_back(name);
}

class TableBuilder {
 public:
  TableBuilder(uint32_t file, const PackWords& words, Documents& documents, Report& report)
      : file_(file), words_(words), documents_(documents), report_(report) {}

  const Yaml* Build(const Csv& csv, DecimalMark decimal) {
    if (!csv.rows.empty()) name_column_ = NameColumn(csv.rows);
    const std::span<const CsvRow> rows = FromHeader(csv.rows, name_column_);
    if (rows.empty()) {
      Fail({file_}, "a table needs a row of headings, and a column beside its rows' names");
      return nullptr;
    }
    ReadHeader(rows[0]);
    CellReader reader(csv.separator, decimal);
    for (const CsvRow& row : rows.subspan(1)) {
      for (const CsvCell& cell : ValuesOf(row, name_column_)) reader.Notice(cell.text);
    }
    root_.place = {file_, rows[0].number, name_column_};
    for (const CsvRow& row : rows.subspan(1)) {
      if (!std::ranges::equal(row.cells, rows[0].cells, {}, &CsvCell::text, &CsvCell::text)) {
        ReadRow(row, reader);
      }
    }
    const Yaml* table = failed_ ? nullptr : Finish(root_, true);
    return failed_ ? nullptr : table;
  }

 private:
  struct Branch {
    Place place;
    bool of_row = false;  // Its step is in a row's name, and not in a heading.
    const Yaml* cell = nullptr;
    std::map<std::string_view, Branch> branches;
  };

  void Fail(Place place, std::string message) {
    report_.Add(place, std::move(message));
    failed_ = true;
  }

  Yaml& New(Yaml::Shape shape, Place place, std::string_view text = {}) {
    return documents_.values.emplace_back(
        Yaml{.shape = shape, .from_table = true, .place = place, .text = std::string(text)});
  }

  // A heading or a row's name as the pack spells it, and as a word that can be mentioned.
  std::string_view Label(const CsvCell& cell, uint32_t row) {
    const Place place{file_, row, cell.column};
    std::string& label = New(Yaml::Shape::kText, place, cell.text).text;
    std::vector<std::string_view> steps;
    AddSteps(cell.text, steps);
    for (const std::string_view step : steps) {
      if (const Result<std::string_view> spelled = words_.Spell(step); spelled.ok()) {
        spelled->copy(label.data() + (step.data() - cell.text.data()), step.size());
      } else {
        Fail(place, spelled.error().message);
      }
    }
    return label;
  }

  Branch& Enter(Branch& branch, std::string_view step, Place place, bool of_row) {
    auto& [first, inner] = *branch.branches.try_emplace(step, Branch{place, of_row}).first;
    documents_.mentions.Tie(first, step);
    return inner;
  }

  void ReadHeader(const CsvRow& row) {
    header_row_ = row.number;
    std::map<std::string_view, uint32_t> columns;
    for (const CsvCell& cell : ValuesOf(row, name_column_)) {
      const std::string_view label = Label(cell, row.number);
      const auto [first, added] = columns.emplace(label, cell.column);
      headings_[cell.column] = added ? label : "";
      if (added) continue;
      Fail({file_, row.number, cell.column},
           fmt::format("the heading {} is already in column {}", Quote(cell.text), first->second));
    }
  }

  void ReadRow(const CsvRow& row, const CellReader& reader) {
    const auto name = std::ranges::find(row.cells, name_column_, &CsvCell::column);
    const std::span<const CsvCell> cells = ValuesOf(row, name_column_);
    const Place place{file_, row.number, name_column_};
    if (name == row.cells.end()) {
      if (!cells.empty()) Fail(place, "this row has no name");
      return;
    }
    if (const Result<std::string> read = reader.Read(name->text);
        !read.ok() && name->text[0] == '#') {
      Fail(place, read.error().message);
      return;
    }
    const std::string_view label = Label(*name, row.number);
    // A name alone may be a row of defaults, or just the title of the rows below.
    if (const auto [first, added] = rows_.emplace(label, cells.empty() ? 0 : row.number);
        !added && !cells.empty()) {
      if (first->second != 0) {
        Fail(place,
             fmt::format("the name {} is already in row {}", Quote(name->text), first->second));
        return;
      }
      first->second = row.number;
    }
    if (cells.empty()) Enter(root_, label, place, true);
    for (const CsvCell& cell : cells) ReadCell(label, place, cell, reader);
  }

  void ReadCell(std::string_view name, Place row, const CsvCell& cell, const CellReader& reader) {
    const Place place{file_, row.line, cell.column};
    const auto heading = headings_.find(cell.column);
    if (heading == headings_.end()) {
      Fail(place, fmt::format("this cell has no heading in row {}", header_row_));
      return;
    }
    if (heading->second.empty()) return;
    const Result<std::string> text = reader.Read(cell.text);
    if (!text.ok()) {
      Fail(place, text.error().message);
      return;
    }
    if (name.size() + heading->second.size() > kMaxNameBytes) {
      Fail(place, fmt::format("this cell's names pass the limit of {} bytes", kMaxNameBytes));
      return;
    }
    std::vector<std::string_view> steps;
    AddSteps(name, steps);
    const size_t row_steps = steps.size();
    AddSteps(heading->second, steps);
    documents_.expanded_values += steps.size();
    documents_.expanded_bytes += heading->second.size();
    if (steps.size() > kMostSteps || documents_.expanded_values > kMaxValues ||
        documents_.expanded_bytes > kMaxPackBytes) {
      Fail(place, steps.size() > kMostSteps
                      ? fmt::format("this cell's path passes the limit of {} steps", kMostSteps)
                      : fmt::format("with its tables, the pack passes the limit of {} values or "
                                    "{} MiB",
                                    kMaxValues, kMaxPackBytes >> 20));
      return;
    }
    for (const std::string_view step : std::span(steps).subspan(1)) {
      documents_.headings[file_].emplace(step);
    }
    Branch* branch = &root_;
    for (size_t i = 0; i < steps.size() && branch->cell == nullptr; ++i) {
      branch = &Enter(*branch, steps[i], i < row_steps ? row : place, i < row_steps);
    }
    if (branch->cell != nullptr || !branch->branches.empty()) {
      Fail(place, fmt::format("{} overlaps the cell in row {}, column {}",
                              Quote(fmt::format("{}.{}", name, heading->second)),
                              branch->place.line, branch->place.column));
      return;
    }
    Yaml& value = New(Yaml::Shape::kText, place, *text);
    value.percentage = IsPercentageCell(cell.text);
    branch->cell = &value;
  }

  // Steps that count from 1 make a list.
  const Yaml* Finish(const Branch& branch, bool is_root) {
    if (branch.cell != nullptr) return branch.cell;
    std::vector<const Branch*> items;
    for (auto next = branch.branches.find("1"); next != branch.branches.end();
         next = branch.branches.find(std::to_string(items.size() + 1))) {
      items.push_back(&next->second);
    }
    const auto filled = std::ranges::count_if(branch.branches, [](const auto& entry) {
      return entry.second.cell != nullptr || !entry.second.branches.empty();
    });
    if (!items.empty() && std::ssize(items) >= filled) {
      if (items.size() == 1 && items[0]->cell != nullptr && !is_root) return items[0]->cell;
      Yaml& list = New(Yaml::Shape::kList, branch.place);
      for (const Branch* item : items) list.items.push_back(Finish(*item, false));
      return &list;
    }
    if (!items.empty() && !items[0]->of_row && items.back()->cell != nullptr &&
        branch.branches.contains(std::to_string(items.size() + 2))) {
      const Place last = items.back()->place;
      Fail({file_, last.line, last.column + 1},
           fmt::format("this row has no {}, though it has the steps before and after",
                       items.size() + 1));
    }
    Yaml& map = New(Yaml::Shape::kMap, branch.place);
    for (const auto& [step, inner] : branch.branches) {
      const Yaml& key = New(Yaml::Shape::kText, inner.place, step);
      documents_.mentions.Copy(key.text, step);
      documents_.mentions.DeclareAlone(inner.of_row ? "row" : "column", step);
      map.fields.push_back({&key, Finish(inner, false)});
    }
    return &map;
  }

  uint32_t file_;
  const PackWords& words_;
  Documents& documents_;
  Report& report_;
  uint32_t name_column_ = 1;
  uint32_t header_row_ = 1;
  std::map<uint32_t, std::string_view> headings_;  // Empty for one that is refused.
  std::map<std::string_view, uint32_t> rows_;      // Zero for a name that has no cells.
  Branch root_;
  bool failed_ = false;
};

}  // namespace

const Yaml* ParseTable(std::string_view bytes, uint32_t file, DecimalMark decimal,
                       const PackWords& words, Documents& documents, Report& report) {
  const std::optional<Csv> csv = ReadCsv(bytes, file, report);
  return csv ? TableBuilder(file, words, documents, report).Build(*csv, decimal) : nullptr;
}

}  // namespace tickgate::authoring
