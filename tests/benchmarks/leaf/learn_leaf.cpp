// Improves the weights that `search` was built with, and writes them to a file. docs/bots.md has the method.
#include <fmt/format.h>
#include <fmt/os.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <map>

#include "tests/benchmarks/leaf/learner.h"

namespace carcsim::leaf_net {
namespace {

// A step learns from so many games in each of so many lanes, which run side by side.
constexpr auto kPlayersOfGames = std::to_array({2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 4, 5});
constexpr int kLanes = 2, kReports = 10;

Weights<int32_t> Learn(int games, uint64_t seed) {
  std::array<std::map<int, SelfPlay>, kLanes> tables;
  for (int lane = 0; lane < kLanes; ++lane) {
    for (const int players : kPlayersOfGames) {
      RulesConfig rules;
      rules.expansions = kBaseOnly;
      rules.players = players;
      tables[lane].try_emplace(players, rules, MixInto(MixInto(seed, lane), players));
    }
  }
  Learner learner(Learned());
  std::vector<Lesson> lessons(kLanes);
  const int steps = std::max<int>(games / (kLanes * kPlayersOfGames.size() * kReports), 1);
  for (int report = 0; report < kReports; ++report) {
    std::ranges::fill(lessons, Lesson());
    for (int step = report * steps; step < (report + 1) * steps; ++step) {
      tbb::parallel_for(0, kLanes, [&](int lane) {
        lessons[lane].slopes = {};
        for (const int players : kPlayersOfGames) lessons[lane].Add(learner.weights(), tables[lane].at(players).Play());
      });
      // The rate warms up, and then falls to nothing.
      const float to_come = 1 - static_cast<float>(step) / static_cast<float>(kReports * steps);
      learner.Step(lessons, 0.001F * std::min(static_cast<float>(step) / 50, to_come));
    }
    const Lesson& lesson = lessons[0];
    fmt::print("mean squared miss: {:.1f}, and {:.1f} without the net\n", lesson.miss / lesson.leaves,
               lesson.plain_miss / lesson.leaves);
    std::fflush(stdout);
  }
  return learner.Rounded();
}

}  // namespace
}  // namespace carcsim::leaf_net

int main(int count, char** words) try {
  using carcsim::leaf_net::kUnits;
  if (count != 4) throw std::invalid_argument("usage: learn_leaf LEAF_WEIGHTS.TXT GAMES SEED");
  const auto weights = carcsim::leaf_net::Learn(std::stoi(words[2]), std::stoull(words[3]));
  auto file = fmt::output_file(words[1]);
  for (size_t first = 0; first < weights.All().size(); first += kUnits) {
    file.print("{},\n", fmt::join(weights.All().subspan(first, kUnits), ","));
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
