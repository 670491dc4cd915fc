// Editors save binary floats, such as 0.3499999940395355. These give back what the designer meant.
#pragma once

#include <string>
#include <string_view>

#include "sim/core/time.h"
#include "tools/import/common/node.h"

namespace tickgate::importing {

// A time as it is written in a pack, and exactly what the loader will make of that.
struct Moment {
  std::string text = "0";
  Flicks flicks;

  double seconds() const { return static_cast<double>(flicks.count) / kFlicksPerSecond; }
};

// `0.35` or `1/3`, kept between zero and the longest time.
Moment ToMoment(double seconds);
// The first that can be written, from `least` on.
Moment MomentFrom(Flicks least);

// A short decimal, kept within a pack's numbers.
std::string NumberText(double number);

// The value of times and numbers joined by + - * / and brackets. `what` it should be is for the
// error.
double Calculate(std::string_view text, Origin origin, std::string_view what = "a time");

}  // namespace tickgate::importing
