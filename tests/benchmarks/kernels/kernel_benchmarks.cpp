// The engine's kernels, in positions half-way through a game between `heuristic` bots.
#include <benchmark/benchmark.h>
#include <hwy/targets.h>

#include "engine/game/placement.h"
#include "engine/play/table.h"
#include "tests/engine/test_game.h"

namespace carcsim {
namespace {

struct Setting {
  std::string name;
  RulesConfig rules;
};

TestGame HalfWay(const RulesConfig& rules, uint64_t seed) {
  TestGame game(rules, seed);
  Bot bot({}, *game.state().rules);
  const int half = game.state().pile.Remaining() / 2;
  for (Random random; game.Ask() && (game.decision().ask != Ask::kPlacement || game.state().pile.Remaining() > half);) {
    const bool is_chance = game.decision().ask < Ask::kPlacement;
    game.Answer(is_chance ? game.AnyAnswer() : bot.Choose(game.state(), game.decision(), random));
  }
  return game;
}

void MatchATile(benchmark::State& timer, const RulesConfig& rules, int64_t target) {
  TestGame game = HalfWay(rules, 1);
  hwy::SetSupportedTargetsForTest(target);
  const Frontier& frontier = game.state().board.frontier();
  const auto patterns = game.state().Tile().patterns;
  Fits fits;
  while (timer.KeepRunning()) {
    MatchPatterns(frontier, patterns, fits);
    benchmark::DoNotOptimize(fits);
  }
  hwy::SetSupportedTargetsForTest(0);
}

void CopyAState(benchmark::State& timer, const RulesConfig& rules) {
  TestGame game = HalfWay(rules, 1);
  const auto copy = std::make_unique_for_overwrite<State>();
  while (timer.KeepRunning()) {
    copy->CopyUsed(game.state());
    benchmark::ClobberMemory();
  }
}

// Over many positions, or the processor would learn one's branches.
void ChooseAPlacement(benchmark::State& timer, const RulesConfig& rules, const BotSpec& bot, int64_t target) {
  constexpr size_t kPositions = 16;
  std::vector<TestGame> games;
  games.reserve(kPositions);
  for (size_t seed = 0; seed < kPositions; ++seed) games.push_back(HalfWay(rules, seed));
  std::vector<Bot> bots;
  bots.reserve(kPositions);
  for (TestGame& game : games) bots.emplace_back(bot, *game.state().rules);
  Random random;
  hwy::SetSupportedTargetsForTest(target);
  for (size_t next = 0; timer.KeepRunning(); next = (next + 1) % kPositions) {
    benchmark::DoNotOptimize(bots[next].Choose(games[next].state(), games[next].decision(), random));
  }
  hwy::SetSupportedTargetsForTest(0);
}

void PlayARandomGame(benchmark::State& timer, const RulesConfig& rules, int64_t target) {
  Table table(MatchOf(rules));
  hwy::SetSupportedTargetsForTest(target);
  for (uint64_t game = 0; timer.KeepRunning(); ++game) benchmark::DoNotOptimize(table.Play(game));
  hwy::SetSupportedTargetsForTest(0);
}

void RegisterAll(const Setting& setting) {
  const auto add = [&](const std::string& name, auto function, const auto&... arguments) {
    benchmark::RegisterBenchmark((setting.name + "/" + name).c_str(), function, setting.rules, arguments...);
  };
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    add(std::string("match a tile/") + hwy::TargetName(target), MatchATile, target);
    add(std::string("play a random game/") + hwy::TargetName(target), PlayARandomGame, target);
    add(std::string("estimate every placement/") + hwy::TargetName(target), ChooseAPlacement,
        BotSpec{.settings = {{"shortlist", 1}}}, target);
  }
  add("copy a state", CopyAState);
  add("value every placement exactly", ChooseAPlacement, BotSpec{.settings = {{"shortlist", 0}}}, 0);
  for (const BotKind kind : {BotKind::kGreedy, BotKind::kHeuristic}) {
    add("choose a placement/" + std::string(Name(kind)), ChooseAPlacement, BotSpec{.kind = kind}, 0);
  }
}

}  // namespace
}  // namespace carcsim

int main(int argc, char** argv) {
  using namespace carcsim;
  benchmark::Initialize(&argc, argv);
  RegisterAll({"base", RulesOf(2, kBaseOnly)});
  RegisterAll({"all", RulesOf(4, kAllExpansions)});
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
