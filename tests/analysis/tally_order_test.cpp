#include "analysis/tally.h"
#include "analysis/tally_builder.h"
#include "tests/support/property.h"

namespace carcsim {
namespace {

v1::Tally TallyOfDecks(const Match& match, const std::vector<uint64_t>& decks) {
  Table table(match);
  TallyBuilder builder(match, /*compare=*/true, /*batches=*/true);
  const int games = GamesPerDeck(match);
  for (const uint64_t deck : decks) {
    for (uint64_t game = deck * games; game < (deck + 1) * games; ++game) builder.AddGame(game, table.Play(game));
    builder.EndDeck(deck % 3 == 0);
  }
  return builder.Take();
}

TEST(TallyProperty, AddInAnyOrderAndGrouping) {
  EXPECT_TRUE(HoldsFor(25, [] {
    Match match{.rules = {.players = *rc::gen::element(2, 3, 6)}, .seed = *rc::gen::arbitrary<uint64_t>()};
    match.rules.expansions.Set(Expansion::kBridgesCastlesBazaars, *rc::gen::arbitrary<bool>());  // Negative scores.
    match.bots = {{.name = "a", .kind = BotKind::kRandom}};
    match.bots.resize(match.rules.players, {.name = "b", .kind = BotKind::kRandom});

    std::vector<uint64_t> decks;
    std::vector<std::vector<uint64_t>> groups(6);  // Some may stay empty.
    for (const size_t group : *rc::gen::container<std::vector<size_t>>(12, rc::gen::element(0U, 1U, 2U, 3U, 4U, 5U))) {
      groups[group].push_back(decks.emplace_back(decks.size()));
    }
    std::vector<v1::Tally> parts;
    parts.reserve(groups.size());
    for (const std::vector<uint64_t>& group : groups) parts.push_back(TallyOfDecks(match, group));
    while (parts.size() > 1) {
      const v1::Tally part = std::move(parts.back());
      parts.pop_back();
      Add(part, parts[*rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, parts.size()))]);
    }
    RC_ASSERT(Digest(parts[0]) == Digest(TallyOfDecks(match, decks)));
  }));
}

}  // namespace
}  // namespace carcsim
