#include "sim/authoring/reuse/csv.h"

#include <csv.h>

#include <memory>
#include <new>

#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/encoding.h"
#include "sim/authoring/text/screening.h"

namespace tickgate::authoring {
namespace {

std::string_view WithoutSpaces(std::string_view text) {
  for (size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00a0", "\u200b", "\u3000"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

// One reading of the text, with one separator.
struct CsvReading {
  Csv csv;
  uint32_t row = 1;
  uint32_t column = 1;
  size_t cells = 0;
  size_t split_rows = 0;  // Those that have the separator.
  std::string fault;      // It ends the reading at `row` and `column`.

  void AddCell(std::string_view text) {
    text = WithoutSpaces(text);
    if (!utf8::is_valid(text.begin(), text.end()) || text.find('\0') != std::string_view::npos) {
      fault = "this is not UTF-8 text; save the sheet as 'CSV UTF-8'";
    } else if (!text.empty() && ++cells > kMaxValues) {
      fault = fmt::format("this table passes the limit of {} cells", kMaxValues);
    }
    if (!fault.empty()) return;
    if (!text.empty()) {
      if (csv.rows.empty() || csv.rows.back().number != row) csv.rows.push_back({row});
      csv.rows.back().cells.push_back({column, std::string(text)});
    }
    split_rows += column == 2 ? 1 : 0;
    ++column;
  }

  void EndRow() {
    if (!fault.empty()) return;
    ++row;
    column = 1;
  }
};

CsvReading ReadWith(std::string_view text, char separator, uint32_t first_row) {
  CsvReading reading{.csv = {separator}, .row = first_row};
  csv_parser state{};
  if (csv_init(&state, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL) != 0) throw std::bad_alloc();
  const std::unique_ptr<csv_parser, decltype(&csv_free)> parser(&state, csv_free);
  csv_set_delim(parser.get(), separator);
  csv_set_space_func(parser.get(), [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  // Its buffer grows by this much at a time.
  csv_set_blk_size(parser.get(), text.size() + 1);
  const auto on_cell = [](void* cell, size_t size, void* into) {
    static_cast<CsvReading*>(into)->AddCell({static_cast<const char*>(cell), size});
  };
  const auto on_row = [](int /*ending*/, void* into) { static_cast<CsvReading*>(into)->EndRow(); };
  const bool whole =
      csv_parse(parser.get(), text.data(), text.size(), on_cell, on_row, &reading) == text.size() &&
      csv_fini(parser.get(), on_cell, on_row, &reading) == 0;
  if (!whole && reading.fault.empty()) {
    reading.fault = "this cell has a stray quote, or one that isn't closed";
  }
  return reading;
}

}  // namespace

std::optional<Csv> ReadCsv(std::string_view bytes, uint32_t file, Report& report) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0")) {
    report.Add({file}, "this is a workbook; save the sheet as 'CSV UTF-8'");
    return std::nullopt;
  }
  const std::string whole = WithLineFeeds(AsUtf8(std::string(bytes)));
  std::string_view text = whole;
  if (utf8::starts_with_bom(text.begin(), text.end())) text.remove_prefix(sizeof utf8::bom);
  std::string_view separators = "\t;,";
  uint32_t first_row = 1;
  if (const size_t skip = text.starts_with('"') ? 1 : 0;
      text.size() > skip + 4 && text.substr(skip).starts_with("sep=")) {
    separators = text.substr(skip + 4, 1);
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    first_row = 2;
  }
  // The separator is the one that splits the most rows. Commas come last, since numbers have them.
  std::optional<CsvReading> best;
  for (const char separator : separators) {
    if (separator != separators.back() && text.find(separator) == std::string_view::npos) continue;
    CsvReading reading = ReadWith(text, separator, first_row);
    if (!best || reading.split_rows > best->split_rows) best = std::move(reading);
  }
  if (best->fault.empty()) return std::move(best->csv);
  report.Add({file, best->row, best->column}, best->fault);
  return std::nullopt;
}

}  // namespace tickgate::authoring
