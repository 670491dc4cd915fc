#include "server/host/admin/fields.h"

#include <cmath>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace tickgate {
namespace {

constexpr size_t kDeepestRequest = 64;
constexpr double kLargestNumber = 1e12;

std::optional<Fixed> FixedFrom(const Fields::Json& value) {
  if (!value.is_number() || std::abs(value.get<double>()) > kLargestNumber) return std::nullopt;
  // Apart, since a double is too short for the millionths of a large number.
  double whole = 0;
  const double fraction = std::modf(value.get<double>(), &whole);
  return Fixed{std::llround(whole) * Fixed::kOne + std::llround(fraction * Fixed::kOne)};
}

// Finds what the parser would silently lose, or recurse too deeply through.
class Screener final : public nlohmann::json_sax<Fields::Json> {
 public:
  const std::optional<Error>& error() const { return error_; }

  bool start_object(size_t /*size*/) override { return Enter(); }
  bool start_array(size_t /*size*/) override { return Enter(); }
  bool end_object() override { return Leave(); }
  bool end_array() override { return Leave(); }
  bool key(std::string& name) override {
    return names_.back().insert(name).second || Refuse("'" + name + "' is given twice");
  }
  bool number_float(double /*value*/, const std::string& text) override {
    return text.find_first_of(".eE") != std::string::npos ||
           Refuse(fmt::format("{:.40} is too long for 64 bits: send it as text", text));
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(int64_t /*value*/) override { return true; }
  bool number_unsigned(uint64_t /*value*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Fields::Json::exception& /*error*/) override {
    return false;
  }

 private:
  bool Enter() {
    names_.emplace_back();
    return names_.size() <= kDeepestRequest || Refuse("the body is nested too deeply");
  }
  bool Leave() {
    names_.pop_back();
    return true;
  }
  bool Refuse(std::string message) {
    error_ = Error{std::move(message)};
    return false;
  }

  std::vector<std::set<std::string>> names_;  // By level.
  std::optional<Error> error_;
};

}  // namespace

Result<nlohmann::ordered_json> ParseObject(std::string_view body, std::string_view example) {
  Screener screener;
  if (Fields::Json::sax_parse(body, &screener)) {
    Fields::Json json = Fields::Json::parse(body, nullptr, /*allow_exceptions=*/false);
    if (json.is_object()) return json;
  }
  return screener.error().value_or(
      Error{fmt::format("the body must be a JSON object, such as {}", example)});
}

const Fields::Json* Fields::Find(const std::string& name) {
  known_.insert(name);
  const auto found = object_.find(name);
  return found == object_.end() ? nullptr : &*found;
}

Fields Fields::Within(const Json& object, const std::string& name) const {
  return {object, prefix_ + name + ".", error_};
}

std::optional<Fields> Fields::Object(const std::string& name) {
  const Json* value = Find(name);
  if (value == nullptr) return std::nullopt;
  if (value->is_object()) return Within(*value, name);
  Refuse(name, "must be an object");
  return std::nullopt;
}

std::optional<uint64_t> Fields::Whole(const std::string& name, uint64_t least, uint64_t most) {
  const Json* value = Find(name);
  if (value == nullptr) return std::nullopt;
  if (value->is_number_unsigned()) {
    const auto number = value->get<uint64_t>();
    if (number >= least && number <= most) return number;
  }
  Refuse(name, fmt::format("must be a whole number from {} to {}", least, most));
  return std::nullopt;
}

std::optional<Fixed> Fields::Number(const std::string& name) {
  const Json* value = Find(name);
  if (value == nullptr) return std::nullopt;
  const std::optional<Fixed> number = FixedFrom(*value);
  if (!number)
    Refuse(name, fmt::format("must be a number from -{0:.0f} to {0:.0f}", kLargestNumber));
  return number;
}

std::optional<Vec2> Fields::Point(const std::string& name) {
  const Json* value = Find(name);
  if (value == nullptr) return std::nullopt;
  if (value->is_array() && value->size() == 2) {
    const std::optional<Fixed> x = FixedFrom(value->front());
    const std::optional<Fixed> y = FixedFrom(value->back());
    if (x && y && Vec2{*x, *y} == ClampToWorld({*x, *y})) return Vec2{*x, *y};
  }
  Refuse(name, "must be a point in the world, such as [3, 4]");
  return std::nullopt;
}

std::optional<std::string> Fields::Text(const std::string& name, size_t most_bytes) {
  const Json* value = Find(name);
  if (value == nullptr) return std::nullopt;
  if (!value->is_string()) {
    Refuse(name, "must be a string");
  } else if (value->get_ref<const std::string&>().size() > most_bytes) {
    Refuse(name, fmt::format("may have up to {} bytes", most_bytes));
  } else {
    return value->get<std::string>();
  }
  return std::nullopt;
}

bool Fields::Flag(const std::string& name) {
  const Json* value = Find(name);
  if (value != nullptr && !value->is_boolean()) Refuse(name, "must be true or false");
  return value != nullptr && *value == true;
}

void Fields::Time(const std::string& name, double least, double most, Duration& duration) {
  const Json* value = Find(name);
  if (value == nullptr) return;
  if (value->is_number() && value->get<double>() >= least && value->get<double>() <= most) {
    duration = std::chrono::round<Duration>(std::chrono::duration<double>(value->get<double>()));
  } else {
    Refuse(name, fmt::format("must be a number of seconds from {} to {}", least, most));
  }
}

void Fields::Refuse(const std::string& name, const std::string& rule) {
  if (!error_) error_ = Error{fmt::format("'{}{}' {}", prefix_, name, rule)};
}

void Fields::RefuseTheRest() {
  for (const auto& [name, value] : object_.items()) {
    if (!known_.contains(name)) Refuse(name, "isn't a known field");
  }
}

}  // namespace tickgate
