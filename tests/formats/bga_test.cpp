#include <gmock/gmock.h>

#include <set>

#include "engine/game/position.h"
#include "engine/records/notation.h"
#include "engine/records/record_text.h"
#include "formats/imports/bga_tiles.h"
#include "tests/formats/games.h"

namespace carcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

Json LogEvent(const char* type, const Json& args) { return {{"type", type}, {"args", args}}; }
Json LogOf(const Json& events) { return {{"data", {{"data", Json::array({{{"data", events}}})}}}}; }

// The first player closes a city of two tiles, and the second holds a monastery.
Json SmallLogEvents() {
  return Json::parse(R"([
    {"type": "playTile", "args": {"player_id": "77", "type": "11", "x": "0", "y": "-1", "ori": "3"}},
    {"type": "gameStateChange", "args": {"id": 3}},
    {"type": "pickTile", "args": {"id": "29", "type": "12"}},
    {"type": "playPartisan", "args": {"player_id": "77", "x": "0", "y": "-1", "pos": "1", "ptype": "normal"}},
    {"type": "winPoints", "args": {"player_id": 77, "points": 4, "score": "4"}},
    {"type": "gameStateChange", "args": {"id": 2, "args": {"tile_type": "20"}}}])");
}

std::string LogVerdictWith(const char* pointer, const Json& value) {
  Json events = SmallLogEvents();
  events[Json::json_pointer(pointer)] = value;
  return Verdict(ReplayJsonGame(LogOf(events)));
}

// A finished game's events, without the changes of state.
Json EventsOf(const Replay& game) {
  const Board& board = game.position->state.board;
  const auto id_of = [](int seat) { return 900 - seat; };
  Json events = Json::array();
  PerSeat<int> scores{};
  const bga::Tile* tile = nullptr;
  Rotation turns = 0;
  for (const RecordLineWords& line : SplitRecord(game.record)) {
    const std::vector<std::string>& words = line.words;
    if (words[0] == "draw" || words[0] == "discard")
      tile = &*std::ranges::find(bga::Tiles(), line.typed[1], &bga::Tile::id);
    if (words[0] == "discard") events.push_back(LogEvent("cantPlay", {{"tile_id", tile->last_number}}));
    for (int seat = 0; words[0] == "expect" && seat < game.rules.players; ++seat) {
      const int score = std::stoi(words[2 + seat]), points = score - std::exchange(scores[seat], score);
      if (points > 0)
        events.push_back(LogEvent("winPoints", {{"player_id", id_of(seat)}, {"points", points}, {"score", score}}));
    }
    if (words[0].size() != 2) continue;
    const Cell cell = *ParseCell(words[words.size() - 2]);
    Json args = {{"player_id", id_of(words[0][1] - '1')}, {"x", cell.x}, {"y", cell.y}};
    if (words[1] == "place") {
      turns = (ParseRotation(words[3]) - tile->offset + kRotations) % kRotations;
      args.update({{"type", tile - bga::Tiles().data() + 1}, {"ori", turns + 1}});
    }
    for (int pos = 1; words[1] == "deploy" && pos <= kMaxSegmentsOnTile; ++pos) {
      const std::string spot = LowerCase(bga::SpotAt(*tile, pos, turns).value_or(""));
      if (spot == words[4] ||
          (ParseSpot(board, cell, spot) && ParseSpot(board, cell, spot) == ParseSpot(board, cell, words[4])))
        args["pos"] = pos;
    }
    events.push_back(LogEvent(words[1] == "place" ? "playTile" : "playPartisan", args));
  }
  return events;
}

TEST(BgaTiles, AreTheBaseTilesWithANumberForEachSegment) {
  const Ruleset rules({});
  ASSERT_EQ(bga::Tiles().size(), rules.types().size());
  int last_number = 0;
  for (const bga::Tile& tile : bga::Tiles()) {
    SCOPED_TRACE(tile.id);
    const TileKind kind = rules.FindTile(tile.id);
    EXPECT_EQ(&bga::TileNumbered(last_number + 1), &tile);
    EXPECT_EQ(tile.last_number - std::exchange(last_number, tile.last_number), rules.CountOf(kind));
    const auto board = std::make_unique<Board>();
    board->Clear(rules.types().data(), rules.TileCount());
    board->Place(board->OpenCell({0, 0}), kind, tile.offset);
    std::set<SegmentId> named;
    for (int pos = 1; pos <= kMaxSegmentsOnTile; ++pos) {
      const std::optional<std::string> spot = bga::SpotAt(tile, pos, 0);
      if (spot)
        named.insert(*spot == "monastery" ? board->Monastery(0) : ParseSpot(*board, {0, 0}, LowerCase(*spot)).value());
    }
    EXPECT_EQ(named.size(), rules[kind].segment_count);
  }
}

TEST(BgaLog, GamesOfAnySizeComeBackWithTheirDiscards) {
  bool has_discard = false;
  for (int number = 0; number < 4 || !has_discard; ++number) {
    const Replay game = ReplayRecord(RandomGame({.players = 2 + number % 4}, number));
    const bool discards = game.record.find("\ndiscard") != std::string::npos;
    if (number >= 4 && !discards) continue;
    has_discard |= discards;
    const Replay again = ReplayJsonGame(LogOf(EventsOf(game)));
    EXPECT_EQ(Verdict(again), "ok");
    EXPECT_EQ(again.record, game.record);
  }
}

TEST(BgaLog, AnUnfinishedOneStopsWhereItsPlayersAre) {
  Json events = SmallLogEvents();
  EXPECT_THAT(ReplayJsonGame(LogOf(events)).record, EndsWith("city:S\nexpect scores 4 0\ndraw BA/L\n"));
  events[1]["args"]["reflexion"]["total"] = {{"77", 0}, {"78", 0}, {"79", 0}};
  EXPECT_THAT(ReplayJsonGame(LogOf(events)).scores, ElementsAre(4, 0, 0));
  events.erase(events.begin() + 3, events.end());
  EXPECT_THAT(ReplayJsonGame(LogOf(events)).record, EndsWith("p1 place 0,-1 180\n"));
}

TEST(BgaLog, PacketsAreFoundUnderAnyWrapperAndCountOnce) {
  const Json packet = {{"channel", "/table/t1"}, {"packet_id", "1"}, {"data", SmallLogEvents()}};
  const Json packets = Json::array({packet, packet});
  for (const Json& log : {packets, Json{{"data", packets}}, Json{{"data", {{"logs", packets}}}}}) {
    const Replay replay = ReplayJsonGame(log);
    EXPECT_EQ(Verdict(replay), "ok");
    EXPECT_THAT(replay.scores, ElementsAre(4, 0));
  }
}

TEST(BgaLog, IsCheckedAgainstItsOwnScores) {
  EXPECT_THAT(LogVerdictWith("/4/args/score", 5), HasSubstr("4 points take a score of 0 to 4, not 5"));
  EXPECT_THAT(
      LogVerdictWith("/4/args", {{"player_id", 77}, {"points", 5}, {"score", 5}}),
      AllOf(StartsWith("illegal"), HasSubstr("data.data[0].data[4]: "), EndsWith("are 5 0, but its moves give 4 0")));
  EXPECT_THAT(LogVerdictWith("/4/type", "simpleNote"), EndsWith("are 0 0, but its moves give 4 0"));
}

TEST(BgaLog, FaultsHaveTheirEventAndCause) {
  EXPECT_THAT(LogVerdictWith("/0/args/ori", "1"), AllOf(HasSubstr("data[0]: "), HasSubstr("would meet the city")));
  EXPECT_THAT(LogVerdictWith("/0/args/ori", "5"), HasSubstr("data[0].args.ori: expected a whole number from 1 to 4"));
  EXPECT_THAT(LogVerdictWith("/3/args/pos", "3"), HasSubstr("data[3].args.pos: expected a spot of BA/C"));
  EXPECT_THAT(LogVerdictWith("/0/args/type", "31"), HasSubstr("tile 31 is of an expansion"));
  EXPECT_THAT(LogVerdictWith("/3/args/ptype", "big"), HasSubstr("'big' is of an expansion"));
  EXPECT_THAT(LogVerdictWith("/0", LogEvent("deck_size", {{"deck_size", "88"}})),
              HasSubstr("only logs of the base game"));
  EXPECT_THAT(Verdict(ReplayJsonGame(LogOf(Json::array({LogEvent("playDisc", {})})))),
              HasSubstr("no move of Carcassonne"));
}

}  // namespace
}  // namespace carcsim
