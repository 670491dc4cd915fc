#include "tools/studio/pack/names_json.h"

#include <utility>

#include <nlohmann/json.hpp>

namespace tickgate::studio {

Json NamesJson(const std::optional<NameIndex>& index) {
  if (!index) return nullptr;
  Json names = Json::array();
  for (const IndexedName& name : index->names) {
    Json uses = Json::array();
    for (const NameUse& use : name.uses) {
      Json& one = uses.emplace_back();
      one["file"] = use.file;
      one["line"] = use.line;
      one["column"] = use.column;
      one["offset"] = use.offset;
      if (!use.declares.empty()) one["declares"] = use.declares;
      if (use.imported) one["imported"] = true;
    }
    Json& entry = names.emplace_back();
    entry["text"] = name.text;
    entry["kinds"] = name.kinds;
    entry["builtIn"] = name.built_in;
    entry["uses"] = std::move(uses);
  }
  return {{"names", std::move(names)}, {"unread", index->unread}};
}

Json PartsJson(std::span<const WrittenOutPart> parts) {
  Json list = Json::array();
  for (const WrittenOutPart& part : parts) {
    list.push_back({{"path", part.path},
                    {"isItem", part.is_item},
                    {"text", part.text},
                    {"file", part.file},
                    {"line", part.line},
                    {"column", part.column}});
  }
  return list;
}

}  // namespace tickgate::studio
