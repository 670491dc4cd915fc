// The page edits UTF-8. A spreadsheet may save a table as UTF-16, and gets it back as that.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tickgate::studio {

// UTF-8, with the file's BOM if it has one. None if the bytes aren't text.
std::optional<std::string> Decoded(std::string bytes, bool may_be_utf16);

// `text` is UTF-8.
std::string EncodedLike(std::string_view old_bytes, const std::string& text);

}  // namespace tickgate::studio
