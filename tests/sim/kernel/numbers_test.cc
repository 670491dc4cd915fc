#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "sim/core/decimal.h"
#include "sim/core/portable.h"
#include "sim/core/snap.h"
#include "sim/core/time.h"
#include "tests/sim/kernel/support.h"

namespace tickgate {
namespace {

// Of any magnitude, and now and then an extreme.
int64_t AnyInteger(Random& random) {
  constexpr int64_t kExtremes[] = {0, 1, -1, INT64_MAX, -INT64_MAX, INT64_MIN};
  if (random.Below(10) == 0) return kExtremes[random.Below(std::size(kExtremes))];
  const auto value = static_cast<int64_t>(random.Next());
  return value >> random.Below(64);
}

TEST(Wide, ThePortableArithmeticEqualsTheNative) {
  Random random{1};
  for (int i = 0; i < 100'000; ++i) {
    const int64_t a = AnyInteger(random);
    const int64_t b = AnyInteger(random);
    const int64_t divisor = AnyInteger(random);
    ASSERT_EQ(PortableMultiply(a, b), Multiply(a, b)) << a << " " << b;
    const __int128_t exact = divisor == 0 ? 0 : static_cast<__int128_t>(a) * b / divisor;
    const auto expected =
        static_cast<int64_t>(std::clamp<__int128_t>(exact, -INT64_MAX, INT64_MAX));
    ASSERT_EQ(MulDiv(a, b, divisor), expected) << a << " " << b << " " << divisor;
    ASSERT_EQ(PortableDivide(Multiply(a, b), divisor), expected) << a << " " << b << " " << divisor;
  }
}

TEST(Wide, SquareRootsRoundDown) {
  Random random{2};
  for (int i = 0; i < 50'000; ++i) {
    const auto root = static_cast<int64_t>(random.Next() >> (1 + random.Below(63)));
    const Wide square = Multiply(root, root);
    ASSERT_EQ(SquareRoot(square), root);
    ASSERT_EQ(SquareRoot(square + Multiply(root, 2)), root);
    ASSERT_EQ(SquareRoot(square - Wide{0, 1}), std::max<int64_t>(root - 1, 0));
  }
}

TEST(Fixed, SaturatesAndMirrors) {
  EXPECT_EQ(kFixedMax + kFixedOne, kFixedMax);
  EXPECT_EQ(-kFixedMax * Fixed::FromInt(2), -kFixedMax);
  EXPECT_EQ(kFixedOne / Fixed{}, Fixed{});
  EXPECT_EQ(-kFixedOne / Fixed::FromInt(3), -(kFixedOne / Fixed::FromInt(3)));
}

TEST(Fixed, EveryOperationRoundsTowardZeroAndSaturatesAtEitherEnd) {
  const auto bounded = [](__int128_t exact) {
    return static_cast<int64_t>(std::clamp<__int128_t>(exact, -INT64_MAX, INT64_MAX));
  };
  Random random{5};
  for (int i = 0; i < 20'000; ++i) {
    const Fixed a{AnyInteger(random)};
    const Fixed b{AnyInteger(random)};
    const __int128_t x = a.raw;
    ASSERT_EQ((-a).raw, bounded(-x)) << a.raw;
    ASSERT_EQ((a + b).raw, bounded(x + b.raw)) << a.raw << " " << b.raw;
    ASSERT_EQ((a - b).raw, bounded(x - b.raw)) << a.raw << " " << b.raw;
    ASSERT_EQ((a * b).raw, bounded(x * b.raw / Fixed::kOne)) << a.raw << " " << b.raw;
    ASSERT_EQ((a / b).raw, b.raw == 0 ? 0 : bounded(x * Fixed::kOne / b.raw))
        << a.raw << " " << b.raw;
  }
  EXPECT_EQ(Fixed{-1'500'000}.ToInt(), -1);
}

TEST(Fixed, IsWrittenExactly) {
  EXPECT_EQ(ToDecimal(Fixed::FromInt(-12)), "-12");
  EXPECT_EQ(ToDecimal({100'000}), "0.1");
  EXPECT_EQ(ToDecimal({-1}), "-0.000001");
  EXPECT_EQ(ToDecimal({Fixed::kOne - 1}), "0.999999");
}

TEST(Vec2, AnglesAreRightToTheLastBit) {
  for (int32_t degrees = -400; degrees <= 400; ++degrees) {
    const Vec2 way = FromDegrees(Fixed::FromInt(degrees));
    const double radians = degrees * std::numbers::pi / 180;
    ASSERT_NEAR(static_cast<double>(way.x.raw), std::cos(radians) * Fixed::kOne, 0.51) << degrees;
    ASSERT_NEAR(static_cast<double>(way.y.raw), std::sin(radians) * Fixed::kOne, 0.51) << degrees;
  }
}

TEST(Time, AnEventIsNeverEarlyAndUnderAFrameLateAtEveryRate) {
  Random random{3};
  for (int32_t hz = kMinHz; hz <= kMaxHz; ++hz) {
    const Time time = ToTime({static_cast<int64_t>(random.Below(kMaxFlicks.count))}, hz);
    ASSERT_GE(TimeOf(FrameAt(time)), time);
    ASSERT_LT(TimeOf(FrameAt(time) - 1), time);
    ASSERT_EQ(FrameAt(ToTime(kMaxFlicks, hz)).value, kMaxSeconds * hz);
  }
}

TEST(Time, TheLeastStepPastAFrameIsOnTheNext) {
  const Time time = TimeOf({600});
  EXPECT_EQ(FrameAt(time - Time{1}).value, 600);
  EXPECT_EQ(FrameAt(time).value, 600);
  EXPECT_EQ(FrameAt(time + Time{1}).value, 601);
}

TEST(Time, AComputedOneIsKeptBetweenZeroAndAWeek) {
  EXPECT_EQ(FlicksFromSeconds(-kFixedOne), Flicks{});
  EXPECT_EQ(FlicksFromSeconds(kFixedMax), kMaxFlicks);
}

}  // namespace
}  // namespace tickgate
