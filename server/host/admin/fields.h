// Reads the JSON of a request, and keeps the first thing that is wrong with it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include <nlohmann/json_fwd.hpp>

#include "proto/instant.h"
#include "sim/core/result.h"
#include "sim/core/vec.h"

namespace tickgate {

// Refuses a repeated field, of which the parser would keep only the last; an integer that it would
// round; and deep nesting, which copying a value would recurse through. An error shows the
// `example`.
Result<nlohmann::ordered_json> ParseObject(std::string_view body, std::string_view example);

// One object's fields. Each method gives nothing for a field that is missing or refused.
class Fields {
 public:
  using Json = nlohmann::ordered_json;

  // `object` and `error` outlive it.
  Fields(const Json& object, std::string prefix, std::optional<Error>& error)
      : object_(object), prefix_(std::move(prefix)), error_(error) {}

  const Json& object() const { return object_; }
  const Json* Find(const std::string& name);
  Fields Within(const Json& object, const std::string& name) const;

  std::optional<Fields> Object(const std::string& name);
  std::optional<uint64_t> Whole(const std::string& name, uint64_t least, uint64_t most);
  std::optional<Fixed> Number(const std::string& name);
  std::optional<Vec2> Point(const std::string& name);
  std::optional<std::string> Text(const std::string& name, size_t most_bytes = SIZE_MAX);
  bool Flag(const std::string& name);
  // Leaves `duration` alone if the field is missing.
  void Time(const std::string& name, double least, double most, Duration& duration);

  void Refuse(const std::string& name, const std::string& rule);
  void RefuseTheRest();

 private:
  const Json& object_;
  std::string prefix_;
  std::optional<Error>& error_;
  std::set<std::string> known_;
};

}  // namespace tickgate
