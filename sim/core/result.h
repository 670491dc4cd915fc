// A value or the reason why there is none, for the layers that must build without abseil.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "sim/core/check.h"

namespace tickgate {

struct Error {
  std::string message;
};

template <typename T>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}      // NOLINT(google-explicit-constructor)
  Result(Error error) : error_(std::move(error)) {}  // NOLINT(google-explicit-constructor)

  bool ok() const { return value_.has_value(); }
  const Error& error() const { return error_; }

  T& operator*() {
    TICKGATE_CHECK(ok());
    return *value_;
  }
  const T& operator*() const {
    TICKGATE_CHECK(ok());
    return *value_;
  }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  std::optional<T> value_;
  Error error_;
};

}  // namespace tickgate
