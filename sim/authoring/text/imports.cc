#include "sim/authoring/text/imports.h"

#include <algorithm>

#include "sim/authoring/text/reader.h"

namespace tickgate::authoring {

namespace fs = std::filesystem;

std::vector<ImportOrder> FindImports(const fs::path& file, std::string_view text) {
  if (text.size() > kMaxPackBytes || text.find("import") == std::string_view::npos) return {};
  Documents documents;
  Report ignored({""}, Diagnostic::Severity::kError);
  const auto path_of = [&](const Yaml* value) {
    std::string path = value != nullptr ? value->text : "";
    std::ranges::replace(path, '\\', '/');  // A pack written on Windows is served on Linux.
    return path.empty() ? fs::path() : (file.parent_path() / path).lexically_normal();
  };
  std::vector<ImportOrder> orders;
  for (const Yaml* item : Items(Peek(ParseDocument(text, 0, documents, ignored), "import"))) {
    const Yaml* name = Peek(item, "name");
    ImportOrder order{path_of(item->is_map() ? Peek(item, "file") : item),
                      path_of(Peek(item, "mapping")), path_of(Peek(item, "project")),
                      name != nullptr ? name->text : ""};
    if (!order.file.empty()) orders.push_back(std::move(order));
  }
  return orders;
}

fs::path NormalPath(const fs::path& path) {
  std::error_code error;
  return fs::absolute(path, error).lexically_normal();
}

}  // namespace tickgate::authoring
