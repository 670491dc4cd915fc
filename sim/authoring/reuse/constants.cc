#include "sim/authoring/reuse/constants.h"

#include <algorithm>
#include <charconv>

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "sim/authoring/text/literals.h"

namespace tickgate::authoring {
namespace {

// Zero unless it is a whole number.
size_t PositionIn(std::string_view step) {
  size_t position = 0;
  const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), position);
  return error == std::errc() && end == step.data() + step.size() ? position : 0;
}

bool IsNumbered(const Yaml::Field& field) { return IsLiteral(field.key->text); }

bool LooksLikeName(const Yaml& value) {
  const std::string_view text = value.text;
  if (!value.is_text() || IsLiteral(text) || text == "true" || text == "false") return false;
  return value.from_table ||
         (text.find_first_of("()[]+*/%<>=") == std::string_view::npos &&
          text.find(" - ") == std::string_view::npos && !text.starts_with('-') &&
          !text.starts_with("self.") && !text.starts_with("var."));
}

const ConstantScope::Entry* EntryIn(const ConstantScope* scope, std::string_view name) {
  for (; scope != nullptr; scope = scope->outer) {
    const auto found = scope->entries.find(name);
    if (found != scope->entries.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace

Constants::Visit::Visit(Constants& constants, const Written& written) : constants_(constants) {
  std::vector<Written>& visiting = constants.visiting_;
  const auto again = std::ranges::find_if(visiting, [&](const Written& other) {
    return other.value == written.value && other.scope == written.scope;
  });
  if (again != visiting.end()) {
    std::vector<const Yaml*> cycle;
    for (auto step = again; step != visiting.end(); ++step) cycle.push_back(step->value);
    constants.work_.ReportCycle(cycle, "this constant depends on");
  } else if (visiting.size() > kMaxChain) {
    constants.work_.Stop(
        written->place, fmt::format("this passes the limit of {} constants in a chain", kMaxChain));
  } else {
    allowed_ = constants.work_.Spend(*written.value);
  }
  visiting.push_back(written);
}

Constants::Constants(Workspace& work, const Yaml* map) : work_(work) {
  ConstantScope& scope = scopes_.emplace_back();
  for (const auto [key, value] : work_.reader().Entries(map)) {
    Declare(scope, *key, {value, &scope, key->text}, true);
  }
}

void Constants::Declare(ConstantScope& scope, const Yaml& key, Written written, bool warns) {
  for (const std::string_view word : {"self", "var", "true", "false", "and", "or", "not"}) {
    if (key.text != word) continue;
    work_.reader().Fail(key, fmt::format("{} already has a meaning in expressions", Quote(word)));
    return;
  }
  ConstantScope::Entry& given = scope.entries[key.text];
  if (given.name.empty()) given.name = key.text;
  work_.mentions().Tie(given.name, key.text);
  if (!key.from_table) {
    work_.mentions().DeclareAlone(written->from_table ? "table" : "constant", key.text);
  }
  if (warns) given.keys.push_back(&key);
  Written& entry = given.written;
  if (entry.value != nullptr && written->is_null()) return;
  if (entry.value != nullptr && (entry.scope == written.scope || written->from_table)) {
    written = entry.With(Overlay(entry.value, written.value));
  }
  entry = written;
}

const Yaml* Constants::Overlay(const Yaml* base, const Yaml* heir) {
  if (heir->is_null()) return base;
  if (!base->is_map() || !heir->is_map() ||
      !work_.Spend(*heir, base->fields.size() + heir->fields.size())) {
    return heir;
  }
  Yaml& merged = work_.New(Yaml::Shape::kMap, heir->place);
  for (const auto [key, value] : base->fields) {
    const Yaml* other = FieldOf(*heir, key->text);
    merged.fields.push_back({key, other != nullptr ? Overlay(value, other) : value});
  }
  for (const Yaml::Field& field : heir->fields) {
    if (FieldOf(*base, field.key->text) == nullptr) merged.fields.push_back(field);
  }
  return &merged;
}

ConstantScope& Constants::Open(std::span<const Written> layers, const ConstantScope* outer) {
  ConstantScope& scope = scopes_.emplace_back(ConstantScope{.outer = outer});
  for (const Written& layer : layers) {
    for (const Yaml* item : Items(layer.value)) {
      const Written map = Follow({item, outer});
      const bool borrowed = map.value != item;
      scope.incomplete = scope.incomplete || map->reported;
      if (map->from_table) scope.row = map.value;
      for (const auto [key, value] : work_.reader().Entries(map.value)) {
        if (!work_.Spend(*key)) return scope;
        Declare(scope, *key, borrowed ? map.With(value) : Written{value, &scope, key->text},
                !borrowed);
      }
    }
  }
  CheckCase(scope);
  return scope;
}

// A heading `Mana` must not leave a base's default for `mana` in force.
void Constants::CheckCase(const ConstantScope& scope) {
  if (scope.row == nullptr) return;
  for (const auto [key, value] : scope.row->fields) {
    const std::string lowered = absl::AsciiStrToLower(key->text);
    if (lowered == key->text || !scope.entries.contains(lowered)) continue;
    work_.reader().Fail(*key, fmt::format("{} differs from the constant {} only in case",
                                          Quote(key->text), Quote(lowered)));
  }
}

// So that the error names the row, and not just the base that all rows share.
std::optional<Reference> Constants::FindEmptyCell(const Written& text, const Token& word) {
  for (const ConstantScope* scope = text.scope; scope != nullptr; scope = scope->outer) {
    if (scope->row == nullptr || !work_.HasHeading(*scope->row, word.text)) continue;
    const FunctionDef* function = work_.reader().words().FindFunction(word.text);
    if (function != nullptr && std::ranges::none_of(function->parameters, &Parameter::required))
      break;
    return Descend({.start = word.start, .end = word.end, .last = {scope->row}, .missing = word},
                   text->text);
  }
  return std::nullopt;
}

const Yaml* Constants::FieldOf(const Yaml& map, std::string_view key) {
  constexpr size_t kFewFields = 16;
  const auto take = [&](std::string_view name, const Yaml* value) {
    work_.mentions().Tie(name, key);
    if (!value->from_table) work_.mentions().DeclareAlone("constant", name);
    return value;
  };
  if (map.fields.size() <= kFewFields) {
    const Yaml::Field* field = map.Find(key);
    return field != nullptr ? take(field->key->text, field->value) : nullptr;
  }
  std::map<std::string_view, const Yaml*>& index = indices_[&map];
  if (index.empty()) {
    for (const Yaml::Field& field : map.fields) index.emplace(field.key->text, field.value);
  }
  const auto found = index.find(key);
  return found != index.end() ? take(found->first, found->second) : nullptr;
}

const Yaml* Constants::StepInto(const Yaml& value, std::string_view step) {
  if (value.is_map()) return FieldOf(value, step);
  if (const size_t position = PositionIn(step); position > 0) {
    if (!value.is_list()) return &value;  // One number serves for every level.
    return position <= value.items.size() ? value.items[position - 1] : nullptr;
  }
  // A column of a list of rows.
  if (value.items.empty() || !work_.Spend(value, value.items.size())) return nullptr;
  Yaml& column = work_.New(Yaml::Shape::kList, value.place);
  for (const Yaml* row : value.items) {
    column.items.push_back(FieldOf(*row, step));
    if (column.items.back() == nullptr) return nullptr;
  }
  return &column;
}

std::optional<Reference> Constants::Find(const Written& text, const Token& word) {
  if (word.type != Token::Type::kWord) return std::nullopt;
  // In `constants: {reach: reach * 2}`, the second is the outer one.
  const ConstantScope::Entry* entry =
      word.text == text.within ? EntryIn(text.scope->outer, word.text) : nullptr;
  if (entry == nullptr) entry = EntryIn(text.scope, word.text);
  if (entry == nullptr) return FindEmptyCell(text, word);
  entered_.insert(entry->keys.begin(), entry->keys.end());
  return Descend({.target = entry->written,
                  .start = word.start,
                  .end = word.end,
                  .head = {word.text, entry->name}},
                 text->text);
}

Reference Constants::Descend(Reference reference, std::string_view text) {
  while (reference.end < text.size() && text[reference.end] == '.') {
    const Token step = ReadToken(text, reference.end + 1, true);
    if (step.type != Token::Type::kWord && step.type != Token::Type::kQuoted) break;
    if (reference.target.value != nullptr) {
      const Written whole = Trace(reference.target);
      // What follows an expression is an attribute.
      if (whole->is_text() && !whole->reported && !IsLiteral(whole->text)) break;
      entered_.insert(whole.value);
      reference.target = whole->reported ? whole : whole.With(StepInto(*whole.value, step.text));
      reference.last = whole;
      reference.missing = step;
    }
    reference.end = step.end;
    ++reference.steps;
  }
  if (reference.steps > 1 && reference.target.value != nullptr) Mention(reference);
  return reference;
}

void Constants::ReportMissing(const Yaml& text, const Reference& reference) {
  const Yaml& last = *reference.last.value;
  const Token& step = reference.missing;
  if (step.start == reference.start) {
    work_.reader().Fail(last, fmt::format("this row has no {}, which {} needs", Quote(step.text),
                                          work_.report().Describe(text.PlaceAt(step.start))));
    return;
  }
  const std::string path =
      Quote(std::string_view(text.text).substr(reference.start, step.start - 1 - reference.start));
  std::string hint;
  if (last.is_list()) {
    hint = PositionIn(step.text) > 0 ? fmt::format("; it has {} items, at {}", last.items.size(),
                                                   work_.report().Describe(last.place))
                                     : " in every item";
  } else if (last.from_table && !last.fields.empty() && !IsLiteral(step.text) &&
             std::ranges::all_of(last.fields, IsNumbered)) {
    hint = fmt::format("; it has only numbers, such as {}: rows' names go in the first column",
                       Quote(last.fields[0].key->text));
  } else if (work_.report().suggests()) {
    std::vector<std::string_view> known;
    known.reserve(last.fields.size());
    for (const Yaml::Field& field : last.fields) known.push_back(field.key->text);
    hint = work_.report().Suggest(step.text, known);
  }
  const std::string row = last.from_table ? " at " + work_.report().Describe(last.place) : "";
  work_.report().Add(text.PlaceAt(step.start),
                     fmt::format("{}{} has no {}{}", path, row, Quote(step.text), hint));
}

bool Constants::MayBePath(const Written& written) const {
  return written.may_refer() && AnyIn(written.scope) && IsLonePath(written->text) &&
         !IsLiteral(written->text);
}

std::optional<Reference> Constants::FindWhole(const Written& written) {
  std::optional<Reference> reference = Find(written, ReadToken(written->text, 0, false));
  return reference && reference->end == written->text.size() ? reference : std::nullopt;
}

Written Constants::Follow(const Written& written) {
  const Written end = Trace(written);
  if (end.value != written.value) MarkUsed(end);
  return end;
}

Written Constants::Trace(const Written& written) {
  if (!MayBePath(written)) return written;
  const Visit visit(*this, written);
  if (!visit) return written.With(work_.Mistake(written->place));
  const std::optional<Reference> reference = FindWhole(written);
  if (!reference) return written;
  if (reference->target.value == nullptr) {
    ReportMissing(*written.value, *reference);
    return written.With(work_.Mistake(written->place));
  }
  MarkUsed(written);
  Mention(*reference);
  return Trace(reference->target);
}

Written Constants::FollowToName(const Written& written, bool traced) {
  if (!MayBePath(written)) return written;
  const Visit visit(*this, written);
  if (!visit) return written.With(work_.Mistake(written->place));
  const std::optional<Reference> reference = FindWhole(written);
  if (!reference) return written;
  if (reference->target.value == nullptr) {
    // `fireball.launch` may well be a cue, but `kit.4` is meant for the list `kit`.
    const bool past_list = reference->last->is_list() && PositionIn(reference->missing.text) > 0 &&
                           HoldsNames(reference->last);
    if (traced || (reference->steps < 3 && !past_list)) return written;
    ReportMissing(*written.value, *reference);
    return written.With(work_.Mistake(written->place));
  }
  const Written end = FollowToName(reference->target, traced);
  if ((traced || reference->steps == 1) && !HoldsNames(end)) return written;
  MarkUsed(reference->target);
  Mention(*reference);
  return end;
}

bool Constants::HoldsNames(const Written& written) {
  if (!written->is_list()) return written->reported || LooksLikeName(*written.value);
  return work_.Spend(*written.value, written->items.size()) &&
         std::ranges::all_of(written->items, [](const Yaml* item) { return LooksLikeName(*item); });
}

std::vector<std::string_view> Constants::NamesIn(const ConstantScope* scope) {
  std::vector<std::string_view> names;
  for (; scope != nullptr; scope = scope->outer) {
    for (const auto& [name, entry] : scope->entries) names.push_back(name);
  }
  return names;
}

std::vector<std::string_view> Constants::AllNames() const {
  std::set<std::string_view> names;
  for (const ConstantScope& scope : scopes_) {
    for (const auto& [name, entry] : scope.entries) {
      if (!entry.written->is_map()) names.insert(name);
    }
  }
  return {names.begin(), names.end()};
}

void Constants::WarnIfUnused(const Yaml::Field& field, const std::string& prefix, size_t files,
                             Report& warnings) const {
  const auto [key, value] = field;
  if (used_.contains(value) || key->from_table || key->place.file >= files) return;
  const std::string path = prefix + key->text;
  if (!entered_.contains(value)) {
    warnings.Add(key->place, fmt::format("nothing uses the {} {}",
                                         value->from_table ? "table" : "constant", Quote(path)));
    return;
  }
  for (const Yaml::Field& inner : value->fields) WarnIfUnused(inner, path + ".", files, warnings);
}

void Constants::ReportUnused(size_t files, Report& warnings) const {
  for (const ConstantScope& scope : scopes_) {
    for (const auto& [name, entry] : scope.entries) {
      for (const Yaml* key : entry.keys) {
        if (&scope == &global()) {
          WarnIfUnused({key, entry.written.value}, "", files, warnings);
        } else if (!entered_.contains(key) && key->place.file < files) {
          warnings.Add(key->place, "nothing uses the constant " + Quote(name));
        }
      }
    }
  }
}

}  // namespace tickgate::authoring
