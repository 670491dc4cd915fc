#include "tools/studio/logs/excerpt.h"

#include <fmt/core.h>

#include "tools/studio/logs/piece.h"
#include "tools/studio/logs/transcriber.h"

namespace tickgate::studio {

Excerpt ExcerptOf(const Pack& pack, Heading heading, Place place, std::string_view key) {
  Excerpt excerpt{heading.name.empty() ? FindHolder(pack, place) : heading};
  Piece body = Transcribe(pack, excerpt.heading);
  if (body.empty() && body.place.line == 0) return excerpt;
  if (body.empty()) body.text = "{}";
  Mark(body, place, key);
  LayOut(body, fmt::format("{}: ", excerpt.heading.name), 2, excerpt.lines);
  return excerpt;
}

}  // namespace tickgate::studio
