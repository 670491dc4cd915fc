#include "tools/studio/routes/request.h"

#include <fmt/core.h>

namespace tickgate::studio {

int64_t Whole(const Json& value, int64_t least, int64_t most) {
  if (!value.is_number_integer() || value < least || value > most) {
    throw Refusal(fmt::format("expected a whole number from {} to {}", least, most));
  }
  return value.get<int64_t>();
}

int32_t Rate(const Json& value) { return static_cast<int32_t>(Whole(value, kMinHz, kMaxHz)); }

std::vector<SourceFile> SourcesIn(const Json& list) {
  std::vector<SourceFile> files;
  for (const Json& file : list) files.push_back({file.at("name"), file.at("text")});
  return files;
}

LoadedPack LoadFiles(Studio& studio, const Json& request, std::vector<Imported>& read) {
  std::vector<SourceFile> files = SourcesIn(request.at("files"));
  const std::vector<Imported> tables = studio.folder.AddTables(files);
  LoadedPack loaded;
  for (const Imported& table : tables) {
    loaded.errors.insert(loaded.errors.end(), table.errors.begin(), table.errors.end());
  }
  if (loaded.errors.empty()) {
    loaded = LoadPack(files, studio.registry, studio.folder.importer(), &read);
  }
  read.insert(read.end(), tables.begin(), tables.end());
  return loaded;
}

Heading HeadingIn(const Json& request) {
  return {request.at("section").get_ref<const std::string&>(),
          request.at("name").get_ref<const std::string&>()};
}

Json DiagnosticsJson(const std::vector<Diagnostic>& diagnostics) {
  Json list = Json::array();
  for (const Diagnostic& one : diagnostics) {
    list.push_back(
        {{"file", one.file}, {"line", one.line}, {"column", one.column}, {"message", one.message}});
  }
  return list;
}

}  // namespace tickgate::studio
