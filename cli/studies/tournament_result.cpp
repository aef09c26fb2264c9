#include "cli/studies/tournament_result.h"

#include <fmt/core.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/comparison.h"
#include "analysis/job.h"
#include "analysis/ratings.h"
#include "engine/text/input_error.h"
#include "formats/results/result_json.h"
#include "platform/json/message_json.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "report/text/job_text.h"
#include "report/text/result_text.h"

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

constexpr const char* kNoRoundRobin = "the tournament's results are not those of a round robin";

// The meeting, with its bots in the order of the job's.
Meeting AsSeated(Meeting meeting, std::span<const v1::Bot> entrants, const v1::Job& job) {
  using google::protobuf::util::MessageDifferencer;
  for (const Meeting seated : {meeting, Meeting{meeting.second, meeting.first}}) {
    if (job.compare() && MessageDifferencer::Equals(job.bots(0), entrants[seated.first]) &&
        MessageDifferencer::Equals(job.bots(1), entrants[seated.second])) {
      return seated;
    }
  }
  throw InputError(kNoRoundRobin);
}

int CheckedEntrants(size_t bots, size_t meetings) {
  if (bots < 2 || bots > kMaxEntrants || bots * (bots - 1) / 2 != meetings) throw InputError(kNoRoundRobin);
  return static_cast<int>(bots);
}

// Release 1.0 gave each meeting decks of its own.
MeetingDecks DecksOfMeetings(std::span<const v1::Result> results) {
  const v1::Result& first = results.front();
  if (results.size() == 1 || results.back().job().first_deck() != first.job().first_deck())
    return MeetingDecks::kSeparate;
  const auto has_same_decks = [&](const v1::Result& result) {
    return std::ranges::equal(result.deck_ranges(), first.deck_ranges(), [](const auto& a, const auto& b) {
      return a.begin() == b.begin() && a.end() == b.end();
    });
  };
  return std::ranges::all_of(results, has_same_decks) ? MeetingDecks::kSame : MeetingDecks::kOverlapping;
}

class Standings {
 public:
  Standings(std::span<const v1::Bot> entrants, std::span<const v1::Result> results, double wall_seconds)
      : results_(results),
        totals_(results),
        count_(CheckedEntrants(entrants.size(), results.size())),
        bots_(entrants),
        cells_(count_),
        ranking_(count_) {
    totals_.wall_seconds = wall_seconds;
    for (std::vector<CrossCell>& row : cells_) row.resize(count_);
    const double confidence = TournamentConfidence(count_);
    std::vector<PairingScore> scores;
    for (const Meeting listed : RoundRobin(count_)) {
      const v1::Result& result = results[scores.size()];
      const Meeting meeting = AsSeated(listed, entrants, result.job());
      const CrossCell cell{result.tally().games(), ShareOfWins(result.tally(), confidence),
                           LeadInScore(result.tally(), confidence)};
      cells_[meeting.first][meeting.second] = cell;
      cells_[meeting.second][meeting.first] = {cell.games, SeenFromOtherSide(cell.share, 1),
                                               SeenFromOtherSide(cell.margin, 0)};
      scores.push_back(ScoreOfMeeting(meeting.first, meeting.second, result.tally()));
    }
    ratings_ = RateBots(count_, scores, confidence, DecksOfMeetings(results));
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
  std::span<const v1::Bot> bots_;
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

PresentedStudy PresentTournament(std::span<const v1::Bot> entrants, std::span<const v1::Result> results,
                                 double wall_seconds, const StudyLimits& limits) {
  const Standings standings(entrants, results, wall_seconds);
  return {{standings.Text(), JsonText(standings.AsJson(limits)), standings.Csv()}, standings.totals().Status()};
}

}  // namespace carcsim
