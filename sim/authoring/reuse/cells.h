// What a spreadsheet's cell means: `1.234,5`, `30%` and `TRUE` as a pack would write them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sim/core/result.h"

namespace tickgate::authoring {

// In the order of the grammar's choice.
enum class DecimalMark : uint8_t { kPoint, kComma, kUnknown };

// Only `1,234` and `1.234` can be read in two ways. The table's other numbers may tell which.
class CellReader {
 public:
  CellReader(char separator, DecimalMark stated) : separator_(separator), stated_(stated) {}

  // Every cell is shown before any is read.
  void Notice(std::string_view cell);
  // A literal, `true`, `false`, or else the text as it is.
  Result<std::string> Read(std::string_view cell) const;

 private:
  DecimalMark MarkFor(std::string_view cell) const;

  char separator_;
  DecimalMark stated_;
  bool seen_point_ = false;
  bool seen_comma_ = false;
};

// Whether it reads as a number with either mark.
bool IsNumberCell(std::string_view cell);
bool IsPercentageCell(std::string_view cell);

}  // namespace tickgate::authoring
