#include "report/html/markup.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "report/html/axis.h"

namespace carcsim {
namespace {

TEST(Markup, EscapesTextOnceAndLeavesMarkupAlone) {
  const Html inner = Markup("<b title='{0}'>{0}</b>", std::string("<i>'a' & \"b\"{}\x1b"));
  EXPECT_EQ(Markup("<p>{} {} {}</p>", inner, 2, -0.001).markup(),
            "<p><b title='&lt;i&gt;&#39;a&#39; &amp; &quot;b&quot;{} '>&lt;i&gt;&#39;a&#39; &amp; &quot;b&quot;{} </b> "
            "2 0</p>");
}

std::vector<std::string> LabelsOfAxis(Unit unit, double low, double high) {
  Axis axis(unit);
  axis.Cover(Estimate{low, Interval{low, high}});
  std::vector<std::string> labels;
  for (const Axis::Tick& tick : axis.Ticks()) labels.push_back(tick.label);
  return labels;
}

TEST(Axis, HasRoundTicks) {
  using testing::ElementsAre;
  EXPECT_THAT(LabelsOfAxis(Unit::kRate, 0.47, 0.53), ElementsAre("46%", "48%", "50%", "52%", "54%"));
  EXPECT_THAT(LabelsOfAxis(Unit::kWhole, 0, 1'400'000), ElementsAre("0", "500k", "1M", "1.5M"));
  EXPECT_THAT(LabelsOfAxis(Unit::kWhole, 2, 3), ElementsAre("2", "3"));
  EXPECT_THAT(LabelsOfAxis(Unit::kNumber, -0.3, 0.1), ElementsAre("-0.3", "-0.2", "-0.1", "0", "0.1"));
}

TEST(Axis, FitsAnyRangeWithAFewDistinctLabels) {
  std::mt19937 random(1);
  const auto any_size = [&] { return std::pow(10, static_cast<int>(random() % 22) - 9) * (random() % 1000) / 1000; };
  for (int round = 0; round < 2000; ++round) {
    const double low = any_size() * (round % 2 == 0 ? 1 : -1), high = low + (round % 5 == 0 ? 0 : any_size());
    const std::vector<std::string> labels = LabelsOfAxis(Unit::kNumber, low, high);
    ASSERT_THAT(labels, testing::SizeIs(testing::AllOf(testing::Ge(2), testing::Le(7)))) << low << " to " << high;
    ASSERT_EQ(std::set(labels.begin(), labels.end()).size(), labels.size()) << low << " to " << high;
  }
}

}  // namespace
}  // namespace carcsim
