#include "sim/authoring/text/merge.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace tickgate::authoring {
namespace {

constexpr int kEveryLevel = 2 * kMaxNesting;

// Joins what several files say under one key.
class Merger {
 public:
  Merger(Documents& documents, Reader& reader) : documents_(documents), reader_(reader) {}

  // `levels` of maps are joined. Below them a name may be defined only once.
  const Yaml* MergeMaps(std::span<const Yaml* const> maps, int levels, bool top) {
    if (maps.size() == 1 && !top) return maps[0];
    Yaml& merged = New(Yaml::Shape::kMap, maps[0]->place);
    std::map<std::string_view, std::vector<Yaml::Field>> fields;
    std::vector<std::string_view> order;
    const auto is_test = [](const Yaml* map) { return Peek(map, "tests") != nullptr; };
    const bool tested = top && std::ranges::any_of(maps, is_test);
    for (const Yaml* map : maps) {
      for (const Yaml::Field& field : reader_.Entries(map)) {
        const std::string& key = field.key->text;
        if (top && (key.starts_with("x-") || key == "$schema" || key == "tables")) continue;
        if (tested && key == "scenario" && !is_test(map)) continue;
        if (!fields.contains(key)) order.push_back(key);
        fields[key].push_back(field);
        documents_.mentions.Tie(fields[key][0].key->text, key);
      }
    }
    for (const std::string_view key : order) {
      merged.fields.push_back({fields[key][0].key, Merge(fields[key], levels, top)});
    }
    return &merged;
  }

 private:
  Yaml& New(Yaml::Shape shape, Place place) {
    return documents_.values.emplace_back(Yaml{.shape = shape, .place = place});
  }

  const Yaml* Merge(std::span<const Yaml::Field> fields, int levels, bool top) {
    const std::string& key = fields[0].key->text;
    if (top) section_ = key;
    if (fields.size() == 1 || (top && key == "format")) return fields[0].value;
    std::vector<const Yaml*> values;
    for (const Yaml::Field& field : fields) values.push_back(field.value);
    if ((top && (key == "walls" || key == "import")) ||
        (section_ == "match" && (key == "units" || key == "spawns"))) {
      Yaml& merged = New(Yaml::Shape::kList, values[0]->place);
      for (const Yaml* value : values) {
        for (const Yaml* item : Items(value)) merged.items.push_back(item);
      }
      return &merged;
    }
    if (top && key == "constants") return MergeMaps(values, kEveryLevel, false);
    if (top && key != "scenario") return MergeMaps(values, key == "input" ? 2 : 1, false);
    if (!top && (levels == 2 || (levels > 2 && std::ranges::all_of(values, &Yaml::is_map)))) {
      return MergeMaps(values, levels - 1, false);
    }
    const std::string_view hint =
        top ? "; the file of a further one names its pack, as in 'tests: ..'" : "";
    for (const Yaml::Field& field : fields.subspan(1)) {
      reader_.Fail(*field.key, fmt::format("{} is already defined at {}{}", Quote(key),
                                           reader_.report().Describe(fields[0].key->place), hint));
    }
    return values[0];
  }

  Documents& documents_;
  Reader& reader_;
  std::string_view section_;  // The top-level key that is being joined.
};

}  // namespace

const Yaml* MergeFiles(std::span<const Yaml* const> roots, Documents& documents, Reader& reader) {
  return Merger(documents, reader).MergeMaps(roots, 1, true);
}

}  // namespace tickgate::authoring
