// The one place where bytes become text. A file is UTF-8, or UTF-16 if its BOM says so, as do
// Excel's "Unicode text" and what PowerShell redirects. No other encoding is guessed at.
#pragma once

#include <string>
#include <string_view>

namespace tickgate::authoring {

// It keeps the BOM. What isn't sound UTF-16 stays as it is, for its reader to refuse at its place.
std::string AsUtf8(std::string bytes);

// `text`, which is sound UTF-8, in the encoding of `model`.
std::string EncodedLike(std::string_view model, std::string_view text);

}  // namespace tickgate::authoring
