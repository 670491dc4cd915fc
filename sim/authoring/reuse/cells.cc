#include "sim/authoring/reuse/cells.h"

#include <algorithm>
#include <initializer_list>
#include <optional>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "sim/authoring/text/report.h"

namespace tickgate::authoring {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool TakeFront(std::string_view& text, Spellings spellings) {
  const auto* found =
      std::ranges::find_if(spellings, [&](std::string_view one) { return text.starts_with(one); });
  if (found != spellings.end()) text.remove_prefix(found->size());
  return found != spellings.end();
}

bool TakeBack(std::string_view& text, Spellings spellings) {
  const auto* found =
      std::ranges::find_if(spellings, [&](std::string_view one) { return text.ends_with(one); });
  if (found != spellings.end()) text.remove_suffix(found->size());
  return found != spellings.end();
}

std::string_view TakeRun(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

// The digits before the decimal mark, whose thousands may be set apart. India sets apart pairs too.
std::optional<std::string> TakeWholePart(std::string_view& text, std::string_view other_mark) {
  std::string digits(TakeRun(text));
  const bool may_group = !digits.empty() && digits.size() <= 3 && digits[0] != '0';
  size_t last = 3;
  for (std::string_view rest = text;
       may_group && TakeFront(rest, {other_mark, " ", "\u00a0", "\u202f", "'", "’"}); text = rest) {
    const std::string_view group = TakeRun(rest);
    if (group.empty()) break;
    if (group.size() != 3 && (group.size() != 2 || other_mark != ",")) return std::nullopt;
    digits += group;
    last = group.size();
  }
  return last == 3 ? std::optional(digits) : std::nullopt;
}

// The cell as a literal, if it is a number where decimals have this mark.
std::optional<std::string> AsLiteral(std::string_view cell, DecimalMark mark) {
  const Spellings spaces = {" ", "\u00a0", "\u202f"};
  const Spellings currencies = {"$", "€", "£", "¥", "￥"};
  TakeFront(cell, {"'"});
  // Accountants put a negative number in brackets.
  bool negative = cell.ends_with(')') && TakeFront(cell, {"("}) && TakeBack(cell, {")"});
  negative = negative || TakeFront(cell, {"-", "−", "–"});
  if (!negative) TakeFront(cell, {"+"});
  if (TakeFront(cell, currencies)) {
    TakeFront(cell, spaces);
    negative = negative || TakeFront(cell, {"-"});
  }
  const bool percent = TakeBack(cell, {"%", "％"});
  if (percent || TakeBack(cell, currencies)) TakeBack(cell, spaces);

  const bool comma = mark == DecimalMark::kComma;
  std::optional<std::string> literal = TakeWholePart(cell, comma ? "." : ",");
  if (!literal) return std::nullopt;
  if (TakeFront(cell, {comma ? "," : "."})) *literal += "." + std::string(TakeRun(cell));
  if (!literal->empty() && cell.find_first_of(".,") == std::string_view::npos) {
    *literal += cell;  // An exponent, a unit of time or a divisor.
    if (percent) *literal += cell.empty() ? "e-2" : "/100";
    if (IsLiteral(*literal)) return (negative ? "-" : "") + *literal;
  }
  return std::nullopt;
}

bool IsSheetError(std::string_view cell) {
  if (!cell.starts_with('#')) return cell.starts_with("Err:");
  return cell.ends_with('!') || cell.ends_with('?') || cell == "#N/A" || cell == "#NV" ||
         (cell.size() > 1 && cell.find_first_not_of('#') == std::string_view::npos);
}

}  // namespace

bool IsNumberCell(std::string_view cell) {
  return AsLiteral(cell, DecimalMark::kPoint) || AsLiteral(cell, DecimalMark::kComma);
}

bool IsPercentageCell(std::string_view cell) {
  return (cell.find('%') != cell.npos || cell.find("％") != cell.npos) && IsNumberCell(cell);
}

void CellReader::Notice(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return;
  const bool point = AsLiteral(cell, DecimalMark::kPoint).has_value();
  const bool comma = AsLiteral(cell, DecimalMark::kComma).has_value();
  seen_point_ = seen_point_ || (point && !comma);
  seen_comma_ = seen_comma_ || (comma && !point);
}

DecimalMark CellReader::MarkFor(std::string_view cell) const {
  if (stated_ != DecimalMark::kUnknown) return stated_;
  const bool has_point = cell.find('.') != std::string_view::npos;
  // Among commas, `1.234` is how any program writes a decimal, so only `decimal` makes it 1234.
  if (separator_ == ',' && has_point) {
    return seen_comma_ ? DecimalMark::kUnknown : DecimalMark::kPoint;
  }
  if (seen_point_ == seen_comma_) return DecimalMark::kUnknown;
  return seen_point_ ? DecimalMark::kPoint : DecimalMark::kComma;
}

Result<std::string> CellReader::Read(std::string_view cell) const {
  if (IsSheetError(cell)) {
    return Error{fmt::format("the spreadsheet has an error here, {}", Quote(cell))};
  }
  const std::optional<std::string> point = AsLiteral(cell, DecimalMark::kPoint);
  const std::optional<std::string> comma = AsLiteral(cell, DecimalMark::kComma);
  if (!point && !comma) {
    const std::string lowered = absl::AsciiStrToLower(std::string(cell));
    return lowered == "true" || lowered == "false" ? lowered : std::string(cell);
  }
  if (!point || !comma || point == comma) return point ? *point : *comma;
  const DecimalMark mark = MarkFor(cell);
  if (mark != DecimalMark::kUnknown) return mark == DecimalMark::kPoint ? *point : *comma;
  return Error{fmt::format(
      "{} may be {} or {}; give the table 'decimal: point' or 'decimal: comma' to say which",
      Quote(cell), *point, *comma)};
}

}  // namespace tickgate::authoring
