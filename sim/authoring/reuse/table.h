// A table as constants: a map of rows, each a map of columns.
#pragma once

#include <cstdint>
#include <string_view>

#include "sim/authoring/reuse/cells.h"
#include "sim/authoring/reuse/pack_words.h"
#include "sim/authoring/text/document.h"

namespace tickgate::authoring {

// Null if it has mistakes. Its values' places are their rows and columns in `file`.
const Yaml* ParseTable(std::string_view bytes, uint32_t file, DecimalMark decimal,
                       const PackWords& words, Documents& documents, Report& report);

}  // namespace tickgate::authoring
