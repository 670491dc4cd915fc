// The kernel's parts that stand alone: powers, clocks, the indexes of boxes and the world's layout.
#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "sim/core/clock.h"
#include "sim/core/power.h"
#include "sim/core/random.h"
#include "sim/geometry/box_grid.h"
#include "sim/geometry/box_index.h"
#include "sim/world/checksum.h"
#include "sim/world/snapshot.h"

namespace tickgate {
namespace {

Fixed Millionths(Random& random, int64_t low, int64_t high) {
  return {low + static_cast<int64_t>(random.Below(high - low + 1))};
}

TEST(Power, IsRightToAMillionthOrToFourteenDigits) {
  Random random{1};
  for (int i = 0; i < 20'000; ++i) {
    const Fixed base = Millionths(random, 1, i % 2 == 0 ? 3'000'000 : 5'000'000'000);
    const Fixed exponent = Millionths(random, -4'000'000, 4'000'000);
    const long double exact = 1e6L * std::pow(base.raw / 1e6L, exponent.raw / 1e6L);
    if (exact > 9e18L) continue;
    ASSERT_LE(std::abs(Power(base, exponent).raw - exact), 0.501L + exact * 1e-14L)
        << base.raw << " to " << exponent.raw;
  }
}

TEST(Power, HasAValueForEveryInput) {
  const auto whole = Fixed::FromInt;
  const Fixed half{500'000};
  EXPECT_EQ(Power(whole(10), whole(12)).raw, 1'000'000'000'000'000'000);
  EXPECT_EQ(Power(whole(-2), whole(-3)).raw, -125'000);
  EXPECT_EQ(Power(-half, whole(2)).raw, 250'000);
  EXPECT_EQ(Power({100'000}, whole(-7)), whole(10'000'000));
  EXPECT_EQ(Power({}, {}), whole(1));
  EXPECT_EQ(Power({}, whole(-1)), Fixed{});
  EXPECT_EQ(Power(whole(-4), half), Fixed{});
  EXPECT_EQ(Power(kFixedMax, kFixedMax), kFixedMax);
  EXPECT_EQ(Power(kFixedMax, -kFixedMax), Fixed{});
}

TEST(Clock, SaysTheFirstFlickAtWhichItReadsATime) {
  Random random{2};
  for (int i = 0; i < 20'000; ++i) {
    const Clock clock{{12'345}, {678}, Millionths(random, 1, kFastestClock.raw)};
    const Flicks reading{679 + static_cast<int64_t>(random.Below(kFlicksPerSecond))};
    const Flicks time = clock.When(reading);
    ASSERT_GE(clock.At(time), reading);
    ASSERT_LT(clock.At(time - kOneFlick), reading);
  }
  EXPECT_EQ((Clock{{}, {}, {}}.When(kOneFlick)), kForever);
}

TEST(BoxIndex, FindsExactlyWhatOverlapsAsBoxesComeMoveAndGo) {
  Random random{3};
  const auto any_box = [&] {
    const Vec2 low{Millionths(random, -5000, 5000), Millionths(random, -5000, 5000)};
    const int64_t size = random.Below(20) == 0 ? 4000 : 100;
    return Box{low, low + Vec2{Millionths(random, 0, size), Millionths(random, 0, size)}};
  };
  BoxIndex index(Fixed{40});
  std::map<uint32_t, Box> boxes;
  size_t finds = 0;
  for (int i = 0; i < 6000; ++i) {
    const auto id = static_cast<uint32_t>(random.Below(2000));
    if (random.Below(4) == 0) {
      index.Remove(id);
      boxes.erase(id);
    } else {
      index.Place(id, boxes[id] = any_box());
    }
    const Box wanted = any_box();
    std::vector<uint32_t> found;
    index.Search(wanted, [&](uint32_t other) { found.push_back(other); });
    std::ranges::sort(found);
    std::vector<uint32_t> overlapping;
    for (const auto& [other, box] : boxes) {
      if (box.Overlaps(wanted)) overlapping.push_back(other);
    }
    ASSERT_EQ(found, overlapping);
    finds += found.size();
  }
  EXPECT_GT(finds, 6000);
}

TEST(BoxGrid, OffersEachBoxThatOverlapsOnce) {
  Random random{4};
  const auto any_box = [&](int64_t spread) {
    const Vec2 low{Millionths(random, -spread, spread), Millionths(random, -spread, spread)};
    const int64_t size = random.Below(50) == 0 ? 4000 : 200;
    return Box{low, low + Vec2{Millionths(random, 0, size), Millionths(random, 0, size)}};
  };
  std::vector<Box> boxes(500);
  for (Box& box : boxes) box = any_box(5000);
  const BoxGrid grid(boxes);
  size_t finds = 0;
  for (int i = 0; i < 3000; ++i) {
    const Box wanted = any_box(7000);
    const std::optional<BoxGrid::Block> block = grid.FewCellsUnder(wanted);
    if (!block) continue;
    std::vector<uint32_t> found;
    grid.Any(*block, [&](uint32_t index, const Box& box) {
      if (box.Overlaps(wanted)) found.push_back(index);
      return false;
    });
    std::ranges::sort(found);
    std::vector<uint32_t> overlapping;
    for (uint32_t index = 0; index < boxes.size(); ++index) {
      if (boxes[index].Overlaps(wanted)) overlapping.push_back(index);
    }
    ASSERT_EQ(found, overlapping);
    finds += found.size();
  }
  EXPECT_GT(finds, 500);
}

template <typename T>
void DescribeLayout(const T& record, std::string& text) {
  text += std::to_string(sizeof(T)) + " ";
  if constexpr (HasFields<T>) {
    size_t listed = 0;
    text += FieldList<T>::kNames;
    ForEachField(record, [&](size_t, const auto& field) {
      listed += sizeof(field);
      DescribeLayout(field, text);
    });
    EXPECT_EQ(listed, sizeof(T)) << "a field is missing from " << FieldList<T>::kNames;
  }
}

TEST(Snapshots, HaveTheLayoutOfTheirVersion) {
  const std::map<uint32_t, uint64_t> layouts = {{2, 3453613220119712058U}};
  const World world;
  std::string text;
  DescribeLayout(world.header, text);
  ForEachPool(world, [&]<typename T>(const Pool<T>&) { DescribeLayout(T{}, text); });
  Hash layout;
  layout.AddText(text);
  EXPECT_EQ(layout.value(), layouts.at(kSnapshotVersion));
}

TEST(Registry, ANameThatALaterReleaseBuiltInGivesWayToAProgramsOwn) {
  Registry registry;
  const Registry before = registry;
  registry.Add(FunctionSpec{.name = "climb", .help = "mine"});
  EXPECT_EQ(VocabularyOf(registry).FindFunction("climb")->help, "mine");
  EXPECT_EQ(VocabularyOf(before).FindFunction("climb")->since, 2U);
  EXPECT_EQ(registry.functions().size(), before.functions().size());
  EXPECT_DEATH(registry.Add(FunctionSpec{.name = "climb"}), "since");
  EXPECT_DEATH(registry.Add(ActionSpec{.name = "cast"}), "since");
}

}  // namespace
}  // namespace tickgate
