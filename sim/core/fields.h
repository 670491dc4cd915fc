// One list of fields per record serves encoding, validation and desync reports.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

// Goes last in a record, and names every field in order.
#define TICKGATE_FIELDS(...)                                    \
  static constexpr std::string_view kFieldNames = #__VA_ARGS__; \
  template <typename Visitor>                                   \
  void VisitFields(Visitor&& visitor) {                         \
    visitor(__VA_ARGS__);                                       \
  }                                                             \
  template <typename Visitor>                                   \
  void VisitFields(Visitor&& visitor) const {                   \
    visitor(__VA_ARGS__);                                       \
  }

namespace tickgate {

template <typename T>
struct FieldList {};

template <typename T>
  requires requires { T::kFieldNames; }
struct FieldList<T> {
  static constexpr std::string_view kNames = T::kFieldNames;
  static void Visit(auto& record, auto& visitor) { record.VisitFields(visitor); }
};

// The records in installed headers keep their lists here, where no user of a list can miss them.
#define TICKGATE_FIELDS_OF(Record, ...)                      \
  struct Record;                                             \
  template <>                                                \
  struct FieldList<Record> {                                 \
    static constexpr std::string_view kNames = #__VA_ARGS__; \
    static void Visit(auto& record, auto& visitor) {         \
      auto& [__VA_ARGS__] = record;                          \
      visitor(__VA_ARGS__);                                  \
    }                                                        \
  }

TICKGATE_FIELDS_OF(Vec2, x, y);
TICKGATE_FIELDS_OF(Place, file, line, column);
TICKGATE_FIELDS_OF(StartingValue, attribute, value);
TICKGATE_FIELDS_OF(Rules1Context, source, target, aim, board, level);

template <typename T>
concept HasFields = requires { FieldList<T>::kNames; };

// Calls `visitor` once, with all the fields.
template <typename Record, typename Visitor>
void VisitFields(Record& record, Visitor&& visitor) {
  FieldList<std::remove_const_t<Record>>::Visit(record, visitor);
}

// Calls `visit(position, field)` for each field, in order.
template <typename Record, typename Visit>
void ForEachField(Record& record, Visit&& visit) {
  VisitFields(record, [&](auto&... fields) {
    size_t position = 0;
    (visit(position++, fields), ...);
  });
}

// The name at `position` in a FieldList's kNames.
constexpr std::string_view FieldName(std::string_view names, size_t position) {
  for (; position > 0; --position) names.remove_prefix(names.find(',') + 2);
  return names.substr(0, names.find(','));
}

}  // namespace tickgate
