#include "tools/import/common/job.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "sim/authoring/text/document.h"
#include "sim/authoring/text/encoding.h"

namespace tickgate::importing {
namespace {

constexpr size_t kMostWork = 4 * authoring::kMaxValues;
constexpr size_t kBytesPerValue = 16;

// Why a file that holds a zero byte, or isn't UTF-8, can't be read.
std::string_view BinaryCause(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    return "the file is damaged UTF-16; save it as UTF-8";
  }
  if (text.starts_with("\x1f\x8b")) return "this is a binary file, made by gzip; unpack it first";
  if (text.starts_with("DBDT")) return "this is DragonBones' binary format; export JSON instead";
  if (text.starts_with("UnityFS")) {
    return "this is a binary asset bundle; import the asset from the Unity project instead";
  }
  // A serialised file starts with big-endian sizes.
  if (text.starts_with('\0')) {
    return "this is a binary file, such as Unity saves unless Project Settings > Editor > Asset "
           "Serialization is Force Text; set that and save it again";
  }
  if (text.substr(0, 1024).find('\0') != kNowhere) {
    return "this is a binary file; export JSON from Spine or DragonBones, or set Unity's Asset "
           "Serialization to Force Text";
  }
  return "this is not UTF-8 text; save the file as UTF-8";
}

void CheckText(std::string_view text, uint32_t source) {
  const auto at = [&](size_t offset) {
    return Origin{source,
                  static_cast<uint32_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1};
  };
  if (text.size() > authoring::kMaxPackBytes) {
    Refuse(at(0),
           fmt::format("the file passes the limit of {} MiB", authoring::kMaxPackBytes >> 20));
  }
  const size_t bad = std::min<size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin(),
                                      text.find('\0'));
  if (bad < text.size()) {
    const bool cut = text.size() - bad < 4 && bad > 4 && text[bad] != '\0';
    Refuse(at(bad), cut ? "the file is cut short, in the middle of a character"
                        : std::string(BinaryCause(text)));
  }
  if (text.find_first_not_of(" \t\r\n") == kNowhere) Refuse(at(0), "the file is empty");
  if (text.starts_with("version https://git-lfs")) {
    Refuse(at(0), "this is a Git LFS pointer, not the file itself; run 'git lfs pull'");
  }
  if (text.starts_with("```")) Refuse(at(0), "remove the Markdown fence");
  if (const size_t conflict = text.find("\n<<<<<<< "); conflict != kNowhere) {
    Refuse(at(conflict + 1), "the file has an unresolved merge conflict");
  }
}

}  // namespace

std::string GuidOf(std::string_view meta) {
  constexpr std::string_view kKey = "\nguid: ";
  const size_t start = meta.substr(0, 256).find(kKey);
  if (start == kNowhere) return "";
  meta.remove_prefix(start + kKey.size());
  return std::string(meta.substr(0, meta.find_first_of(" \r\n")));
}

std::string StemOf(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  return utf8::replace_invalid(std::string(path.substr(0, path.rfind('.'))));
}

Source Job::Open(const std::string& path) {
  Result<Source> source = TryOpen(path);
  if (!source.ok()) Refuse({static_cast<uint32_t>(sources_.size() - 1), 1}, source.error().message);
  return std::move(*source);
}

Result<Source> Job::TryOpen(const std::string& path) {
  const Origin origin{static_cast<uint32_t>(sources_.size()), 1};
  sources_.push_back(path);
  Result<std::string> read = files_.Read(path);
  if (!read.ok()) return read.error();
  std::string& text = *read;
  // A longer one may have been cut, and must stay too long.
  if (text.size() <= authoring::kMaxPackBytes) text = authoring::AsUtf8(std::move(text));
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, sizeof utf8::bom);
  if (text.find('\n') == kNowhere) std::ranges::replace(text, '\r', '\n');
  CheckText(text, origin.source);
  return Source{origin, std::move(text)};
}

void Job::Warn(Origin origin, std::string message) {
  if (warnings_.size() > authoring::kMaxDiagnostics) return;
  warnings_.emplace(origin.source, std::max(origin.line, 1U), std::move(message));
}

void Job::CountValue(Origin origin) {
  if (++values_ <= authoring::kMaxValues) return;
  Refuse(origin, fmt::format("the file passes the limit of {} values", authoring::kMaxValues));
}

void Job::Spend(Origin origin, size_t values, size_t bytes) {
  work_ += values + bytes / kBytesPerValue;
  if (work_ <= kMostWork) return;
  Refuse(origin,
         fmt::format("with its references, tiles and sub-machines expanded, the file passes the "
                     "limit of {} values",
                     kMostWork));
}

Node Job::Copy(const Node& node) {
  Spend(node.origin, 2, node.key.size() + node.text.size());
  Node copy{node.shape, node.is_name, node.block, node.origin, node.key, node.text};
  for (const Node& child : node.children) copy.Add(Copy(child));
  return copy;
}

}  // namespace tickgate::importing
