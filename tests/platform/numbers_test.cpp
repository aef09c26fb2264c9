#include "platform/text/numbers.h"

#include <gmock/gmock.h>

#include <limits>
#include <random>

#include "platform/system/text_table.h"
#include "tests/support/input_errors.h"

namespace carcsim {
namespace {

using testing::HasSubstr;

constexpr Range<int64_t> kAnyInteger = {-std::numeric_limits<int64_t>::max(), std::numeric_limits<int64_t>::max()};

TEST(Numbers, AMillionInEverySpelling) {
  for (const char* text :
       {"1000000", "1e6", "1E6", "1e+06", "1,000,000", "1_000_000", "1 000 000", "1'000'000", "1M", "1m", "1000k",
        "1,000K", "1 M", "0.001G", "+1000000", " 1000000\t", "1000000.0", "10000000e-1"}) {
    EXPECT_EQ(ParseInteger(text, kAnyInteger), 1'000'000) << text;
  }
  EXPECT_EQ(ParseInteger("2.5k", kAnyInteger), 2500);
  EXPECT_EQ(ParseInteger("-12", kAnyInteger), -12);
  EXPECT_EQ(ParseInteger("010", kAnyInteger), 10);
}

TEST(Numbers, WhatIsNoWholeNumberIsQuoted) {
  for (const std::string text : {"", "ten", "1.5", "1,5", "1,00", "0,500", "1,000_000", "1e", "e6", "1kk", "1e99999",
                                 "1e-3", "--1", "1.2.3", "nan", "inf", "9223372036854775808", "5 games", "1.0005k"}) {
    EXPECT_THAT(InputErrorOf([&] { ParseInteger(text, kAnyInteger); }), HasSubstr("'" + text + "'"));
  }
}

TEST(Numbers, APointBeforeThreeDigitsIsAmbiguous) {
  EXPECT_THAT(InputErrorOf([] { ParseInteger("50.000", kAnyInteger); }), HasSubstr("such as 50 or 50000"));
}

TEST(Numbers, TheRangeIsStated) {
  EXPECT_EQ(InputErrorOf([] { ParseInteger("7", {2, 6}); }), "expected a whole number from 2 to 6, not '7'");
}

TEST(Numbers, SeedsUseAll64Bits) {
  EXPECT_EQ(ParseUnsigned("18446744073709551615"), std::numeric_limits<uint64_t>::max());
  EXPECT_EQ(ParseUnsigned("0xFF"), 255);
  for (const char* text : {"18446744073709551616", "-1", "0x"}) EXPECT_THROW(ParseUnsigned(text), InputError) << text;
}

TEST(Numbers, WhatWePrintReadsBack) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 1000; ++i) {
    const uint64_t number = random() >> (i % 64);
    EXPECT_EQ(ParseUnsigned(WithCommas(number)), number);
  }
}

TEST(Numbers, Reals) {
  for (const char* text : {"0.05", ".05", "5e-2", "5%", " 5 % "})
    EXPECT_DOUBLE_EQ(ParseReal(text, {0, 1}), 0.05) << text;
  for (const char* text : {"nan", "inf", "2", "", "%"}) EXPECT_THROW(ParseReal(text, {0, 1}), InputError) << text;
  EXPECT_THAT(InputErrorOf([] { ParseReal("0,05", {0, 1}); }), HasSubstr("the decimal sign is a point"));
}

}  // namespace
}  // namespace carcsim
