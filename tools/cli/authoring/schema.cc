// `tickgate schema`: a JSON Schema for packs, made from the loader's grammar and the registry.
#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "sim/authoring/text/grammar.h"
#include "tools/cli/authoring/authoring.h"

namespace tickgate {
namespace {

using Json = nlohmann::ordered_json;
using authoring::Form;
using authoring::Key;

// The types that aren't forms. A name may look like a number, and a number may be in quotes. Text
// may be a constant's path, so it will do for anything.
constexpr const char* kBasicTypes = R"({
  "format": {"const": 1},
  "name": {"type": ["string", "number", "boolean"]},
  "path": {"type": "string", "pattern": "^[^.]+[.].", "description": "A constant's dotted path"},
  "flag": {"type": ["boolean", "string"]},
  "integer": {"type": ["integer", "string"]},
  "number": {"type": ["number", "string", "boolean"]},
  "time": {
    "anyOf": [
      {
        "type": ["number", "string"],
        "minimum": 0,
        "pattern": "^[0-9.eE+-]+ *(s|ms|/ *[0-9.]+|f@[0-9.]+)?$",
        "examples": [0.5, "500ms", "1/6", "20f@60"]
      },
      {"type": "string", "pattern": "^[^,-][^,]*$", "description": "Worked out from constants"}
    ]
  },
  "duration": {"type": ["number", "string"], "minimum": 0},
  "wall_layer": {"enum": ["walking", "moves", "sight"]},
  "meta": {"type": ["string", "number", "boolean", "array", "object", "null"]},
  "deferral": {"anyOf": [{"const": "held"}, {"$ref": "#/definitions/time"}]},
  "pair": {
    "type": ["array", "string"],
    "minItems": 2,
    "maxItems": 2,
    "items": {"$ref": "#/definitions/number"}
  },
  "constant": {"anyOf": [
    {"$ref": "#/definitions/number"},
    {"type": "array", "items": {"$ref": "#/definitions/constant"}},
    {"type": ["object", "null"], "additionalProperties": {"$ref": "#/definitions/constant"}}
  ]},
  "expression": {"anyOf": [
    {"$ref": "#/definitions/number"}, {"$ref": "#/definitions/pair"}, {"type": "array"}
  ]}
})";

Json Pair(const char* key, Json value) {
  Json object;
  object[key] = std::move(value);
  return object;
}

Json AnyOf(Json first, Json second) {
  return Pair("anyOf", Json::array({std::move(first), std::move(second)}));
}

Json Typed(const char* type, const char* key, Json value) {
  Json schema = Pair("type", type);
  schema[key] = std::move(value);
  return schema;
}

Json ChoiceSchema(Json words) {
  return AnyOf(Pair("enum", std::move(words)), Pair("$ref", "#/definitions/path"));
}

// See authoring::Key for the notation.
Json TypeSchema(std::string_view type) {
  const std::string_view inner = type.substr(0, type.size() - 2);
  if (type.ends_with("{}")) {
    // A map, a path, or a list of them that has a path.
    Json map = Pair("type", Json::array({"object", "string", "array"}));
    map["additionalProperties"] = TypeSchema(inner);
    map["contains"] = Pair("type", "string");
    return map;
  }
  if (type.ends_with("[]")) {
    return AnyOf(Typed("array", "items", TypeSchema(inner)), TypeSchema(inner));
  }
  if (type.find('|') != std::string_view::npos) return ChoiceSchema(authoring::ChoicesOf(type));
  if (const size_t joint = type.find("_or_"); joint != std::string_view::npos) {
    return AnyOf(TypeSchema(type.substr(0, joint)), TypeSchema(type.substr(joint + 4)));
  }
  return Pair("$ref", "#/definitions/" + std::string(type));
}

// This draft ignores whatever stands beside a $ref.
Json Described(Json schema, std::string_view help) {
  if (schema.contains("$ref")) schema = Pair("allOf", Json::array({schema}));
  schema["description"] = help;
  return schema;
}

Json ParameterSchema(const Parameter& parameter) {
  if (parameter.kind == Kind::kChoice) return ChoiceSchema(parameter.choices);
  return TypeSchema(authoring::TypeOf(parameter.kind));
}

bool NeedsNothing(const ActionSpec& spec) {
  return std::ranges::none_of(spec.parameters, &Parameter::required);
}

Json ActionSchema(const ActionSpec& spec) {
  Json ways = Json::array();
  if (!spec.parameters.empty()) ways.push_back(ParameterSchema(spec.parameters[0]));
  if (spec.parameters.empty() || !authoring::TakesWholeValue(spec.parameters[0].kind)) {
    Json named = Typed("object", "properties", Json::object());
    for (const Parameter& parameter : spec.parameters) {
      named["properties"][parameter.name] = Described(ParameterSchema(parameter), parameter.help);
      if (parameter.required) named["required"].push_back(parameter.name);
    }
    named["additionalProperties"] = false;
    ways.push_back(named);
  }
  if (NeedsNothing(spec)) ways.push_back(Pair("enum", Json::array({nullptr, true})));
  return Described(Pair("anyOf", ways), spec.help);
}

Json FormSchema(const Form& form, const Registry& registry) {
  Json schema = Pair("type", Json::array({"object", "null", "string"}));
  const auto add = [&](const Key& key) {
    schema["properties"][std::string(key.name)] = Described(TypeSchema(key.type), key.help);
    // An heir may change only the level of a slot that it inherits.
    if (key.required && form.name != "slot") schema["required"].push_back(key.name);
  };
  std::ranges::for_each(form.keys, add);
  if (form.has_traits) std::ranges::for_each(authoring::FormNamed("traits").keys, add);
  if (!authoring::SectionOf(form).empty()) {
    std::ranges::for_each(authoring::FormNamed("definition").keys, add);
    if (schema.contains("required")) {
      // A base or an heir may have only part of them.
      schema["if"] = AnyOf(Pair("required", Json::array({"extends"})),
                           Pair("required", Json::array({"abstract"})));
      const Json required = Pair("required", schema["required"]);
      schema["else"] = required;
      schema.erase("required");
    }
  }
  if (form.has_action) {
    for (const ActionSpec& spec : registry.actions()) {
      schema["properties"].emplace(spec.name, TypeSchema("actions." + spec.name));
    }
  }
  schema["additionalProperties"] = false;
  return schema;
}

}  // namespace

std::string SchemaText(const Registry& registry) {
  Json definitions = Json::parse(kBasicTypes);
  for (const Form& form : authoring::Forms()) {
    definitions[std::string(form.name)] = FormSchema(form, registry);
  }
  Json bare = Json::array();
  for (const ActionSpec& spec : registry.actions()) {
    definitions["actions." + spec.name] = ActionSchema(spec);
    if (NeedsNothing(spec)) bare.push_back(spec.name);
  }
  definitions["action"] = AnyOf(definitions["action"], Pair("enum", bare));
  definitions["tree"] = AnyOf(TypeSchema("node"), Pair("enum", bare));
  definitions["tree"]["anyOf"].push_back(Typed("array", "items", TypeSchema("tree")));

  Json schema = Pair("$schema", "http://json-schema.org/draft-07/schema#");
  schema["title"] = "tickgate pack";
  schema.update(definitions["pack"]);
  schema["type"] = Json::array({"object", "null"});
  schema["patternProperties"] = Pair("^(x-|\\$schema$)", true);
  definitions.erase("pack");
  definitions.erase("traits");
  definitions.erase("definition");
  schema["definitions"] = definitions;
  return schema.dump(2);
}

ExitStatus RunSchema(const SchemaOptions& /*options*/, const Registry& registry) {
  fmt::print("{}\n", SchemaText(registry));
  return ExitStatus::kSuccess;
}

}  // namespace tickgate
