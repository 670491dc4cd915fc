#include "tools/import/common/numbers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "sim/authoring/text/literals.h"

namespace tickgate::importing {
namespace {

constexpr double kFloatError = 1.2e-7;  // Relative, of single precision.
constexpr int64_t kFinestFrameRate = 120;

std::string DecimalText(double number, int places) {
  std::string text = fmt::format("{:.{}f}", number, places);
  if (places > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

// Empty unless it is that near a multiple of 1 / `grid` that is worth writing as one.
std::string FractionText(double seconds, int64_t grid, double tolerance) {
  const int64_t count = std::llround(seconds * static_cast<double>(grid));
  const double exact = static_cast<double>(count) / static_cast<double>(grid);
  if (std::abs(seconds - exact) > tolerance) return "";
  const int64_t common = std::gcd(count, grid);
  if (10'000 % (grid / common) == 0) return DecimalText(exact, 4);
  if (grid / common > kFinestFrameRate) return "";
  return fmt::format("{}/{}", count / common, grid / common);
}

std::string TimeText(double seconds) {
  std::string text = FractionText(seconds, 3600, std::max(1e-5, seconds * kFloatError));
  for (int64_t rate = 1; text.empty() && rate <= kFinestFrameRate; ++rate) {
    text = FractionText(seconds, rate, 1e-10);
  }
  return text.empty() ? NumberText(seconds) : text;
}

class Calculator {
 public:
  Calculator(std::string_view text, Origin origin, std::string_view what)
      : text_(text), rest_(text), origin_(origin), what_(what) {}

  double Whole() {
    const double value = Sum(0);
    if (Next() != '\0' || !std::isfinite(value)) Fail();
    return value;
  }

 private:
  [[noreturn]] void Fail() const {
    Refuse(origin_, fmt::format("{} is not {}, or several joined by + - * /", Quote(text_), what_));
  }

  char Next() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool Take(char symbol) {
    if (Next() != symbol) return false;
    rest_.remove_prefix(1);
    return true;
  }

  double Sum(size_t depth) {
    double value = Product(depth);
    while (Next() == '+' || Next() == '-') value += Product(depth);
    return value;
  }

  double Product(size_t depth) {
    double value = Factor(depth);
    while (true) {
      if (Take('*')) {
        value *= Factor(depth);
      } else if (Take('/')) {
        const double divisor = Factor(depth);
        if (divisor == 0) Refuse(origin_, Quote(text_) + " divides by zero");
        value /= divisor;
      } else {
        return value;
      }
    }
  }

  double Factor(size_t depth) {
    CheckNesting(origin_, depth);
    if (Take('+')) return Factor(depth + 1);
    if (Take('-')) return -Factor(depth + 1);
    if (Take('(')) {
      const double value = Sum(depth + 1);
      if (!Take(')')) Fail();
      return value;
    }
    const std::string_view literal = rest_.substr(0, rest_.find_first_of(" +-*/()"));
    rest_.remove_prefix(literal.size());
    const Result<Fixed> number = ParseNumber(literal);
    if (!number.ok()) Fail();
    return static_cast<double>(number->raw) / Fixed::kOne;
  }

  std::string_view text_;
  std::string_view rest_;
  Origin origin_;
  std::string_view what_;
};

}  // namespace

Moment ToMoment(double seconds) {
  std::string text = TimeText(seconds > 0 ? std::min<double>(seconds, kMaxSeconds) : 0);
  const Flicks flicks = *ParseTime(text);
  return {std::move(text), flicks};
}

Moment MomentFrom(Flicks least) {
  const double seconds = Moment{.flicks = least}.seconds();
  for (int microseconds = 0;; microseconds += std::max(1, microseconds / 2)) {
    Moment moment = ToMoment(seconds + microseconds * 1e-6);
    if (moment.flicks >= std::min(least, kMaxFlicks)) return moment;
  }
}

std::string NumberText(double number) {
  constexpr int kMostPlaces = 6;
  number = std::clamp(number, -1e12, 1e12);
  int places = 0;
  for (double scale = 1; places < kMostPlaces; ++places, scale *= 10) {
    if (std::abs(std::round(number * scale) / scale - number) <= std::abs(number) * kFloatError) {
      break;
    }
  }
  return DecimalText(number, places);
}

double Calculate(std::string_view text, Origin origin, std::string_view what) {
  return Calculator(text, origin, what).Whole();
}

}  // namespace tickgate::importing
