// A value or the reason why there is none, for the layers that must build without abseil.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <utility>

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

  // Each aborts, with the error, unless it is ok().
  T& operator*() {
    RequireValue();
    return *value_;
  }
  const T& operator*() const {
    RequireValue();
    return *value_;
  }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }

 private:
  void RequireValue() const {
    if (ok()) return;
    std::fprintf(stderr, "the value of a failed result was used: %s\n", error_.message.c_str());
    std::abort();
  }

  std::optional<T> value_;
  Error error_;
};

}  // namespace tickgate
