// A replay holds its pack compiled, without the files. This writes one definition out again, so
// that it can be read as it was played: with its bases, constants and tables worked in.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/studio/logs/wording.h"

namespace tickgate::studio {

struct ExcerptLine {
  std::string text;
  bool marked = false;
};

struct Excerpt {
  Heading heading;
  std::vector<ExcerptLine> lines;  // None if there is no such definition.
};

// Marks what was written at `place` or, if that has one, its `key`. Without a heading, it is of the
// first definition that holds the place.
Excerpt ExcerptOf(const Pack& pack, Heading heading, Place place, std::string_view key);

}  // namespace tickgate::studio
