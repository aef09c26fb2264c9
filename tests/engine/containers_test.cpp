// The small containers in engine/base.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

#include "engine/base/byte_list.h"
#include "engine/base/enum_set.h"
#include "engine/base/fixed_list.h"

namespace carcsim {
namespace {

using testing::ElementsAre;

template <typename Range>
std::vector<int> NumbersIn(const Range& range) {
  std::vector<int> numbers;
  for (const auto item : range) numbers.push_back(Index(item));
  return numbers;
}

TEST(EnumSet, GrowsWithItsEnum) {
  using Wide = EnumSet<int, WordFor<100>>;
  Wide set = {3, 63, 64, 99};
  set.Remove(63);
  EXPECT_THAT(NumbersIn(set), ElementsAre(3, 64, 99));
  EXPECT_EQ(set.Count(), 3);
  EXPECT_EQ(Wide::UpTo(99).Count(), 100);
  EXPECT_EQ((EnumSet<int, WordFor<64>>::UpTo(63).Count()), 64);
}

TEST(ByteList, KeepsEightNumbersInOrder) {
  ByteList list;
  EXPECT_FALSE(list.HasOne());
  list.Add(254);
  EXPECT_TRUE(list.HasOne());
  for (const int number : {0, 7, 128, 1, 200, 3, 254}) list.Add(number);
  EXPECT_THAT(NumbersIn(list), ElementsAre(254, 0, 7, 128, 1, 200, 3, 254));
  EXPECT_FALSE(list.HasOne() || list.Contains(2));
}

TEST(FixedList, AddsAndDropsWithoutBranches) {
  FixedList<int, 8> list;
  {
    decltype(list)::Appender appender(list);
    for (int number = 0; number < 5; ++number) appender.PushIf(number != 2, number);
    appender.PushFirst(2, std::array{7, 8, 9});
  }
  list.KeepIf([](int number) { return number != 3; });
  EXPECT_THAT(NumbersIn(list), ElementsAre(0, 1, 4, 7, 8));
}

TEST(AuditedContainers, AssertTheirCapacity) {
#ifdef NDEBUG
  GTEST_SKIP() << "assertions are off in this build";
#else
  FixedList<int, 1> list;
  list.push_back(1);
  EXPECT_DEATH(list.push_back(2), "kCapacity");
  EXPECT_DEATH((EnumSet<int, uint8_t>().Add(8)), "Fits");
#endif
}

}  // namespace
}  // namespace carcsim
