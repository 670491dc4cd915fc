// Reads the parts of a request that several routes have, and refuses those that are wrong.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

#include "tools/studio/api.h"
#include "tools/studio/logs/wording.h"
#include "tools/studio/recording/recording_json.h"

namespace tickgate::studio {

// A route throws this, or one of the JSON library's errors, to refuse its request.
using Refusal = std::runtime_error;

// The page answers this by making its recording again.
struct Forgotten : Refusal {
  Forgotten() : Refusal("the studio no longer holds this preview") {}
};

template <typename T>
T Take(Result<T> result) {
  if (!result.ok()) throw Refusal(result.error().message);
  return std::move(*result);
}

int64_t Whole(const Json& value, int64_t least, int64_t most);
int32_t Rate(const Json& value);
std::vector<SourceFile> SourcesIn(const Json& list);
LoadedPack LoadFiles(Studio& studio, const Json& request, std::vector<Imported>& read);
// Its views point into the request.
Heading HeadingIn(const Json& request);
Json DiagnosticsJson(const std::vector<Diagnostic>& diagnostics);

}  // namespace tickgate::studio
