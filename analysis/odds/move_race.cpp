#include "analysis/odds/move_race.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

#include "analysis/tally.h"

namespace carcsim {
namespace {

constexpr size_t kFinalists = 4;
constexpr size_t kMinRounds = 3;
constexpr uint64_t kMinRaceDecks = 16;
constexpr double kConfidenceToDrop = 0.99;
constexpr double kNormalPeak = 0.4;  // The chance of a win that a margin of one deviation adds to an even game.

SampleSums SamplesOfMove(const v1::MoveSums& sums, const v1::Moments& moments) {
  return {std::accumulate(sums.batch_decks().begin(), sums.batch_decks().end(), uint64_t{0}), moments.sum(),
          Squares(moments)};
}

using BatchSums = google::protobuf::RepeatedField<int64_t>;

// `unit` is a whole win, or a point.
Estimate PairedGap(const v1::MoveSums& sums, const BatchSums& first, const BatchSums& second, double unit,
                   double confidence) {
  const double decks = SamplesOfMove(sums, {}).count;
  double mean = 0, squares = 0;
  for (int batch = 0; batch < first.size(); ++batch) mean += first[batch] - second[batch];
  mean /= decks;
  for (int batch = 0; batch < first.size(); ++batch) {
    squares += std::pow(first[batch] - second[batch] - mean * sums.batch_decks(batch), 2);
  }
  const uint64_t batches = std::ranges::count_if(sums.batch_decks(), std::identity());
  if (batches < 2) return {.value = mean / unit};
  // As in EstimateRate, z^2 imagined decks that are a unit apart keep the interval from closing up.
  const double imagined = NormalCriticalValue(confidence) * unit;
  const double error = std::sqrt(squares * batches / (batches - 1) + imagined * imagined) / decks;
  const double reach = StudentCriticalValue(batches, confidence) * error;
  return {mean / unit, Interval{(mean - reach) / unit, (mean + reach) / unit}};
}

void MoveEstimate(Estimate& estimate, double value) {
  estimate.value = value;
  if (!estimate.interval) return;
  estimate.interval = {std::min(estimate.interval->low, value), std::max(estimate.interval->high, value)};
}

}  // namespace

MoveFigures FiguresOf(const v1::MoveSums& sums) {
  return {EstimateRate(SamplesOfMove(sums, sums.wins()), kWholeWin), EstimateMean(SamplesOfMove(sums, sums.margin()))};
}

MoveFigures GapBetween(const v1::MoveSums& first, const v1::MoveSums& second, double confidence) {
  Estimate wins = PairedGap(first, first.batch_wins(), second.batch_wins(), kWholeWin, confidence);
  if (wins.interval) wins.interval = {std::max(-1.0, wins.interval->low), std::min(1.0, wins.interval->high)};
  return {wins, PairedGap(first, first.batch_margins(), second.batch_margins(), 1, confidence)};
}

bool IsClearLead(const MoveFigures& gap) {
  const auto is_clear = [](const Estimate& lead) { return lead.interval && lead.interval->low > 0; };
  return is_clear(gap.win_rate) || (gap.win_rate.value >= 0 && is_clear(gap.margin));
}

MoveRace::MoveRace(int moves, uint64_t decks) : entrants_(moves), ends_{decks}, sums_(moves), leaders_(moves) {
  while (ends_.front() >= 2 * kMinRaceDecks && (ends_.size() < kMinRounds || PlacesIn(ends_.size() - 1) > kFinalists)) {
    ends_.insert(ends_.begin(), ends_.front() / 2);
  }
  std::iota(leaders_.begin(), leaders_.end(), 0);
  PlanHeats();
}

size_t MoveRace::PlacesIn(size_t round) const {
  return std::max(std::min(kFinalists, entrants_), (entrants_ + (1U << round) - 1) >> round);
}

uint64_t MoveRace::PlannedGames() const {
  uint64_t games = 0;
  for (size_t round = 0; round < ends_.size(); ++round) {
    games += PlacesIn(round) * (ends_[round] - (round == 0 ? 0 : ends_[round - 1]));
  }
  return games;
}

void MoveRace::PlanHeats() {
  if (sums_.size() > entrants_) {
    const int late = static_cast<int>(sums_.size()) - 1;
    if (!IsFinalist(late)) QueueNextRound({&late, 1});
    return;
  }
  if (rounds_begun_ < ends_.size()) {
    if (rounds_begun_ > 0) leaders_ = Survivors(std::move(leaders_), PlacesIn(rounds_begun_));
    ++rounds_begun_;
    return QueueNextRound(leaders_);
  }
  // A dropped move that would rank among the first goes on, so that those rest on all the decks.
  std::ranges::copy_if(contenders_, std::back_inserter(leaders_), [&](int move) { return IsFinalist(move); });
  winner_ = std::ranges::max(leaders_, {}, [&](int move) {
    return std::tuple(sums_[move].back().wins().sum(), sums_[move].back().margin().sum(), -move);
  });
  contenders_ = DroppedContenders(games_ < PlannedGames() * 9 / 8 ? kFinalists - 1 : 1);
  QueueNextRound(contenders_);
}

void MoveRace::AddLateMove() {
  sums_.emplace_back();
  PlanHeats();
}

void MoveRace::QueueNextRound(std::span<const int> moves) {
  std::map<size_t, std::vector<int>> by_round;
  for (const int move : moves) by_round[sums_[move].size()].push_back(move);
  for (const auto& [round, players] : by_round)
    heats_.push_back({players, {round == 0 ? 0 : ends_[round - 1], ends_[round]}});
}

void MoveRace::Absorb(std::vector<v1::MoveSums> played) {
  const Heat& heat = heats_.front();
  games_ += heat.moves.size() * heat.decks.size();
  for (size_t index = 0; index < heat.moves.size(); ++index) {
    std::vector<v1::MoveSums>& sums = sums_[heat.moves[index]];
    if (!sums.empty()) Add(sums.back(), played[index]);
    sums.push_back(std::move(played[index]));
  }
  heats_.pop_front();
  if (heats_.empty()) PlanHeats();
}

// Margins say more than wins do, so both count.
std::vector<int> MoveRace::Survivors(std::vector<int> moves, size_t places) const {
  double variance = 0;
  for (const int move : moves) variance += SamplesOfMove(sums_[move].back(), sums_[move].back().margin()).Variance();
  const double wins_for_point = kWholeWin * kNormalPeak / std::sqrt(std::max(1.0, variance / moves.size()));
  std::ranges::sort(moves, {}, [&](int move) {
    const v1::MoveSums& sums = sums_[move].back();
    return std::pair(-(sums.wins().sum() + sums.margin().sum() * wins_for_point), move);
  });
  moves.resize(std::min(moves.size(), places));
  const v1::MoveSums& leader = sums_[moves.front()].back();
  std::erase_if(moves,
                [&](int move) { return IsClearLead(GapBetween(leader, sums_[move].back(), kConfidenceToDrop)); });
  return moves;
}

std::vector<int> MoveRace::DroppedContenders(size_t finalists_to_beat) const {
  std::vector<int> contenders;
  size_t finalists = 0;
  for (const RankedMove& ranked : Ranking()) {
    if (IsFinalist(ranked.move) && ++finalists == finalists_to_beat) break;
    if (!IsFinalist(ranked.move) && (finalists == 0 || !IsClearLead(ranked.behind))) contenders.push_back(ranked.move);
    if (finalists > 0 && contenders.size() >= kFinalists) break;
  }
  return contenders;
}

std::vector<RankedMove> MoveRace::Ranking() const {
  const MoveFigures overall = FiguresOf(sums_[winner_].back());
  std::vector<RankedMove> ranking;
  for (int move = 0; move < std::ssize(sums_); ++move) {
    const size_t round = sums_[move].size() - 1;
    MoveFigures figures = FiguresOf(sums_[move].back());
    if (!IsFinalist(move)) {
      const MoveFigures shared = FiguresOf(sums_[winner_][round]);
      const double share = shared.win_rate.value > 0 ? figures.win_rate.value / shared.win_rate.value : 0;
      if (shared.win_rate.value > 0) MoveEstimate(figures.win_rate, std::min(1.0, share * overall.win_rate.value));
      MoveEstimate(figures.margin, overall.margin.value + (figures.margin.value - shared.margin.value));
    }
    ranking.push_back({.move = move, .games = ends_[round], .figures = figures});
  }
  std::ranges::sort(ranking, {}, [&](const RankedMove& ranked) {
    return std::tuple(-ranked.figures.win_rate.value, -ranked.figures.margin.value, !IsFinalist(ranked.move),
                      ranked.move);
  });
  const int best =
      std::ranges::find_if(ranking, [&](const RankedMove& ranked) { return IsFinalist(ranked.move); })->move;
  for (RankedMove& ranked : ranking) {
    const size_t round = sums_[ranked.move].size() - 1;
    ranked.behind = ranked.move == best ? MoveFigures{{0, Interval{}}, {0, Interval{}}}
                                        : GapBetween(sums_[best][round], sums_[ranked.move][round]);
  }
  // The tied moves are one group at the top. It reaches to the last move that played all the decks without falling
  // clearly behind, and on to the next that did fall behind. A dropped move below that owes its wide interval to its
  // few games, and is not as good as the first for that.
  const auto is_behind = [](const RankedMove& ranked) { return IsClearLead(ranked.behind); };
  const auto last_tied = std::find_if(ranking.rbegin(), ranking.rend(), [&](const RankedMove& ranked) {
    return IsFinalist(ranked.move) && !is_behind(ranked);
  });
  for (auto worse = std::find_if(last_tied.base(), ranking.end(), is_behind); worse != ranking.end(); ++worse) {
    worse->clearly_worse = true;
  }
  return ranking;
}

}  // namespace carcsim
