#include "cli/studies/tournament_result.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/comparison.h"
#include "analysis/ratings.h"
#include "analysis/tally.h"
#include "cli/output/terminal.h"
#include "cli/output/text_table.h"
#include "cli/results/job_text.h"
#include "cli/results/message_json.h"
#include "cli/results/result_json.h"
#include "cli/results/result_text.h"
#include "engine/text/input_error.h"
#include "worker/match_of_job.h"

namespace carcsim {
namespace {

// One bot's view of a meeting.
struct CrossCell {
  uint64_t games = 0;
  Estimate share, margin;
};

Estimate SeenFromOtherSide(const Estimate& estimate, double sum_of_both) {
  Estimate other{.value = sum_of_both - estimate.value};
  if (estimate.interval) other.interval = {sum_of_both - estimate.interval->high, sum_of_both - estimate.interval->low};
  return other;
}

PairingScore ScoreOfMeeting(Meeting meeting, const v1::Tally& tally) {
  PairingScore score{meeting.first, meeting.second};
  const double wins_of_both = tally.decks() == 0 ? 0 : tally.bots(0).wins().sum() + tally.bots(1).wins().sum();
  if (wins_of_both == 0) return score;
  score.share = ShareOfWins(tally, kConfidence).value;
  // Where the field takes most wins, a deck says less about these two.
  score.decks = std::min<double>(tally.decks(), wins_of_both / (2 * kWholeWin));
  const double variance_of_lead = DeckSamples(tally.comparison().wins(), tally.decks()).Variance() * tally.decks();
  score.variance = variance_of_lead / (4 * wins_of_both * wins_of_both) * score.decks;
  return score;
}

int EntrantsOf(std::span<const v1::Result> results) {
  const bool are_comparisons = std::ranges::all_of(results, [](const auto& result) { return result.job().compare(); });
  for (int bots = 2; are_comparisons && bots <= kMostEntrants; ++bots) {
    if (bots * (bots - 1) / 2 == std::ssize(results)) return bots;
  }
  throw InputError("the tournament's results are not those of a round robin");
}

class Standings {
 public:
  Standings(std::span<const v1::Result> results, double wall_seconds)
      : results_(results),
        totals_(results),
        count_(EntrantsOf(results)),
        bots_(count_),
        cells_(count_),
        ranking_(count_) {
    totals_.wall_seconds = wall_seconds;
    for (std::vector<CrossCell>& row : cells_) row.resize(count_);
    const double confidence = TournamentConfidence(count_);
    std::vector<PairingScore> scores;
    for (const Meeting meeting : RoundRobin(count_)) {
      const v1::Result& result = results[scores.size()];
      const CrossCell cell{result.tally().games(), ShareOfWins(result.tally(), confidence),
                           LeadInScore(result.tally(), confidence)};
      cells_[meeting.first][meeting.second] = cell;
      cells_[meeting.second][meeting.first] = {cell.games, SeenFromOtherSide(cell.share, 1),
                                               SeenFromOtherSide(cell.margin, 0)};
      bots_[meeting.first] = result.job().bots(0);
      bots_[meeting.second] = result.job().bots(1);
      scores.push_back(ScoreOfMeeting(meeting, result.tally()));
    }
    ratings_ = RateBots(count_, scores, confidence);
    std::iota(ranking_.begin(), ranking_.end(), 0);
    std::ranges::sort(ranking_, {}, [&](int bot) { return std::pair(-ratings_[bot].elo, bot); });
  }

  const StudyTotals& totals() const { return totals_; }

  std::string Text() const {
    const v1::Job& job = results_.front().job();
    std::string setting = fmt::format("{}, seed {}", RulesText(MatchOfJob(job).rules), job.seed());
    if (job.bots_size() > 2) setting += fmt::format(", {} in the other seats", Printable(job.bots(2).name()));
    std::vector<TextTable::Column> columns = {{"#"}, {"bot", Align::kLeft}, {"Elo"}, {"interval"}};
    for (int rank = 1; rank <= count_; ++rank) columns.push_back({fmt::format("against {}", rank)});
    TextTable table(columns);
    for (int rank = 0; rank < count_; ++rank) {
      const int bot = ranking_[rank];
      std::vector<std::string> cells = {std::to_string(rank + 1), bots_[bot].name(),
                                        fmt::format("{:.0f}", ratings_[bot].elo),
                                        rank == 0 ? "" : RangeText(ratings_[bot])};
      for (const int other : ranking_) cells.push_back(other == bot ? "" : RateText(cells_[bot][other].share));
      table.AddRow(cells);
    }
    return totals_.Heading(fmt::format("A round robin of {} bots", count_), setting) + "\n" + table.Text() +
           "\nElo is relative to the first. A cell is the row's share of the wins that went to those two bots.\n"
           "The intervals hold all together, 95% of the time.\n" +
           totals_.Footer();
  }

  Json AsJson(const StudyLimits& limits) const {
    Json plan = MessageJson(results_.front().job());
    plan = {{"rules", plan["rules"]},
            {"bots", Json::array()},
            {"field", plan["bots"].size() > 2 ? plan["bots"][2] : Json()},
            {"seed", plan["seed"]}};
    for (const v1::Bot& bot : bots_) plan["bots"].push_back(MessageJson(bot));
    limits.AddTo(plan);
    Json json = totals_.Header("tournament", plan);
    for (int bot = 0; bot < count_; ++bot) {
      const auto bound = [](const std::optional<double>& elo) { return elo ? Json(*elo) : Json(); };
      json["bots"].push_back({{"name", bots_[bot].name()},
                              {"rank", std::ranges::find(ranking_, bot) - ranking_.begin() + 1},
                              {"elo", ratings_[bot].elo},
                              {"elo_interval", Json::array({bound(ratings_[bot].low), bound(ratings_[bot].high)})}});
    }
    for (int bot = 0; bot < count_; ++bot) {
      Json row = Json::array();
      for (int other = 0; other < count_; ++other) row.push_back(other == bot ? Json() : CellJson(cells_[bot][other]));
      json["cross_table"].push_back(row);
    }
    json["results"] = ResultsJson(results_);
    return json;
  }

  std::string Csv() const {
    std::vector<std::string> headings = {"bot", "elo", "elo_low", "elo_high", "opponent", "games"};
    AddCsvHeadings("win_rate", headings);
    AddCsvHeadings("margin", headings);
    std::string text = CsvLine(headings);
    const auto bound = [](const std::optional<double>& elo) { return elo ? fmt::format("{}", *elo) : ""; };
    for (const int bot : ranking_) {
      for (const int other : ranking_) {
        if (other == bot) continue;
        const Rating& rating = ratings_[bot];
        std::vector<std::string> cells = {bots_[bot].name(),   bound(rating.elo),
                                          bound(rating.low),   bound(rating.high),
                                          bots_[other].name(), std::to_string(cells_[bot][other].games)};
        AddCsvCells(cells_[bot][other].share, cells);
        AddCsvCells(cells_[bot][other].margin, cells);
        text += CsvLine(cells);
      }
    }
    return text;
  }

 private:
  static std::string RangeText(const Rating& rating) {
    if (rating.low && rating.high) return fmt::format("{:.0f} to {:.0f}", *rating.low, *rating.high);
    if (rating.high) return fmt::format("below {:.0f}", *rating.high);
    return rating.low ? fmt::format("above {:.0f}", *rating.low) : "unknown";
  }

  static Json CellJson(const CrossCell& cell) {
    Json json = {{"games", cell.games}};
    PutEstimate(json, "win_rate", cell.share);
    PutEstimate(json, "margin", cell.margin);
    return json;
  }

  std::span<const v1::Result> results_;
  StudyTotals totals_;
  int count_;
  std::vector<v1::Bot> bots_;
  std::vector<std::vector<CrossCell>> cells_;
  std::vector<Rating> ratings_;
  std::vector<int> ranking_;
};

}  // namespace

std::vector<Meeting> RoundRobin(int bots) {
  std::vector<Meeting> meetings;
  for (int first = 0; first < bots; ++first) {
    for (int second = first + 1; second < bots; ++second) meetings.push_back({first, second});
  }
  return meetings;
}

// Any two bots have a share of wins, a margin, and a gap in rating that is shown if one of them comes first.
double TournamentConfidence(int bots) { return ConfidenceForEach(3 * bots * (bots - 1) / 2); }

PresentedStudy PresentTournament(std::span<const v1::Result> results, double wall_seconds, const StudyLimits& limits) {
  const Standings standings(results, wall_seconds);
  return {{standings.Text(), JsonText(standings.AsJson(limits)), standings.Csv()}, standings.totals().Status()};
}

}  // namespace carcsim
