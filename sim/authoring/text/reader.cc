#include "sim/authoring/text/reader.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"
#include "sim/core/check.h"

namespace tickgate::authoring {
namespace {

std::string Found(const Yaml& value) {
  if (value.is_map()) return "a map";
  if (value.is_list()) return fmt::format("a list of {}", value.items.size());
  if (value.is_null()) return "nothing";
  std::string hint = PunctuationHint(value.text);
  if (hint.empty() && !value.quoted && value.text.find(':') != std::string::npos) {
    hint = "; a colon needs a space after it";
  }
  return Quote(value.text) + hint;
}

bool IsOneOf(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, text) != words.end();
}

}  // namespace

void Reader::Fail(const Yaml& value, std::string message) {
  if (!value.reported) report_.Add(value.place, std::move(message));
}

void Reader::Expected(const Yaml& value, std::string_view what) {
  Fail(value, fmt::format("expected {}, found {}", what, Found(value)));
}

void Reader::FailUnknownKey(const Yaml& key, std::string_view owner,
                            std::span<const std::string_view> known) {
  std::string hint = PunctuationHint(key.text);
  if (hint.empty()) hint = report_.Suggest(key.text, known);
  Fail(key, fmt::format("unknown key {} in {}{}", Quote(key.text), owner, hint));
}

bool Reader::IsText(const Yaml* value, std::string_view what) {
  if (value == nullptr) return false;
  if (!value->is_text()) Expected(*value, what);
  return value->is_text();
}

std::string_view Reader::Name(const Yaml* value) {
  if (value == nullptr) return {};
  if (value->text.empty()) {
    Expected(*value, "a name");
  } else if (value->text.size() > kMaxNameBytes) {
    Fail(*value, fmt::format("this name is longer than the limit of {} bytes", kMaxNameBytes));
  } else {
    return value->text;
  }
  return {};
}

Flicks Reader::Time(const Yaml* value, Flicks otherwise) {
  if (!IsText(value, "a time")) return otherwise;
  const Result<Flicks> time = ParseTime(value->text);
  if (time.ok()) return *time;
  Fail(*value, fmt::format("{} {}", Quote(value->text), time.error().message));
  return otherwise;
}

Fixed Reader::Number(const Yaml* value, Fixed otherwise) {
  if (!IsText(value, "a number")) return otherwise;
  if (IsOneOf(value->text, {"true", "True", "TRUE"})) return kFixedOne;
  if (IsOneOf(value->text, {"false", "False", "FALSE"})) return {};
  const Result<Fixed> number = ParseNumber(value->text);
  if (number.ok()) return *number;
  Fail(*value, fmt::format("{} {}", Quote(value->text), number.error().message));
  return otherwise;
}

Fixed Reader::Size(const Yaml* value) {
  const Fixed size = Number(value);
  if (size >= Fixed{} && size <= kWorldEdge) return size;
  Expected(*value, fmt::format("a size from 0 to {}", kWorldEdge.ToInt()));
  return {};
}

int64_t Reader::Integer(const Yaml* value, int64_t least, int64_t most, int64_t otherwise) {
  if (value == nullptr) return otherwise;
  const Result<Fixed> number = ParseNumber(value->text);
  if (number.ok() && number->raw % Fixed::kOne == 0 && number->ToInt() >= least &&
      number->ToInt() <= most) {
    return number->ToInt();
  }
  Expected(*value, fmt::format("a whole number from {} to {}", least, most));
  return otherwise;
}

bool Reader::Flag(const Yaml* value) {
  if (value == nullptr) return false;
  if (IsOneOf(value->text, {"true", "True", "TRUE", "yes", "Yes", "on"})) return true;
  if (!IsOneOf(value->text, {"false", "False", "FALSE", "no", "No", "off"})) {
    Expected(*value, "true or false");
  }
  return false;
}

size_t Reader::Choice(const Yaml* value, std::span<const std::string_view> words) {
  if (value == nullptr) return 0;
  const auto word = std::ranges::find(words, value->text);
  if (word != words.end()) return word - words.begin();
  if (value->is_text()) {
    Fail(*value, fmt::format("unknown choice {}{}", Quote(value->text),
                             report_.Suggest(value->text, words)));
  } else {
    Expected(*value, ListOf(words));
  }
  return 0;
}

bool Reader::IsPair(const Yaml* value, std::string_view what) {
  if (value == nullptr) return false;
  if (value->items.size() == 2) return true;
  const bool split = value->items.size() == 3 || value->items.size() == 4;
  if (split) {
    Fail(*value, fmt::format("expected {}, found {}; a decimal comma, or an expression's comma "
                             "outside quotes, splits an item",
                             what, Found(*value)));
  } else {
    Expected(*value, what);
  }
  return false;
}

Vec2 Reader::Point(const Yaml* value) {
  if (!IsPair(value, "a point like [3, 4]")) return {};
  const Vec2 point{Number(value->items[0]), Number(value->items[1])};
  if (ClampToWorld(point) == point) return point;
  Fail(*value, fmt::format("this point is past the world's edge, at ±{}", kWorldEdge.ToInt()));
  return {};
}

std::vector<Yaml::Field> Reader::Entries(const Yaml* map) {
  if (map == nullptr || map->is_null()) return {};
  if (!map->is_map()) Expected(*map, "a map of names");
  std::vector<Yaml::Field> fields = map->fields;
  std::erase_if(fields, [&](const Yaml::Field& field) { return Name(field.key).empty(); });
  return fields;
}

std::vector<Yaml::Field> Reader::SortedEntries(const Yaml* map) {
  std::vector<Yaml::Field> fields = Entries(map);
  std::ranges::sort(
      fields, [](const Yaml::Field& a, const Yaml::Field& b) { return a.key->text < b.key->text; });
  return fields;
}

std::vector<const Yaml*> Items(const Yaml* value) {
  if (value == nullptr || value->is_null()) return {};
  if (value->is_list()) return value->items;
  return {value};
}

const Yaml* Peek(const Yaml* map, std::string_view key) {
  const Yaml::Field* field = map != nullptr ? map->Find(key) : nullptr;
  if (field == nullptr || (field->value->is_null() && !field->value->text.empty())) return nullptr;
  return field->value;
}

Record::Record(Reader& reader, const Yaml& map, std::string_view form)
    : reader_(reader), map_(map), form_(FormNamed(form)) {
  if (!map.is_map() && !map.is_null()) {
    reader.Expected(map, fmt::format("the keys of {}", form_.noun));
    sound_ = false;
  }
  for (const Yaml::Field& field : map.fields) {
    if (NamesAction(field.key->text)) {
      actions_.push_back(field);
    } else if (FindKey(form_, field.key->text) == nullptr) {
      FailUnknownKey(*field.key);
    }
  }
  for (const Key& key : form_.keys) {
    if (key.required && Peek(&map, key.name) == nullptr) Lacks(Quote(key.name));
  }
}

// A program's action may have the name of a trait that came after it.
bool Record::NamesAction(std::string_view key) const {
  constexpr std::string_view kLaterTraits[] = {"walls",    "sight",    "detection", "stealth",
                                               "revealed", "gravity",  "drag",      "mass",
                                               "tall",     "hurtboxes"};
  return form_.has_action &&
         (FindKey(form_, key) == nullptr || std::ranges::count(kLaterTraits, key) != 0) &&
         reader_.words().FindAction(key) != nullptr;
}

void Record::FailUnknownKey(const Yaml& key) {
  sound_ = false;
  const Form& traits = FormNamed("traits");
  if (form_.has_action && (key.text == "jump" || FindKey(traits, key.text) != nullptr)) {
    reader_.Fail(key, fmt::format("{} works only on a timeline's clip", Quote(key.text)));
    return;
  }
  if (form_.has_action && FindKey(FormNamed("node"), key.text) != nullptr) {
    reader_.Fail(key, fmt::format("{} works only as a node of a tree, and not on a clip or under "
                                  "an action's or a hook's 'do'; cast a skill, or play a timeline",
                                  Quote(key.text)));
    return;
  }
  std::vector<std::string_view> known;
  for (const Key& other : form_.keys) known.push_back(other.name);
  if (form_.has_traits) {
    for (const Key& other : traits.keys) known.push_back(other.name);
  }
  if (!SectionOf(form_).empty()) {
    for (const Key& other : FormNamed("definition").keys) known.push_back(other.name);
  }
  if (form_.has_action) {
    for (const ActionDef& action : reader_.words().actions()) known.push_back(action.name);
  }
  reader_.FailUnknownKey(key, form_.noun, known);
}

const Yaml* Record::operator[](std::string_view key) const {
  TICKGATE_CHECK(FindKey(form_, key) != nullptr);
  const Yaml* value = Peek(&map_, key);
  return value != nullptr && !actions_.empty() && NamesAction(key) ? nullptr : value;
}

size_t Record::ChoiceIndex(std::string_view key) const {
  const Yaml* value = (*this)[key];
  return value != nullptr ? reader_.Choice(value, ChoicesOf(FindKey(form_, key)->type)) : 0;
}

std::string_view Record::OneOf(std::initializer_list<std::string_view> keys) const {
  std::string_view chosen;
  for (const std::string_view key : keys) {
    if ((*this)[key] == nullptr) continue;
    if (chosen.empty()) {
      chosen = key;
    } else {
      Refuse(key, "can't stand beside " + Quote(chosen));
    }
  }
  if (chosen.empty()) Lacks(ListOf(keys));
  return chosen;
}

void Record::Refuse(std::string_view key, std::string_view why) const {
  if ((*this)[key] != nullptr) {
    reader_.Fail(*map_.Find(key)->key, fmt::format("{} {}", Quote(key), why));
  }
}

void Record::Lacks(std::string_view what) const {
  if (!sound_) return;
  const bool has_null = std::ranges::any_of(map_.fields, [](const Yaml::Field& field) {
    return field.value->is_null() && !field.value->text.empty();
  });
  reader_.Fail(map_, fmt::format("{} needs {}{}", form_.noun, what,
                                 has_null ? "; a null counts as left out" : ""));
}

}  // namespace tickgate::authoring
