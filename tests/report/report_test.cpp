#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "engine/text/input_error.h"
#include "formats/results/stored_result.h"
#include "report/pages/pages.h"
#include "tests/support/process.h"

namespace carcsim {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reports : public testing::Test {
 protected:
  Reports() {
    folder_.Write("script.toml", "name = \"<script>alert(1)</script>\"\nbase = \"random\"\n");
    folder_.Write("sum.toml", "name = \"=1+1\"\nbase = \"random\"\n");
  }

  Finished Shell(const std::string& script) const { return RunShell(script, {.folder = folder_.path()}); }
  std::string Output(const std::string& script) const {
    const Finished run = Shell(script);
    EXPECT_EQ(run.status, 0) << script << "\n" << run;
    return run.out;
  }

  TempFolder folder_;
};

// What a reader sees in the <pre> of that id.
std::string ShownText(const std::string& page, const std::string& id) {
  const size_t begin = page.find("<pre id='" + id + "'>");
  if (begin == std::string::npos) return "";
  std::string text =
      std::regex_replace(page.substr(begin, page.find("</pre>", begin) - begin), std::regex("<[^>]*>"), "");
  return std::regex_replace(text, std::regex("&#39;"), "'");
}

struct Question {
  std::string name, arguments;
  friend void PrintTo(const Question& question, std::ostream* stream) { *stream << question.name; }
};

class EachReport : public Reports, public testing::WithParamInterface<Question> {};

TEST_P(EachReport, IsTheSameFromTheSavedResultAndItsCommandGivesTheSameDigest) {
  Output("carcsim " + GetParam().arguments + " --threads 1 --out result.json --html page.html");
  const std::string page = folder_.Read("page.html");
  EXPECT_EQ(Output("carcsim report result.json --html -"), page);
  EXPECT_THAT(page, Not(HasSubstr("<script>alert")));

  const std::string command = ShownText(page, "command");
  const auto digest = [](const std::string& json) { return nlohmann::json::parse(json).at("digest"); };
  EXPECT_EQ(digest(Output("rm *.toml; " + command + " --format json")), digest(folder_.Read("result.json"))) << command;
}

const std::vector<Question> kQuestions = {
    {"Run",
     "run --games 6 --bots script.toml,sum.toml --without tower --tiles-only siege --option farmers=off --seed 9"},
    {"RunUntilError", "run --until-error 3 --expansions base --bots random,random,random --fixed-seats"},
    {"CompareOnce",
     "compare script.toml random --players 3 --field sum.toml --expansions river --games 30 --by margin"},
    {"CompareSequentially",
     "compare greedy random --expansions base --max-games 64 --alpha 0.1 --smallest-difference 50"},
    {"Tournament", "tournament script.toml sum.toml random --expansions base --games 20 --rules jcloisterzone"},
    {"TournamentByTrial", "tournament script.toml random --expansions base --until-error 0.2 --max-games 600"},
    {"SweepOfPlayers",
     "sweep --vary players=2..4 --vary tiny-city=4,2 --expansions base --bots script.toml,random --games 60"},
    {"SweepOfSets", "sweep --vary expansions=all,base,tower --without count --bots random --games 6 --measure score"},
    {"SweepWithout", "sweep --vary without=river,tower --expansions river,tower --bots random --games 6"},
    {"SweepByTrial", "sweep --vary rules=classic,jcloisterzone --expansions base --bots random --until-error 0.2"},
    {"SweepOfAWeight", "sweep --vary draw_share=80,120 --expansions base --bots heuristic,random --games 4"},
    {"Tune", "tune --weights draw_share --expansions base --games 16 --against script.toml --rate 0.5"},
    {"TuneWithinALimit", "tune --weights draw_share --expansions base --max-games 20 --by margin"},
};

INSTANTIATE_TEST_SUITE_P(, EachReport, testing::ValuesIn(kQuestions), testing::PrintToStringParamName());

class EachPositionReport : public EachReport {};

TEST_P(EachPositionReport, IsTheSameFromTheSavedResultAndItsCommandGivesTheSameAnswer) {
  Output("carcsim game --expansions base --bots greedy > game.carc; carcsim " + GetParam().arguments +
         " --out result.json --html page.html");
  const std::string page = folder_.Read("page.html");
  EXPECT_EQ(Output("carcsim report result.json --html -"), page);
  EXPECT_THAT(page, Not(HasSubstr("<script>alert")));

  folder_.Write("position.carc", ShownText(page, "attached"));
  const std::string command = ShownText(page, "command");
  const auto figures = [](const std::string& text) {
    auto json = nlohmann::json::parse(text);
    for (const char* key : {"timing", "job", "bots", "asked"}) json.erase(key);
    return json;
  };
  EXPECT_EQ(nlohmann::json::diff(figures(Output("rm *.toml game.carc; " + command + " --format json")),
                                 figures(folder_.Read("result.json"))),
            nlohmann::json::array())
      << command;
}

const std::vector<Question> kPositionQuestions = {
    {"RunFromAPosition", "run --from game.carc --turn 50 --games 8 --bots script.toml,random"},
    {"Odds", "odds game.carc --turn 30 --then 'draw U' --option tiny-city=2"},
    {"OddsAtTheEnd", "odds game.carc"},
    {"SimulatedOdds", "odds game.carc --turn 60 --simulate --games 20 --bots script.toml --seed 3"},
    {"TilesOfAGame", "odds game.carc --turn 20 --tiles 'monastery, pennant' --at-least 2 --within 9"},
    {"TilesOfAFreshPile", "odds --expansions base --players 3 --tiles monastery --at-most 1 --next p2"},
    {"ARace", "odds --left 'A, 2 B, 3 other' --needs p1=A --needs p2=B"},
    {"EachKind", "odds --left 'A, 2 B, 3 other'"},
    {"Advice", "advise game.carc --turn 55 --games 8 --moves 3 --bots script.toml"},
    {"AdviceOnAnotherTile", "advise game.carc --turn 3 --tile U --games 4 --moves 2 --bots random"},
    {"ExactAdvice", "advise game.carc --turn 70"},
    {"Review", "advise game.carc --turn 6 --review --player p2 --games 4 --moves 2 --bots random"},
};

INSTANTIATE_TEST_SUITE_P(, EachPositionReport, testing::ValuesIn(kPositionQuestions),
                         testing::PrintToStringParamName());

TEST_F(Reports, TheCommandForATunedBotGivesTheSameDigest) {
  Output("carcsim tune --expansions base --games 16");
  const auto result = nlohmann::json::parse(
      Output("carcsim run --bots tuned.toml,random --expansions base --games 4 --html page.html --format json"));
  const std::string command = ShownText(folder_.Read("page.html"), "command");
  EXPECT_EQ(nlohmann::json::parse(Output(command + " --format json")).at("digest"), result.at("digest"));
}

TEST_F(Reports, ARunNamesGamesThatCanBeShownAgain) {
  const auto result = nlohmann::json::parse(
      Output("carcsim run --games 40 --expansions base --bots random --html run.html --format json"));
  const std::string page = folder_.Read("run.html");
  for (const auto& extreme : result.at("extremes")) {
    EXPECT_THAT(page,
                HasSubstr("<td>" + extreme.at("value").dump() + "</td><td>" + extreme.at("game").dump() + "</td>"));
  }
  Output(ShownText(page, "game-command"));
  EXPECT_THAT(folder_.Read("game.html"), HasSubstr("wins with " + result.at("score").at("max").dump() + " points"));
}

TEST_F(Reports, AGameIsTheSameFromItsJsonAndIsShownAsFarAsItHolds) {
  Output("carcsim game --expansions base --bots random > game.carc; carcsim replay game.carc --html game.html");
  EXPECT_EQ(Output("carcsim replay game.carc --format json | carcsim report - --html -"), folder_.Read("game.html"));
  EXPECT_THAT(Output("carcsim replay game.carc --turn 5 --html -"), HasSubstr("<h1>After 5 tiles, "));

  EXPECT_EQ(Shell("(head -n 30 game.carc; echo 'p1 place 40,40 0') | carcsim replay - --html cut.html").status, 1);
  EXPECT_THAT(folder_.Read("cut.html"), HasSubstr("Line 31 of its file fails"));
}

TEST_F(Reports, AShardSaysSoEvenWithoutGames) {
  const std::string job = "carcsim run --games 1 --expansions base --bots random --html - --shard ";
  const std::string pages = Output(job + "0/2; " + job + "1/2");
  EXPECT_THAT(pages, HasSubstr("This is one shard"));
  EXPECT_THAT(pages, HasSubstr("<h1>No games were played."));
}

TEST_F(Reports, BadRequestsAreRefusedBeforeAnythingIsPlayedOrLost) {
  Output(
      "carcsim run --games 2 --expansions base --bots random --out result.json; carcsim game --bots random > "
      "game.carc");
  const std::string saved = folder_.Read("result.json");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"report result.json", "--html is missing"},
           {"report result.json --html ./result.json", "would overwrite './result.json'"},
           {"report sum.toml --html page.html", "sum.toml"},
           {"run --games 1G --html missing/page.html", "missing/page.html"},
           {"run --games 1G --out result.json --html result.json", "would overwrite"},
           {"run --games 1G --out - --html -", "are both '-'"},
           {"replay game.carc --html game.carc", "would overwrite"},
           {"replay game.carc game.carc --html page.html", "one game"},
           {"list bots --html page.html", "only 'list tiles'"}}) {
    const Finished run = Shell("carcsim " + command);
    EXPECT_EQ(run.status, 2) << command;
    EXPECT_THAT(run.err, HasSubstr(cause)) << command;
  }
  EXPECT_EQ(folder_.Read("result.json"), saved);
  EXPECT_FALSE(std::filesystem::exists(folder_.Path("page.html")));
}

// Replaces each value at the top in turn. Drawing may refuse the result, but only as bad input.
int RefusalsOfDamage(nlohmann::json& whole) {
  int refusals = 0;
  for (nlohmann::json& value : whole) {
    const nlohmann::json sound = value;
    for (const nlohmann::json& damage : {nlohmann::json::array(), nlohmann::json(-1e300)}) {
      value = damage;
      try {
        ResultPage(ParseResult(whole.dump(), "result.json"));
      } catch (const InputError&) {
        ++refusals;
      }
    }
    value = sound;
  }
  return refusals;
}

TEST_F(Reports, ADamagedResultIsRefusedOrDrawnButNeverCrashes) {
  for (const std::string command : {"compare random random", "run --bots random", "tournament random random",
                                    "sweep --vary players=2,3 --bots random"}) {
    auto result = nlohmann::json::parse(Output("carcsim " + command + " --games 2 --expansions base --format json"));
    EXPECT_GT(RefusalsOfDamage(result), 10) << command;
  }
  const Finished run = Shell(
      "carcsim run --games 2 --bots random --format json | sed s/winning_margin/x/ | carcsim report - --html "
      "page.html");
  EXPECT_EQ(run.status, 2) << run;
}

TEST_F(Reports, AFormulaStaysTextInEveryCsv) {
  Output("carcsim game --expansions base --bots random > =1+1");
  const std::string small = " --games 4 --expansions base ";
  for (const std::string& command :
       std::vector<std::string>{"run --bots sum.toml --format csv" + small, "run --bots sum.toml --rows -" + small,
                                "compare sum.toml sum.toml --format csv" + small,
                                "tournament sum.toml random --format csv" + small, "replay =1+1 --format csv"}) {
    const std::string csv = Output("carcsim " + command);
    EXPECT_THAT(csv, HasSubstr("'=1+1")) << command;
    EXPECT_THAT(csv, Not(testing::ContainsRegex("(^|[,\n\"])="))) << command;
  }
}

}  // namespace
}  // namespace carcsim
