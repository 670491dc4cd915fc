// The top level of a pack, and its definitions with their bases.
#include "sim/authoring/reuse/expander.h"

#include <algorithm>

#include <fmt/core.h>

namespace tickgate::authoring {
namespace {

bool UsesReuse(const Layer& layer) {
  return std::ranges::any_of(FormNamed("definition").keys, [&](const Key& key) {
    return layer.written->Find(key.name) != nullptr;
  });
}

// Of what is written in `file`.
uint32_t LastLineOf(const Yaml& value, uint32_t file) {
  const Yaml* last = !value.fields.empty()  ? value.fields.back().value
                     : !value.items.empty() ? value.items.back()
                                            : nullptr;
  return std::max(value.place.file == file ? value.place.line : 0,
                  last != nullptr ? LastLineOf(*last, file) : 0);
}

}  // namespace

Expander::Expander(const Yaml& top, Documents& documents, Reader& reader)
    : top_(top), work_(documents, reader), constants_(work_, Peek(&top, "constants")) {
  for (const Form& form : Forms()) forms_.emplace(form.name, &form);
  if (const Yaml* conditions = Peek(&top, "conditions")) {
    Yaml& plain = documents.values.emplace_back(*conditions);
    macros_ = TakeMacros(plain, documents, reader);
    conditions_ = &plain;
  }
}

// Constants and both kinds of condition stand in the same places.
void Expander::CheckNames() {
  const auto refuse = [&](const Yaml& key, std::string_view name, const Yaml& first) {
    work_.reader().Fail(key, fmt::format("{} is already defined at {}", Quote(name),
                                         work_.report().Describe(first.place)));
  };
  const auto& constants = constants_.global().entries;
  for (const auto& [name, macro] : macros_) {
    if (constants.contains(name)) refuse(*macro.key, name, *constants.at(name).keys[0]);
  }
  if (conditions_ == nullptr) return;
  for (const auto [key, value] : conditions_->fields) {
    const std::string_view name = key->text;
    if (constants.contains(name)) refuse(*key, name, *constants.at(name).keys[0]);
    if (macros_.contains(name)) refuse(*key, name, *macros_.at(name).key);
  }
}

const Yaml* Expander::Expand() {
  CheckNames();
  for (const auto& [name, entry] : constants_.global().entries) splicer_.Check(entry.written);
  for (const auto& [name, macro] : macros_) {
    work_.mentions().Declare("condition", name);
    for (const std::string_view parameter : macro.parameters) {
      work_.mentions().Declare("argument", parameter, &macro);
    }
    bodies_[&macro] = splicer_.Check(macro);
  }

  Yaml& expanded = work_.New(Yaml::Shape::kMap, top_.place);
  for (auto [name, value] : top_.fields) {
    const Key* key = FindKey(FormNamed("pack"), name->text);
    if (key != nullptr && key->name == "constants") continue;
    if (key != nullptr && key->name != "import" && !value->is_null()) {
      const auto form = forms_.find(key->type.substr(0, key->type.find("{}")));
      if (form != forms_.end() && SectionOf(*form->second) == key->name) {
        value = ExpandSection(*value, *form->second);
      } else {
        if (key->name == "conditions") value = conditions_;
        value = Walk(Layers::Of({value, &constants_.global()}), key->type);
      }
    }
    expanded.fields.push_back({name, value});
  }
  const bool broken =
      std::ranges::any_of(bases_, [](const auto& of) { return of.second.broken(); });
  return broken || lacks_constants_ || work_.stopped() ? nullptr : &expanded;
}

Bases& Expander::BasesOf(const Form& form) {
  return bases_.try_emplace(&form, work_, constants_, Peek(&top_, SectionOf(form))).first->second;
}

const Yaml* Expander::ExpandSection(const Yaml& section, const Form& form) {
  if (!section.is_map()) return &section;
  Yaml& expanded = work_.New(Yaml::Shape::kMap, section.place);
  for (const auto [key, value] : section.fields) {
    const Written map = constants_.Follow({value, &constants_.global()});
    if (!map->is_map()) {
      expanded.fields.push_back({key, map.value});
    } else if (work_.reader().Flag(Peek(map.value, "abstract"))) {
      BasesOf(form).LineOf(*map.value);
      if (!work_.mentions().enabled()) continue;
      work_.mentions().DeclareAlone("base", key->text);
      const Yaml* hidden = &work_.NewText(key->text + kAbstractMark, key->place);
      expanded.fields.push_back({hidden, ExpandDefinition(Layers::Of(map), form, key)});
    } else {
      if (Peek(map.value, "extends") != nullptr) {
        work_.report().AddHeir(key->place, LastLineOf(*value, key->place.file), Quote(key->text));
      }
      work_.report().SetSubject(key->place);
      expanded.fields.push_back({key, ExpandDefinition(Layers::Of(map), form, key)});
      work_.report().SetSubject({});
    }
  }
  return &expanded;
}

// `name` is null for a timeline that is written in place.
const Yaml* Expander::ExpandDefinition(const Layers& layers, const Form& form, const Yaml* name) {
  if (std::ranges::none_of(layers.all, UsesReuse)) return WalkRecord(layers, form);
  const Yaml* own = layers.top().value;
  if (name == nullptr && Peek(own, "abstract") != nullptr) {
    work_.reader().Fail(*own->Find("abstract")->key, "'abstract' needs a definition with a name");
  }
  Layers line{.removals = layers.removals};
  for (Removal& removal : line.removals) removal.rank = 0;
  for (const Layer& layer : layers.all) {
    for (const Yaml* map : BasesOf(form).LineOf(*layer.written.value)) {
      if (!map->is_map() && !map->is_null()) work_.reader().Expected(*map, "the keys of a base");
      const size_t rank = line.all.size();
      line.all.push_back({layer.written.With(map), rank});
      for (const Yaml* entry : Items(Peek(map, "without"))) {
        line.removals.push_back({work_.reader().Name(entry), rank, entry});
      }
    }
    for (size_t i = 0; i < layers.removals.size(); ++i) {
      if (layers.removals[i].rank > layer.rank) line.removals[i].rank = line.all.size();
    }
  }
  if (!OpenScope(line, name)) {
    lacks_constants_ = true;
    return own;
  }
  const Yaml* expanded = WalkRecord(line, form);
  // A base's `without` may be meant for what its heirs extend beside it.
  for (const Yaml* entry : Items(Peek(own, "without"))) {
    if (removed_.contains(entry) || entry->text.empty() || BasesOf(form).broken()) continue;
    work_.reader().Fail(*entry, fmt::format("no base has {}", Quote(entry->text)));
  }
  return expanded;
}

// False if a path to constants led nowhere: then every use of them would be reported as well.
bool Expander::OpenScope(Layers& layers, const Yaml* name) {
  std::vector<Written> maps;
  for (const Layer& layer : layers.all) {
    if (const Yaml* map = Peek(layer.written.value, "constants")) {
      maps.push_back(layer.written.With(map));
    }
  }
  if (maps.empty()) return true;
  ConstantScope& scope = constants_.Open(maps, layers.top().scope);
  // An abstract definition, which is expanded only for its mentions, may leave such a path open.
  if (scope.incomplete && !work_.mentions().enabled()) return false;
  for (auto& [constant, entry] : scope.entries) {
    if (!entry.written->is_null()) continue;
    const Place place = name != nullptr ? name->place : layers.top()->place;
    const Yaml* open = entry.keys.empty() ? entry.written.value : entry.keys[0];
    work_.report().Add(place, fmt::format("this needs the constant {}, which is left open at {}",
                                          Quote(constant), work_.report().Describe(open->place)));
    entry.written.value = work_.Mistake(place);
  }
  for (const auto& [constant, entry] : scope.entries) {
    if (entry.written.scope == &scope) splicer_.Check(entry.written);
  }
  for (Layer& layer : layers.all) layer.written = {layer.written.value, &scope};
  return true;
}

std::vector<const Yaml*> Expander::UncalledBodies() const {
  std::vector<const Yaml*> bodies;
  for (const auto& [name, macro] : macros_) {
    if (!macro.used) bodies.push_back(bodies_.at(&macro));
  }
  return bodies;
}

void Expander::ReportUnused(size_t files, Report& warnings) const {
  constants_.ReportUnused(files, warnings);
  for (const auto& [name, macro] : macros_) {
    if (macro.used || macro.key->place.file >= files) continue;
    warnings.Add(macro.key->place, "nothing uses the condition " + Quote(name));
  }
}

}  // namespace tickgate::authoring
