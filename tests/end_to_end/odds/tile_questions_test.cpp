#include "tests/end_to_end/odds/answers.h"

namespace carcsim {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

json BaseAnswer(const Words& question) { return JsonAnswer(Joined({"odds", "--expansions", "base"}, question)); }

TEST(TileQuestions, GiveTheKnownAnswers) {
  EXPECT_EQ(BaseAnswer({"--tiles", "monastery", "--at-least", "6"})["any_player"]["chance_exact"], "2728/109411");
  const json spread = BaseAnswer({"--tiles", "monastery", "--at-least", "2", "--at-most", "4"});
  EXPECT_NEAR(spread["every_player"]["chance"], 0.801336, 5e-7);
  const json race = JsonAnswer({"odds", "--left", "A, B, 3 other", "--needs", "p1=A", "--needs", "p2=B"});
  EXPECT_EQ(race["chance_exact"], json({"9/20", "1/4"}));
  EXPECT_EQ(race["nobody"]["chance_exact"], "3/10");
  EXPECT_EQ(JsonAnswer({"odds", "--left", "A, B, 5 other", "--tiles", "A,B"})["chance_exact"][1], "5/7");
  EXPECT_EQ(JsonAnswer({"odds", "--left", "4 B, 6 other", "--tiles", "B"})["chance_exact"][0], "41/42");
}

TEST(TileQuestions, GiveTheKnownAnswersForHolesAtATable) {
  const auto row = [](const std::string& needs) {
    const json answer = JsonAnswer({"odds", "--left", "B D E H L N P U 2V W", "--tiles", needs});
    return json({answer["matching"], answer["chance_exact"][0], answer["chance_exact"][1]});
  };
  EXPECT_EQ(row("FRRC"), json({0, "0", "0"}));
  EXPECT_EQ(row("FCCF"), json({1, "6/11", "5/11"}));
  EXPECT_EQ(row("RxRF"), json({3, "31/33", "29/33"}));
  EXPECT_EQ(row("FFxC"), json({2, "9/11", "8/11"}));
}

TEST(TileQuestions, OpenWithWhatTheyAssume) {
  EXPECT_THAT(TextAnswer({"odds", "--expansions", "base", "--tiles", "monastery", "--at-least", "6"}),
              AllOf(testing::StartsWith("2 players, base game, classic rules\n71 tiles left; p1 draws next. Ties are "
                                        "shared.\nExact"),
                    HasSubstr("2.4934%  2728/109411"), testing::Not(HasSubstr("break"))));
  EXPECT_THAT(
      TextAnswer({"odds", "--players", "3", "--option", "ties=starter-loses", "--tiles", "inn"}),
      AllOf(HasSubstr("3 players, all expansions"), HasSubstr("Ties go to the later seat"), HasSubstr("bazaars")));
}

TEST(TileQuestions, ChooseTilesByIdLetterPatternOrFeature) {
  const std::vector<std::pair<std::string, int>> matching = {{"BA/L", 4},     {"b", 4},
                                                             {"A B", 6},      {"D", 3},
                                                             {"FRFR", 8},     {"rfrf", 8},
                                                             {"CCCx", 8},     {"Cloisters", 6},
                                                             {"pennant", 10}, {"xxxx", 71},
                                                             {"CRCR", 0},     {"X, x", 1},
                                                             {"C?C?", 14},    {"monastery & road, C", 3}};
  for (const auto& [tiles, count] : matching) EXPECT_EQ(BaseAnswer({"--tiles", tiles})["matching"], count) << tiles;
}

TEST(TileQuestions, TakeThePileAsPeopleTypeIt) {
  const json expected = JsonAnswer({"odds", "--left", "V,V,V,X,B,B"});
  EXPECT_EQ(expected["tiles_left"], 6);
  for (const char* list : {"v v v x b b", "3 V, X, 2 B", "3V 1X 2B", "3xV X 2xB", "3x V; x; 2 x B", "V x3 X B x2",
                           "Vx3, X, B×2", "V3 X B2", "V 3, X 1, B 2", "V:3 X:1 B=2", "3*BA/Rr\nBA/RRRR\nba/l x 2"}) {
    EXPECT_EQ(JsonAnswer({"odds", "--left", list}), expected) << list;
  }
}

TEST(TileQuestions, FollowTheOrderAndTheNumberOfDraws) {
  const json answer =
      JsonAnswer({"odds", "--left", "A, 9 other", "--tiles", "A", "--players", "3", "--next", "p3", "--within", "4"});
  EXPECT_EQ(answer["chance_exact"], json({"1/10", "1/10", "1/5"}));
  EXPECT_EQ(answer["together"]["chance_exact"], "2/5");
  EXPECT_EQ(BaseAnswer({"--gone", "3 B, A", "--tiles", "monastery"})["matching"], 2);
}

TEST(TileQuestions, NameWhatIsWrong) {
  ExpectRefused({"odds", "--expansions", "base", "--tiles", "monastry"}, "did you mean 'monastery'");
  ExpectRefused({"odds", "--left", "A, 2 Z"}, "--left: unknown tile 'Z'; the letters go from A to X");
  ExpectRefused({"odds", "--left", "A, 3"}, "not '3'");
  ExpectRefused({"odds", "--left", "999 other, 2 A"}, "at most 1000 tiles");
  ExpectRefused({"odds", "--gone", "5 B"}, "the pile has 4 of BA/L (B), not 5");
  ExpectRefused({"odds", "--needs", "p3=A"}, "from p1 to p2");
  ExpectRefused({"odds", "--tiles", "A &"}, "expected tiles");
  ExpectRefused({"odds", "--at-least", "2"}, "--tiles");
  ExpectRefused({"odds", "--simulate"}, "needs a game");
}

TEST(TileQuestions, InferTheSetsFromTheTilesNamed) {
  const Words dead_hole = {"--gone", "A L P V R N G R B U U V V U I V W E V J A K O T D", "--tiles", "CFFR"};
  EXPECT_EQ(JsonAnswer(Joined({"odds"}, dead_hole))["chance_exact"], json({"0", "0"}));
  for (const Words& question : {dead_hole, Words{"--tiles", "A,B"}, Words{"--needs", "p1=A", "--needs", "p2=CCCC"}}) {
    EXPECT_EQ(JsonAnswer(Joined({"odds"}, question)), BaseAnswer(question));
  }
  const auto sets = [](const Words& question) { return JsonAnswer(Joined({"odds"}, question))["rules"]["expansions"]; };
  const json with_inns = {"base", "inns-cathedrals"};
  const std::string inn = JsonAnswer({"odds", "--expansions", "inns-cathedrals", "--tiles", "inn"})["tiles"][0]["id"];
  EXPECT_EQ(sets({"--gone", "A, " + inn, "--tiles", "monastery"}), with_inns);
  EXPECT_EQ(sets({"--gone", "A", "--needs", "p1=" + inn}), with_inns);
  EXPECT_EQ(sets({"--gone", "A", "--tiles", "cathedral"}), with_inns);
  EXPECT_EQ(sets({"--tiles", "CFFR"}).size(), 30);
  EXPECT_EQ(sets({"--gone", "A", "--expansions", "all"}).size(), 30);
  EXPECT_EQ(sets({"--gone", "A", "--without", "tower"}).size(), 29);
}

}  // namespace
}  // namespace carcsim
