// Copies a value by its type in the grammar, merging its layers and writing out its constants.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "sim/authoring/reuse/expander.h"
#include "sim/authoring/reuse/percentages.h"
#include "sim/authoring/text/literals.h"

namespace tickgate::authoring {
namespace {

constexpr std::string_view kOr = "_or_";

// Of `a_or_b`: what it is as text, and as a map. Any other type is both.
std::string_view AsText(std::string_view type) { return type.substr(0, type.find(kOr)); }
std::string_view AsMap(std::string_view type) {
  const size_t joint = type.find(kOr);
  if (joint != std::string_view::npos) return type.substr(joint + kOr.size());
  return type == "tree" ? "node" : type;
}

bool IsLiteralType(std::string_view type) {
  return type == "number" || type == "integer" || type == "time" || type == "pair" ||
         type == "flag" || type == "deferral";
}

bool IsTruth(std::string_view text) {
  return text == "true" || text == "True" || text == "TRUE" || text == "false" || text == "False" ||
         text == "FALSE";
}

// Keeps the last layers that are maps: anything else has replaced what came before it.
void KeepMaps(Layers& layers) {
  const auto other = std::find_if(layers.all.rbegin(), layers.all.rend(),
                                  [](const Layer& layer) { return !layer.written->is_map(); });
  layers.all.erase(layers.all.begin(), other.base());
}

}  // namespace

Yaml* Expander::Open(const Yaml& like, Yaml::Shape shape) {
  if (open_.size() > kMaxNesting) {
    const auto again = std::ranges::find_if(
        open_, [&](const Yaml* value) { return std::ranges::count(open_, value) > 1; });
    if (again != open_.end()) {
      work_.Stop((*again)->place, "this holds itself, through a constant or 'extends'");
    }
    work_.Stop(like.place, fmt::format("with its constants and bases written out, this passes the "
                                       "limit of {} levels",
                                       kMaxNesting));
  }
  if (work_.stopped()) return nullptr;
  open_.push_back(&like);
  Yaml& copy = work_.New(shape, like.place);
  copy.reported = like.reported;
  return &copy;
}

const Yaml* Expander::Close(const Yaml* copy) {
  open_.pop_back();
  return copy;
}

// What a path stands for, where the type wants more than a number.
Written Expander::Resolve(const Written& written, std::string_view type) {
  if (!written.may_refer() || !constants_.AnyIn(written.scope)) return written;
  if (type.ends_with("{}")) return constants_.Follow(written);
  if (type == "meta" && written->quoted) return written;
  if (type.ends_with("[]")) type.remove_suffix(2);
  const std::string_view as_text = AsText(type);
  if (type == "action" || type == "tree") {
    const bool is_action = work_.reader().words().FindAction(written->text) != nullptr;
    return is_action ? written : constants_.Follow(written);
  }
  if (as_text == "expression" || as_text == "duration") {
    if (as_text == type) return written;
    const Written end = constants_.Follow(written);
    return end->is_map() || end->reported ? end : written;
  }
  if (IsLiteralType(as_text) || forms_.contains(as_text)) return constants_.Follow(written);
  return constants_.FollowToName(written, in_expectation_);
}

const Yaml* Expander::Walk(Layers layers, std::string_view type, bool adds) {
  if (!work_.Spend(*layers.top().value, layers.all.size())) return layers.top().value;
  if (type.ends_with("[]")) return WalkList(layers, type.substr(0, type.size() - 2), adds);
  layers.all.back().written = Resolve(layers.top(), type);
  if (type == "meta") return WalkMeta(std::move(layers));
  const auto found = forms_.find(AsMap(type));
  const Form* form = found != forms_.end() ? found->second : nullptr;
  const bool is_attribute = form != nullptr && form->name == "attribute";
  const bool merges = type.ends_with("{}") || (form != nullptr && !form->has_action);
  if (!merges || (!layers.top()->is_map() && !layers.top()->is_list() && !is_attribute)) {
    layers.all.erase(layers.all.begin(), layers.all.end() - 1);
  }
  for (Layer& layer : std::span(layers.all).first(layers.all.size() - 1)) {
    layer.written = Resolve(layer.written, type);
  }
  if (type.ends_with("{}")) return WalkNames(layers, type.substr(0, type.size() - 2));

  // `hp: 900` gives a value to a base's `hp: {min: 0}`.
  const auto is_map = [](const Layer& layer) { return layer.written->is_map(); };
  if (is_attribute && std::ranges::any_of(layers.all, is_map)) {
    for (Layer& layer : layers.all) {
      if (is_map(layer) || layer.written->is_null()) continue;
      Yaml& map = work_.New(Yaml::Shape::kMap, layer.written->place);
      map.fields.push_back({&work_.NewText("value", map.place), layer.written.value});
      layer.written.value = &map;
    }
  }
  const Written top = layers.top();
  if (form != nullptr && top->is_map()) {
    KeepMaps(layers);
    return SectionOf(*form).empty() ? WalkRecord(layers, *form)
                                    : ExpandDefinition(layers, *form, nullptr);
  }
  if (type == "tree" && top->is_list()) return WalkList(layers, type, false);
  type = AsText(type);
  if (type == "expression" || type == "duration") return WalkExpression(top, type == "duration");
  if (IsLiteralType(type)) return WalkLiteral(top, type != "flag" && top->text != "held");
  return WalkName(top);
}

const Yaml* Expander::WalkList(const Layers& layers, std::string_view item_type, bool adds) {
  // A list in a list of pairs is a pair, and in a tree a sequence. Elsewhere a constant's items
  // join.
  const bool flattens = item_type != "pair" && item_type != "tree";
  std::vector<Layer> items;
  Written top;
  for (const Layer& layer : std::span(layers.all).last(adds ? layers.all.size() : 1)) {
    top = Resolve(layer.written, item_type);
    if (!top->is_list() && !top->is_null()) items.push_back({top, layer.rank});
    for (const Yaml* item : top->items) {
      const Written part = Resolve(top.With(item), item_type);
      if (part.value == item || !part->is_list() || !flattens) {
        items.push_back({part, layer.rank});
        continue;
      }
      if (!work_.Spend(*part.value, part->items.size())) break;
      for (const Yaml* inner : part->items) items.push_back({part.With(inner), layer.rank});
    }
  }
  if (!work_.Spend(top->place, items.size() * layers.removals.size(), 0)) return top.value;
  const std::vector<Written> joined = JoinItems(items, layers.removals, removed_, work_.mentions());
  if (top->is_null() && joined.empty()) return top.value;
  if (!top->is_list() && joined.size() == 1) return Walk(Layers::Of(joined[0]), item_type);
  Yaml* list = Open(*top.value, Yaml::Shape::kList);
  if (list == nullptr) return top.value;
  for (const Written& item : joined) list->items.push_back(Walk(Layers::Of(item), item_type));
  return Close(list);
}

std::vector<LayeredField> Expander::FieldsOf(const Layers& maps) {
  for (const Layer& map : maps.all) {
    for (const Yaml::Field& field : map.written->fields) {
      if (!work_.Spend(*field.key, 1 + maps.removals.size())) return {};
    }
  }
  return JoinFields(maps, removed_, work_.mentions());
}

const Yaml* Expander::WalkNames(const Layers& layers, std::string_view value_type) {
  // A list that has a path joins several maps, as in `[heroes.knight, {rage: 0}]`.
  Layers maps{.removals = layers.removals};
  for (const auto& [written, rank] : layers.all) {
    if (!constants_.AnyIn(written.scope) || std::ranges::none_of(written->items, &Yaml::is_text)) {
      maps.all.push_back({written, rank});
      continue;
    }
    for (const Yaml* item : written->items) {
      const Written part = constants_.Follow(written.With(item));
      if (!part->is_map()) return part.value;
      maps.all.push_back({part, rank});
    }
  }
  const Yaml& top = *maps.top().value;
  Yaml* map = top.is_map() ? Open(top, Yaml::Shape::kMap) : nullptr;
  if (map == nullptr) return &top;
  KeepMaps(maps);
  std::vector<LayeredField> fields = FieldsOf(maps);
  if (AsMap(value_type) == "attribute") {
    attributes_.clear();
    for (const LayeredField& field : fields) attributes_.insert(field.key->text);
  }
  for (auto& [key, values] : fields) {
    map->fields.push_back({key, Walk(std::move(values), value_type)});
  }
  return Close(map);
}

// Maps merge, and a constant's path stands for its value. Nothing else has a meaning here.
const Yaml* Expander::WalkMeta(Layers layers) {
  const Written top = layers.top();
  if (top->is_map()) {
    for (Layer& layer : layers.all) layer.written = Resolve(layer.written, "meta");
    KeepMaps(layers);
    return WalkNames(layers, "meta");
  }
  Yaml* list = top->is_list() ? Open(*top.value, Yaml::Shape::kList) : nullptr;
  if (list == nullptr) return top.value;
  for (const Yaml* item : top->items)
    list->items.push_back(Walk(Layers::Of(top.With(item)), "meta"));
  return Close(list);
}

const Yaml* Expander::WalkRecord(const Layers& layers, const Form& form) {
  Yaml* map = Open(*layers.top().value, Yaml::Shape::kMap);
  if (map == nullptr) return layers.top().value;
  const bool is_definition = !SectionOf(form).empty();
  in_expectation_ = form.name == "expectation";
  for (auto& [name, values] : FieldsOf(layers)) {
    if (is_definition && FindKey(FormNamed("definition"), name->text) != nullptr) continue;
    const Key* key = FindKey(form, name->text);
    const ActionDef* action =
        key == nullptr && form.has_action ? work_.reader().words().FindAction(name->text) : nullptr;
    const Yaml* value = values.top().value;
    if (form.name == "modifier" && name->text == "percent") {
      CheckPercent(values.top(), constants_, macros_, work_);
    }
    if (action != nullptr) {
      value = WalkAction(values.top(), *action);
    } else if (key != nullptr && form.name == "attribute" && key->name != "value") {
      value = WalkBound(values.top());
    } else if (key != nullptr) {
      value = Walk(std::move(values), key->type, ListsAdd(*key));
    }
    map->fields.push_back({name, value});
  }
  in_expectation_ = false;
  return Close(map);
}

const Yaml* Expander::WalkAction(const Written& written, const ActionDef& spec) {
  if (spec.parameters.empty()) return written.value;
  const auto parameter_of = [&](const Yaml::Field& field) {
    return std::ranges::find(spec.parameters, field.key->text, &Parameter::name);
  };
  const Kind first = spec.parameters[0].kind;
  const std::string_view first_type = TypeOf(first);
  if (TakesWholeValue(first)) return Walk(Layers::Of(written), first_type);
  const bool is_expression = first_type == "expression" || first_type == "duration";
  const Written whole = Resolve(written, is_expression ? "expression_or_map" : first_type);
  const bool names_none = std::ranges::all_of(whole->fields, [&](const Yaml::Field& field) {
    return parameter_of(field) == spec.parameters.end();
  });
  if (!whole->is_map() || (first == Kind::kTimeline && names_none)) {
    return Walk(Layers::Of(whole), first_type);
  }
  Yaml* map = Open(*whole.value, Yaml::Shape::kMap);
  if (map == nullptr) return whole.value;
  for (Yaml::Field field : whole->fields) {
    if (const auto parameter = parameter_of(field); parameter != spec.parameters.end()) {
      field.value = Walk(Layers::Of(whole.With(field.value)), TypeOf(parameter->kind));
    }
    map->fields.push_back(field);
  }
  return Close(map);
}

// One of the unit's attributes hides a constant of its name.
const Yaml* Expander::WalkBound(const Written& written) {
  if (attributes_.contains(written->text)) return written.value;
  return WalkLiteral(constants_.Follow(written), written->text.find('.') != std::string::npos);
}

// Some places take either a name or an expression that gives one.
const Yaml* Expander::WalkName(const Written& written) {
  if (!written.may_refer()) return written.value;
  const Token word = ReadToken(written->text, 0, false);
  const bool calls =
      word.type == Token::Type::kWord && written->text[word.end] == '(' &&
      (macros_.contains(word.text) || work_.reader().words().FindFunction(word.text) != nullptr);
  return calls ? splicer_.Splice(written) : written.value;
}

const Yaml* Expander::NewQuantity(const Quantity& quantity, Place place, bool exact) {
  const auto number = [&](__int128_t value) {
    return &work_.NewText(exact ? Arithmetic::ExactText(value) : Arithmetic::RoundedText(value),
                          place);
  };
  if (quantity.type == Quantity::Type::kNumber) return number(quantity.x);
  Yaml& point = work_.New(Yaml::Shape::kList, place);
  point.items = {number(quantity.x), number(quantity.y)};
  return &point;
}

// With `strict`, no word but a constant's has a meaning here.
const Yaml* Expander::WalkLiteral(const Written& written, bool strict) {
  if (written->is_list()) {
    Yaml* list = Open(*written.value, Yaml::Shape::kList);
    if (list == nullptr) return written.value;
    for (const Yaml* item : written->items) {
      list->items.push_back(Walk(Layers::Of(written.With(item)), "number"));
    }
    return Close(list);
  }
  if (!written.may_refer() || IsLiteral(written->text) || IsTruth(written->text)) {
    return written.value;
  }
  const Quantity quantity = arithmetic_.Evaluate(written);
  if (quantity.known()) return NewQuantity(quantity, written->place, true);
  const bool explained =
      quantity.type == Quantity::Type::kMistake ||
      (strict && constants_.AnyIn(written.scope) && arithmetic_.Explain(quantity));
  return explained ? work_.Mistake(written->place) : written.value;
}

const Yaml* Expander::WalkExpression(const Written& written, bool is_duration) {
  if (!constants_.AnyIn(written.scope) && macros_.empty()) return written.value;
  if (written->is_list()) {
    // A list in a constant is by level, as it would be behind a path of its own.
    if (!written.within.empty() && written->items.size() != 2) return splicer_.Splice(written);
    Yaml* list = Open(*written.value, Yaml::Shape::kList);
    if (list == nullptr) return written.value;
    for (const Yaml* item : written->items) {
      list->items.push_back(Walk(Layers::Of(written.With(item)), "expression"));
    }
    return Close(list);
  }
  if (!written->is_text()) return written.value;
  const Quantity quantity = arithmetic_.Evaluate(written);
  if (quantity.type == Quantity::Type::kMistake) return work_.Mistake(written->place);
  if (!quantity.known()) return splicer_.Splice(written);
  if (!quantity.from_constants) return written.value;
  // A time that is wrong shows where it is written.
  if (const Written end = constants_.Follow(written); is_duration && IsLiteral(end->text)) {
    return end.value;
  }
  return NewQuantity(quantity, written->place, is_duration);
}

}  // namespace tickgate::authoring
