// Prints a trace on standard output, as a table or as a JSON object a line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "sim/authoring/scenario/trace.h"

namespace tickgate {

class TracePrinter {
 public:
  // The table leaves room for `unit_names`, and for names that are made from the pack's types.
  TracePrinter(const Pack& pack, int32_t hz, bool json,
               std::span<const std::string> unit_names = {});

  void PrintHeading() const;
  void Print(const TraceLine& line) const;
  void Print(const Ending& ending) const;

 private:
  const Pack& pack_;
  int32_t hz_;
  bool json_;
  size_t unit_width_;
};

}  // namespace tickgate
