// What the page can ask for, by subject.
#pragma once

#include <span>
#include <string_view>

#include "tools/studio/routes/request.h"

namespace tickgate::studio {

struct Route {
  std::string_view path;
  Json (*answer)(Studio&, const Json&);
};

std::span<const Route> PackRoutes();
std::span<const Route> RecordingRoutes();
std::span<const Route> PlayRoutes();

}  // namespace tickgate::studio
