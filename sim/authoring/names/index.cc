#include "sim/authoring/names/index.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "sim/authoring/names/spellings.h"
#include "sim/authoring/names/survey.h"

namespace tickgate {
namespace authoring {
namespace {

// A name has these kinds mostly because it has another.
size_t RankOfKind(std::string_view kind) {
  constexpr std::string_view kLesser[] = {"slot", "tag", "column", "row", "constant", ""};
  const auto* found = std::ranges::find(kLesser, kind);
  return found != std::end(kLesser) ? 1 + (found - kLesser) : 0;
}

// Joins words into names: a forest, in which each tree is one name.
class NameForest {
 public:
  void Add(const Survey& survey) {
    const Spellings spellings(survey);
    const Mentions& mentions = survey.documents.mentions;
    const auto join = [&](size_t node, std::string_view word, std::string_view declares) {
      for (const Spelling& spelling : spellings.Of(word)) {
        Word& known = WordAt(survey, spelling, word);
        if (RankOfKind(declares) < RankOfKind(known.declares)) known.declares = declares;
        Unite(node, known.node);
      }
    };
    // By kind and spelling, and then by scope.
    std::map<Mentions::Pair, std::map<const void*, size_t>> symbols;
    for (const auto& [role, kind, word, scope] : mentions.all()) {
      if (role != Mentions::Role::kDeclares && role != Mentions::Role::kReserves) continue;
      const auto [symbol, is_new] = symbols[{kind, word}].try_emplace(scope, nodes_.size());
      if (is_new) NewNode(kind);
      if (role == Mentions::Role::kReserves) nodes_[symbol->second].built_in = true;
      join(symbol->second, word, kind);
    }
    for (const auto& [role, kind, word, scope] : mentions.all()) {
      const auto alike = symbols.find({kind, word});
      if (alike == symbols.end()) continue;
      if (role == Mentions::Role::kUses && alike->second.contains(scope)) {
        join(alike->second[scope], word, "");
      } else if (role == Mentions::Role::kMatches) {
        for (const auto& [any_scope, node] : alike->second) join(node, word, "");
      }
    }
    for (const auto& [word, other] : mentions.ties()) {
      const size_t node = NewNode("");
      join(node, word, "");
      join(node, other, "");
    }
  }

  std::vector<IndexedName> Names() {
    std::map<size_t, IndexedName> by_root;
    for (const auto& [key, word] : words_) {
      const auto& [file, line, column, offset, text] = key;
      IndexedName& name = by_root[Root(word.node)];
      name.text = text;
      name.uses.push_back({file, line, column, offset, std::string(word.declares), word.imported});
    }
    for (size_t node = 0; node < nodes_.size(); ++node) {
      const auto found = by_root.find(Root(node));
      const std::string_view kind = nodes_[node].kind;
      if (found == by_root.end() || kind.empty()) continue;
      IndexedName& name = found->second;
      if (std::ranges::count(name.kinds, kind) == 0) name.kinds.emplace_back(kind);
      name.built_in = name.built_in || nodes_[node].built_in;
    }
    std::vector<IndexedName> names;
    for (auto& [root, name] : by_root) {
      std::ranges::stable_sort(name.kinds, {}, RankOfKind);
      if (!name.kinds.empty()) names.push_back(std::move(name));
    }
    return names;
  }

 private:
  struct Branch {
    size_t parent = 0;
    std::string_view kind;  // Empty for a word or a tie.
    bool built_in = false;
  };
  struct Word {
    size_t node = 0;
    std::string_view declares;
    bool imported = false;
  };

  size_t NewNode(std::string_view kind) {
    nodes_.push_back({nodes_.size(), kind});
    return nodes_.size() - 1;
  }

  Word& WordAt(const Survey& survey, const Spelling& spelling, std::string_view text) {
    const Place place = spelling.value->place;
    const uint32_t offset =
        CountCharacters(std::string_view(spelling.value->text).substr(0, spelling.offset));
    const auto [word, is_new] = words_.try_emplace(
        {survey.files[place.file], place.line, place.column, offset, std::string(text)});
    if (is_new) word->second = {NewNode(""), "", spelling.imported};
    return word->second;
  }

  size_t Root(size_t node) {
    while (nodes_[node].parent != node) {
      nodes_[node].parent = nodes_[nodes_[node].parent].parent;
      node = nodes_[node].parent;
    }
    return node;
  }

  void Unite(size_t one, size_t other) {
    const size_t first = Root(one);
    const size_t second = Root(other);
    nodes_[std::max(first, second)].parent = std::min(first, second);
  }

  std::vector<Branch> nodes_;
  // By file, line, column, offset and text, which are the same in each survey of a pack.
  std::map<std::tuple<std::string, uint32_t, uint32_t, uint32_t, std::string>, Word> words_;
};

}  // namespace
}  // namespace authoring

std::optional<NameIndex> IndexNames(std::span<const SourceFile> files,
                                    std::span<const SourceFile> tests, const Registry& registry,
                                    const Importer& importer) {
  // Each test loads the pack again.
  std::map<std::tuple<std::string, std::string, std::string, std::string>, Imported> imports;
  const auto import_once = [&](const ImportOrder& order) {
    const auto [entry, is_new] = imports.try_emplace(
        {order.file.string(), order.mapping.string(), order.name, order.project.string()});
    if (is_new) entry->second = importer(order);
    return entry->second;
  };
  const Importer cached = importer ? Importer(import_once) : Importer();
  authoring::NameForest forest;
  const auto add = [&](const authoring::Survey& survey) { forest.Add(survey); };
  if (!authoring::SurveyPack(files, registry, cached, add)) return std::nullopt;

  NameIndex index;
  std::vector<SourceFile> tested(files.begin(), files.end());
  for (const SourceFile& test : tests) {
    tested.push_back(test);
    if (!authoring::SurveyPack(tested, registry, cached, add)) index.unread.push_back(test.name);
    tested.pop_back();
  }
  index.names = forest.Names();
  return index;
}

}  // namespace tickgate
