#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/formats/games.h"
#include "tests/support/process.h"

namespace carcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kTypedHeader = "carcsim-record 1\nplayers 2\nexpansions base\n";

Replay Typed(std::string_view moves) { return ReplayGameText(fmt::format("{}{}", kTypedHeader, moves)); }

TEST(TypedRecord, TakesLettersAndAnyCase) {
  const Replay replay = Typed("Draw e\nP1 Place 0, –1 180°\nP1 DEPLOY Small 0,-1 City:s");
  EXPECT_EQ(Verdict(replay), "ok");
  EXPECT_THAT(replay.scores, ElementsAre(4, 0));
}

TEST(TypedRecord, IsToldWhereOnlyCaseTellsTilesApart) {
  EXPECT_THAT(Verdict(ReplayGameText("carcsim-record 1\nplayers 2\nexpansions wheel-of-fortune\ndraw wf/ccc")),
              AllOf(HasSubstr("line 4"), HasSubstr("'WF/Ccc'"), HasSubstr("'WF/CCC'"), HasSubstr("letter case")));
}

TEST(TypedRecord, TakesSetsByTheirBoxNames) {
  const auto with_sets = [](std::string_view names) {
    return ReplayGameText(fmt::format("carcsim-record 1\nplayers 2\nexpansions {}\n", names));
  };
  using enum Expansion;
  const ExpansionSet sets = {kBase, kRiver2, kPrincessDragon, kBridgesCastlesBazaars};
  EXPECT_EQ(with_sets("River II, The Princess & the Dragon, Bridges, Castles and Bazaars").rules.expansions, sets);
  EXPECT_EQ(with_sets("base the princess and the dragon river_2 bridges-castles-bazaars").rules.expansions, sets);
  EXPECT_THAT(Verdict(with_sets("base rivr tower")),
              EndsWith("line 3: unknown expansion 'rivr'; did you mean 'river'?"));
}

TEST(TypedRecord, IsToldWhyAMoveIsIllegal) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"draw E\np1 place 0,-1 0", "to the south, its field would meet the city of 0,0"},
      {"draw E\np1 place 0,0 0", "0,0 already holds a tile"},
      {"draw E\np1 place 1,1 0", "1,1 touches no tile"},
      {"draw E\np2 place 0,-1 180", "it is p1's turn"},
      {"draw E\np1 place 0,-1 180\np1 deploy small 0,0 city:N", "the tile just placed is at 0,-1"},
      {"draw E\np1 place 0,-1 180\np1 deploy small 0,-1 city:N", "the tile has only city:S field:NL"},
      {"draw U\np1 place 1,0 0\np1 deploy small 1,0 road:E\ndraw U\np2 place 2,0 0\np2 deploy small 2,0 road:W",
       "that feature is already occupied"},
  };
  for (const auto& [moves, reason] : cases)
    EXPECT_THAT(Verdict(Typed(moves)), AllOf(StartsWith("illegal"), EndsWith(reason)));
}

TEST(GameFile, AForeignOrTruncatedOneIsToldWhatItIs) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"\n{\"setup\": {\n\"sets\": [", "line 3: the JSON is cut short"},
      {"{\"setup\": 1,\n\"setup\": 2}", "line 2: 'setup' is given twice"},
      {"{\"a\": 1,, }", "(column 9)"},
      {"[1, 2]", "neither a JCloisterZone save nor a Board Game Arena log"},
      {R"({"engine_signature": "", "games": 5})", "a result, not a game"},
      {R"({"status": "0", "error": "Please log in"})", "'Please log in'"},
      {"<?xml version='1.0'?>", "line 1: a record begins 'carcsim-record 1'"},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(Verdict(ReplayGameText(text)), AllOf(StartsWith("malformed"), HasSubstr(cause)));
  }
}

TEST(GameFile, MayBeFencedAndHaveCommentsWithoutLosingItsLines) {
  const TempFolder folder;
  const auto verdict = [&](const std::string& text) { return Verdict(ReplayGameFile(folder.Write("pasted", text))); };
  EXPECT_THAT(verdict(fmt::format("```\r\n{}draw E\np1 place 0,0 0\n```\n\n", kTypedHeader)),
              StartsWith("illegal: line 6"));
  EXPECT_THAT(verdict("\n```json\n// {\"\n/* {\n*/ {\"appVersion\": \"{\\\"\", \"setup\":\n{}}\n```"),
              StartsWith("malformed: line 5: appVersion: "));
}

TEST(GameFile, NamesNoSetTwice) {
  for (const char* sets : {"expansions base base", "expansions base\ntiles-only tower, The Tower"}) {
    EXPECT_THAT(Verdict(ReplayGameText(fmt::format("carcsim-record 1\nplayers 2\n{}\n", sets))),
                HasSubstr("is named twice"));
  }
}

TEST(GameFile, HasLimits) {
  const auto repeated = [](std::string_view piece, int times) {
    std::string text;
    for (; times > 0; --times) text += piece;
    return text;
  };
  std::string keys;
  for (int key = 0; key <= 20'000; ++key) keys += fmt::format("\"{}\":0,", key);
  EXPECT_THAT(Verdict(ReplayGameText("{" + keys)), HasSubstr("more than 20000 keys"));
  EXPECT_THAT(Verdict(ReplayGameText(repeated("{\"a\":\n", 65))), HasSubstr("line 65: nested more than 64 deep"));
  EXPECT_THAT(Verdict(ReplayGameText("[" + repeated("0,", 100'000) + "0]")), HasSubstr("over 100000 items"));
  EXPECT_THAT(Verdict(Typed(repeated("x", 2001))), HasSubstr("line 4: the line is over 2000 bytes"));
  EXPECT_THAT(Verdict(Typed(repeated("x\n", 200'000))), HasSubstr("over 200000 lines"));
  EXPECT_THAT(Verdict(ReplayGameFile("/dev/zero")), HasSubstr("over 16 MiB"));
}

TEST(GameFile, IsKnownByItsContentAndReportsItsOwnLines) {
  const TempFolder folder;
  const std::string save = FileBytes(CARCSIM_SOURCE_DIR "/tests/formats/data/bazaars.jcz");
  std::string named = save;
  named.replace(named.find("Player 1"), 8, "“Zoë”");
  const std::string path = folder.Write("game.carc", "\xEF\xBB\xBF" + named);
  EXPECT_EQ(ReplayGameFile(path).record, ReplayGameText(save).record);
  EXPECT_THAT(Verdict(ReplayGameFile(path, {.turn = 99})),
              HasSubstr(fmt::format("line {}: there is no turn 99", std::ranges::count(save, '\n'))));
}

TEST(ConvertCommand, GoesThereAndBack) {
  const TempFolder folder;
  const Finished shell = RunShell(R"(
    carcsim game --expansions base,tower --rules jcloisterzone --bots random > game.carc
    carcsim convert game.carc --to jcz > game.jcz
    carcsim replay game.jcz game.carc | cut -d: -f2 | uniq | wc -l
    carcsim convert - --to carc --turn 3 < game.jcz | grep -c ' place ')",
                                  {.folder = folder.path()});
  EXPECT_EQ(shell.status, 0) << shell;
  EXPECT_EQ(shell.out, "1\n3\n");
}

TEST(ConvertCommand, PrintsNothingOfAGameThatItCannotConvert) {
  const auto convert = [](const std::string& text) {
    return RunCarcsim({"convert", "-", "--to", "jcz"}, {.input = text});
  };
  const Finished illegal = convert(std::string(kTypedHeader) + "draw E\np1 place 5,5 0\n");
  EXPECT_EQ(illegal.status, 1);
  EXPECT_THAT(illegal.err, HasSubstr("-: line 5: "));
  const Finished lacking = convert("carcsim-record 1\nplayers 2\nexpansions catapult\n");
  EXPECT_EQ(lacking.status, 2);
  EXPECT_THAT(lacking.err, HasSubstr("JCloisterZone does not have catapult"));
  EXPECT_EQ(illegal.out + lacking.out, "");
}

}  // namespace
}  // namespace carcsim
