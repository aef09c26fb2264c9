#include "cli/odds/tile_question.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/odds/answer_parts.h"
#include "engine/records/notation.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/input/tile_choice.h"
#include "formats/input/tile_words.h"
#include "formats/results/result_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "platform/text/words.h"
#include "report/text/job_text.h"
#include "report/text/position_text.h"

namespace carcsim {
namespace {

constexpr int kQuestionDecimals = 4;
constexpr size_t kMaxKindsInQuestion = 24;

// Fills the three forms of an answer at once.
class QuestionSheet {
 public:
  QuestionSheet(const Ruleset& rules, const TilesLeft& left, std::optional<int> within, Json& answer)
      : rules_(rules), left_(left), draws_(left.draws), answer_(answer) {
    if (within && *within < draws_.tiles) draws_.order.resize(*within);
    std::vector<int> by_seat(draws_.players);
    for (const Seat seat : draws_.order) ++by_seat[seat];
    answer_["draws"] = by_seat;
  }

  void AskQuota(const std::string& name, const KindSet& kinds, Quota quota) {
    const int wanted = left_.InPile(kinds);
    const QuotaChances chances = ChancesOfQuota(draws_, wanted, left_.InHands(kinds), quota);
    answer_["question"] = "count";
    answer_["tiles"] = TileCountsJson(rules_, left_, kinds);
    answer_["matching"] = wanted;
    answer_["at_least"] = quota.least;
    answer_["at_most"] = quota.most < kLargestPile ? Json(quota.most) : Json();
    AddSeats(chances.by_seat);
    AddOutcome("any_player", "any one player", chances.any_player);
    AddOutcome("every_player", "every player", chances.every_player);
    AddOutcome("together", "all players together", chances.together);
    const std::string amount = quota.most == kLargestPile  ? fmt::format("at least {}", quota.least)
                               : quota.most == quota.least ? fmt::format("exactly {}", quota.least)
                                                           : fmt::format("{} to {}", quota.least, quota.most);
    text_ = fmt::format("{}: {}\nThe chance of getting {} of them{}:\n{}", Printable(name), MatchesText(kinds), amount,
                        WithinText(), table_.Text());
  }

  void AskRace(const std::vector<KindSet>& needs) {
    std::vector<SeatSet> wanted_by;
    for (size_t kind = 0; kind < left_.counts.size(); ++kind) {
      SeatSet seats;
      for (Seat seat = 0; seat < draws_.players; ++seat) seats.Set(seat, needs[seat][kind]);
      if (!seats.Empty()) wanted_by.insert(wanted_by.end(), left_.counts[kind], seats);
    }
    const auto holder =
        std::ranges::find_if(left_.held, [&](HeldTile held) { return needs[held.seat][Index(held.tile)]; });
    RaceChances chances{.first = std::vector<Chance>(draws_.players)};
    if (holder == left_.held.end()) {
      chances = ChancesOfRace(draws_, wanted_by);
    } else {
      chances.first[holder->seat] = Certainty();
    }
    answer_["question"] = "first";
    Json tiles = Json::array();
    for (Seat seat = 0; seat < draws_.players; ++seat) {
      tiles.push_back(TileCountsJson(rules_, left_, needs[seat]));
      if (needs[seat].any()) text_ += fmt::format("{} needs one of {}\n", PlayerName(seat), MatchesText(needs[seat]));
    }
    answer_["needs"] = tiles;
    AddSeats(chances.first);
    AddOutcome("nobody", "nobody", chances.nobody);
    text_ += fmt::format("The chance of being the first to get theirs{}:\n{}", WithinText(), table_.Text());
  }

  void AskEachKind() {
    std::vector<TextTable::Column> columns = {{"tile", Align::kLeft}, {"edges", Align::kLeft}, {"left"}};
    std::vector<std::string> headings = {"id", "edges", "count"};
    for (Seat seat = 0; seat < draws_.players; ++seat) {
      columns.push_back({PlayerName(seat)});
      headings.push_back("chance_" + PlayerName(seat));
    }
    TextTable table(columns);
    csv_ = CsvLine(headings);
    Json tiles = Json::array();
    for (size_t kind = 0; kind < left_.counts.size(); ++kind) {
      const TileType& tile = rules_.types()[kind];
      const int count = left_.counts[kind];
      if (count == 0) continue;
      std::vector<std::string> cells = {TileText(tile), EdgeLetters(tile), std::to_string(count)};
      std::vector<std::string> values = {std::string(tile.id), cells[1], cells[2]};
      std::vector<Chance> chances;
      for (Seat seat = 0; seat < draws_.players; ++seat) {
        chances.push_back(ChanceOfAny(draws_.tiles, draws_.Of(seat), count));
        cells.push_back(PercentText(chances.back()));
        values.push_back(fmt::to_string(chances.back().value));
      }
      table.AddRow(cells);
      csv_ += CsvLine(values);
      tiles.push_back({{"id", tile.id}, {"edges", EdgeLetters(tile)}, {"count", count}});
      PutChances(tiles.back(), "chance", chances);
    }
    answer_["question"] = "each_kind";
    answer_["tiles"] = tiles;
    text_ = fmt::format("The chance of drawing at least one{}:\n{}", WithinText(), table.Text());
  }

  const std::string& text() const { return text_; }
  const std::string& csv() const { return csv_; }

 private:
  std::string MatchesText(const KindSet& kinds) const {
    const int count = left_.InPile(kinds);
    const PerSeat<int> by_seat = left_.InHands(kinds);
    const int held = std::accumulate(by_seat.begin(), by_seat.end(), 0);
    return fmt::format("{} left{}{}.", CountedText(count, "tile"),
                       count == 0 ? "" : " (" + TileCountsText(rules_, left_, kinds, kMaxKindsInQuestion) + ")",
                       held == 0 ? "" : fmt::format(", and {} in hand", held));
  }

  std::string WithinText() const {
    if (std::ssize(draws_.order) == draws_.tiles) return "";
    return fmt::format(" within the next {} from the pile", CountedText(draws_.order.size(), "draw"));
  }

  void AddRow(const std::string& key, const std::string& label, const Chance& chance) {
    table_.AddRow({label, PercentText(chance, kQuestionDecimals), chance.exact});
    // A spreadsheet would take a bare 5/7 for a date.
    const size_t slash = chance.exact.find('/');
    csv_ += CsvLine(std::array{key, fmt::to_string(chance.value), chance.exact.substr(0, slash),
                               slash == std::string::npos ? std::string("1") : chance.exact.substr(slash + 1)});
  }
  void AddSeats(std::span<const Chance> chances) {
    PutChances(answer_, "chance", chances);
    for (Seat seat = 0; seat < draws_.players; ++seat) AddRow(PlayerName(seat), PlayerName(seat), chances[seat]);
  }
  void AddOutcome(const std::string& key, const std::string& label, const Chance& chance) {
    answer_[key] = {{"chance", chance.value}, {"chance_exact", chance.exact}};
    AddRow(key, label, chance);
  }

  const Ruleset& rules_;
  const TilesLeft& left_;
  Draws draws_;
  Json& answer_;
  TextTable table_{{{"who", Align::kLeft}, {"chance"}, {"exactly", Align::kLeft}}};
  std::string text_, csv_ = "who,chance,numerator,denominator\n";
};

auto UnderFlag(std::string_view flag, const auto& parse) {
  try {
    return parse();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", flag, error.what()));
  }
}

}  // namespace

Seat ParsePlayer(std::string_view text, int players) {
  const std::string word = Lowercase(Trim(text));
  const std::optional<int> number = ParseNumber(word.substr(word.starts_with('p')));
  if (!number || *number < 1 || *number > players) {
    throw InputError(fmt::format("expected a player from p1 to p{}, not {}", players, Quote(text)));
  }
  return *number - 1;
}

void TileQuestion::Declare(Flags& flags) {
  flags.Section("A question on tiles");
  flags.Values("--tiles", "TILES", "Ids, letters, edge patterns (CCxF) or features (monastery, pennant)",
               [this](const FlagValues& given) { tiles_ = fmt::format("{} ", fmt::join(given.items, ", ")); });
  flags.Integer("--at-least", "K", "How many of them a player is to get (1)", least_, {0, kLargestPile});
  flags.Integer("--at-most", "K", "And how many at most", most_, {0, kLargestPile});
  flags.Pairs("--needs", "PLAYER=TILES", "Asks who gets one of their tiles first; repeatable",
              [this](const std::string& player, const std::string& tiles) { needs_.emplace_back(player, tiles); });
  flags.Integer("--within", "N", "Counts only the next N draws, of all players together", within_, {0, kLargestPile});
}

bool TileQuestion::IsAsked() const {
  if (!tiles_.empty() && !needs_.empty()) throw InputError("--tiles and --needs are two questions; ask one at a time");
  if (tiles_.empty() && (least_ || most_)) throw InputError("--at-least and --at-most count the tiles of --tiles");
  if (least_ && most_ && *least_ > *most_) throw InputError("--at-least is above --at-most");
  return !tiles_.empty() || !needs_.empty() || within_;
}

NamedSets TileQuestion::SetsNamed(const Ruleset& rules) const {
  NamedSets named;
  if (!tiles_.empty()) UnderFlag("--tiles", [&] { named.AddChoice(rules, tiles_); });
  for (const auto& need : needs_) UnderFlag("--needs", [&] { named.AddChoice(rules, need.second); });
  return named;
}

Presentation TileQuestion::Answer(const Ruleset& rules, const TilesLeft& left, const RecordedPosition* position) const {
  Json answer = {{"format_version", kResultFormatVersion}, {"kind", "draws"}, {"method", "exact"}};
  position != nullptr ? PutPosition(answer, *position) : PutPile(answer, rules, left);
  answer["caveats"] = CaveatsJson(left);
  answer["asked"] = {{"tiles", Trim(tiles_)}, {"needs", needs_}, {"within", within_ ? Json(*within_) : Json()}};
  QuestionSheet sheet(rules, left, within_, answer);
  if (!tiles_.empty()) {
    sheet.AskQuota(std::string(Trim(tiles_)), UnderFlag("--tiles", [&] { return ChooseTiles(rules, tiles_); }),
                   {least_.value_or(most_ ? 0 : 1), most_.value_or(kLargestPile)});
  } else if (!needs_.empty()) {
    std::vector<KindSet> needs(left.draws.players);
    for (const auto& need : needs_) {
      UnderFlag("--needs",
                [&] { needs[ParsePlayer(need.first, left.draws.players)] |= ChooseTiles(rules, need.second); });
    }
    sheet.AskRace(needs);
  } else {
    sheet.AskEachKind();
  }
  const std::string heading = position != nullptr
                                  ? PositionHeading(position->state)
                                  : fmt::format("{}\n{} {}\n", Styled(RulesText(rules.config()), Style::kBold),
                                                TilesLeftText(rules, left), TieRuleText(rules.config()));
  return {heading + CountingText(left, false) + "\n" + sheet.text(), JsonText(answer), sheet.csv()};
}

}  // namespace carcsim
