#include "analysis/tally_builder.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "analysis/stopping.h"
#include "analysis/tally.h"

namespace carcsim {
namespace {

// One quantity: its total in the open deck, and the moments of the ended decks' totals.
class DeckSum {
 public:
  void Add(int value) { open_ += value; }
  int64_t open() const { return open_; }
  void EndDeck() {
    sum_ += open_;
    squares_ += static_cast<uint64_t>(open_ * open_);
    open_ = 0;
  }
  void MoveTo(v1::Moments& moments) {
    moments.set_sum(sum_);
    moments.set_squares(static_cast<uint64_t>(squares_));
    moments.set_squares_high(static_cast<uint64_t>(squares_ >> 64));
    *this = {};
  }

 private:
  int64_t open_ = 0;
  int64_t sum_ = 0;
  Uint128 squares_ = 0;
};

// A histogram that grows to hold any value, and soon stops growing.
class ValueCounts {
 public:
  void Add(int value) {
    if (static_cast<size_t>(value - lowest_) >= counts_.size()) [[unlikely]] {
      Reach(value);
    }
    ++counts_[value - lowest_];
  }
  void MoveTo(v1::Histogram& histogram) {
    const auto first = std::ranges::find_if(counts_, std::identity());
    const auto last = std::find_if(counts_.rbegin(), counts_.rend(), std::identity()).base();
    histogram.set_lowest(lowest_ + static_cast<int>(first - counts_.begin()));
    histogram.mutable_counts()->Add(first, last);
    std::fill(first, last, 0);
  }

 private:
  void Reach(int value) {
    constexpr int kSpare = 64;
    if (value < lowest_) {
      counts_.insert(counts_.begin(), lowest_ - value + kSpare, 0);
      lowest_ = value - kSpare;
    } else {
      counts_.resize(value - lowest_ + kSpare);
    }
  }

  int lowest_ = 0;
  std::vector<uint64_t> counts_;
};

template <typename Beyond>
class ExtremeGame {
 public:
  void Add(uint64_t game, int value) {
    if (game_ == kNone || Beyond()(value, value_) || (value == value_ && game < game_)) {
      game_ = game;
      value_ = value;
    }
  }
  void MoveTo(v1::Extreme& extreme) {
    extreme.set_game(std::exchange(game_, kNone));
    extreme.set_value(value_);
  }

 private:
  static constexpr uint64_t kNone = std::numeric_limits<uint64_t>::max();
  uint64_t game_ = kNone;
  int value_ = 0;
};

// Sums for only those point sources, or events, that the rules have: the base game pays for no others.
template <typename Kind>
class NamedSums {
 public:
  NamedSums(int kinds, const RulesConfig& rules) {
    for (int kind = 0; kind < kinds; ++kind) {
      if (CanOccur(static_cast<Kind>(kind), rules)) entries_.push_back({.kind = kind});
    }
  }
  void Add(const auto& by_kind) {
    for (Entry& entry : entries_) entry.sum.Add(by_kind[entry.kind]);
  }
  void AddDifference(const NamedSums& first, const NamedSums& second) {
    for (size_t i = 0; i < entries_.size(); ++i) {
      entries_[i].sum.Add(first.entries_[i].sum.open() - second.entries_[i].sum.open());
    }
  }
  void EndDeck() {
    for (Entry& entry : entries_) entry.sum.EndDeck();
  }
  void MoveTo(google::protobuf::Map<std::string, v1::Moments>& by_name) {
    for (Entry& entry : entries_) entry.sum.MoveTo(by_name[std::string(Name(static_cast<Kind>(entry.kind)))]);
  }

 private:
  struct Entry {
    DeckSum sum;
    int kind;
  };
  std::vector<Entry> entries_;
};

struct SideSums {
  explicit SideSums(const RulesConfig& rules) : points(kPointSources, rules) {}

  void EndDeck() {
    score.EndDeck();
    wins.EndDeck();
    margin.EndDeck();
    points.EndDeck();
  }
  void MoveTo(v1::Side& side) {
    scores.MoveTo(*side.mutable_scores());
    score.MoveTo(*side.mutable_score());
    wins.MoveTo(*side.mutable_wins());
    margin.MoveTo(*side.mutable_margin());
    points.MoveTo(*side.mutable_points());
  }

  ValueCounts scores;
  DeckSum score, wins, margin;
  NamedSums<PointSource> points;
};

class ComparisonSums {
 public:
  explicit ComparisonSums(const RulesConfig& rules) : players_(rules.players), points_(kPointSources, rules) {}

  // The deck must still be open in `a` and `b`.
  void AddDeck(uint64_t deck, const SideSums& a, const SideSums& b, int64_t total_score, bool played_differently) {
    if (played_differently) {
      score_.Add(a.score.open() - b.score.open());
      wins_.Add(a.wins.open() - b.wins.open());
      points_.AddDifference(a.points, b.points);
    }
    win_counts_.Add(wins_.open());
    AddToStage(stages_[NextCheckpoint(deck)], total_score);
    decks_played_differently_ += played_differently;
    score_.EndDeck();
    wins_.EndDeck();
    points_.EndDeck();
  }
  void MoveTo(v1::Comparison& comparison) {
    score_.MoveTo(*comparison.mutable_score());
    wins_.MoveTo(*comparison.mutable_wins());
    win_counts_.MoveTo(*comparison.mutable_win_counts());
    points_.MoveTo(*comparison.mutable_points());
    comparison.set_decks_played_differently(std::exchange(decks_played_differently_, 0));
    *comparison.mutable_stages() = std::exchange(stages_, {});
  }

 private:
  void AddToStage(v1::Stage& stage, int64_t total_score) const {
    stage.set_decks(stage.decks() + 1);
    AddSample(score_.open(), *stage.mutable_score());
    AddSample(wins_.open(), *stage.mutable_wins());
    stage.set_total_score(stage.total_score() + total_score);
    if (players_ != 2) return;
    stage.mutable_pairs()->Resize(5, 0);
    ++(*stage.mutable_pairs())[wins_.open() / kWholeWin + 2];
  }

  int players_;
  google::protobuf::Map<uint64_t, v1::Stage> stages_;
  DeckSum score_, wins_;
  ValueCounts win_counts_;
  NamedSums<PointSource> points_;
  uint64_t decks_played_differently_ = 0;
};

// The deck must still be open in both sides.
void AddToBatch(const SideSums& first_bot, const SideSums& starter, int64_t total_score, v1::Batch& batch) {
  batch.set_decks(batch.decks() + 1);
  batch.set_first_bot_score(batch.first_bot_score() + first_bot.score.open());
  batch.set_first_bot_wins(batch.first_bot_wins() + first_bot.wins.open());
  batch.set_first_bot_margin(batch.first_bot_margin() + first_bot.margin.open());
  batch.set_starter_score(batch.starter_score() + starter.score.open());
  batch.set_starter_wins(batch.starter_wins() + starter.wins.open());
  batch.set_total_score(batch.total_score() + total_score);
}

}  // namespace

class TallyBuilder::Impl {
 public:
  Impl(const Match& match, bool compare, bool batches)
      : players_(match.rules.players),
        games_per_deck_(GamesPerDeck(match)),
        compare_(compare),
        keeps_batches_(batches),
        seats_(players_, SideSums(match.rules)),
        bots_(match.bots.size(), SideSums(match.rules)),
        events_(kEvents, match.rules),
        comparison_(match.rules) {}

  void AddGame(uint64_t game, const GameOutcome& outcome) {
    int best = std::numeric_limits<int>::min();
    int second = best;
    int worst = std::numeric_limits<int>::max();
    for (int seat = 0; seat < players_; ++seat) {
      const int score = outcome.scores[seat];
      second = std::max(second, std::min(best, score));
      best = std::max(best, score);
      worst = std::min(worst, score);
    }
    const int share = kWholeWin / std::popcount(outcome.winners);
    for (int seat = 0; seat < players_; ++seat) {
      const int score = outcome.scores[seat];
      for (SideSums* side : {&seats_[seat], &bots_[outcome.seating[seat]]}) {
        side->scores.Add(score);
        side->score.Add(score);
        side->wins.Add(share * (outcome.winners >> seat & 1));
        side->margin.Add(score - (score == best ? second : best));
        side->points.Add(outcome.statistics.points[seat]);
      }
      total_score_.Add(score);
    }
    winning_margins_.Add(best - second);
    winning_margin_.Add(best - second);
    events_.Add(outcome.statistics.events);
    highest_.Add(game, best);
    lowest_.Add(game, worst);
    closest_.Add(game, best - second);
    widest_.Add(game, best - second);
    last_game_ = game;
    ++games_;
  }

  void EndDeck(bool played_differently) {
    const uint64_t deck = last_game_ / games_per_deck_;
    if (compare_) comparison_.AddDeck(deck, bots_[0], bots_[1], total_score_.open(), played_differently);
    if (keeps_batches_) AddToBatch(bots_[0], seats_[0], total_score_.open(), batches_[deck % kBatches]);
    for (SideSums& seat : seats_) seat.EndDeck();
    for (SideSums& bot : bots_) bot.EndDeck();
    total_score_.EndDeck();
    winning_margin_.EndDeck();
    events_.EndDeck();
    ++decks_;
  }

  v1::Tally Take() {
    v1::Tally tally;
    if (decks_ == 0) return tally;
    tally.set_games(std::exchange(games_, 0));
    tally.set_decks(std::exchange(decks_, 0));
    for (SideSums& seat : seats_) seat.MoveTo(*tally.add_seats());
    for (SideSums& bot : bots_) bot.MoveTo(*tally.add_bots());
    total_score_.MoveTo(*tally.mutable_total_score());
    winning_margins_.MoveTo(*tally.mutable_winning_margins());
    winning_margin_.MoveTo(*tally.mutable_winning_margin());
    events_.MoveTo(*tally.mutable_events());
    highest_.MoveTo(*tally.mutable_highest_score());
    lowest_.MoveTo(*tally.mutable_lowest_score());
    closest_.MoveTo(*tally.mutable_closest_game());
    widest_.MoveTo(*tally.mutable_widest_game());
    if (compare_) comparison_.MoveTo(*tally.mutable_comparison());
    *tally.mutable_batches() = std::exchange(batches_, {});
    return tally;
  }

 private:
  int players_;
  int games_per_deck_;
  bool compare_;
  bool keeps_batches_;
  uint64_t last_game_ = 0;
  uint64_t games_ = 0;
  uint64_t decks_ = 0;
  std::vector<SideSums> seats_, bots_;
  DeckSum total_score_, winning_margin_;
  ValueCounts winning_margins_;
  NamedSums<Event> events_;
  ExtremeGame<std::greater<>> highest_, widest_;
  ExtremeGame<std::less<>> lowest_, closest_;
  ComparisonSums comparison_;
  google::protobuf::Map<uint64_t, v1::Batch> batches_;
};

TallyBuilder::TallyBuilder(const Match& match, bool compare, bool batches)
    : impl_(std::make_unique<Impl>(match, compare, batches)) {}
TallyBuilder::TallyBuilder(TallyBuilder&&) noexcept = default;
TallyBuilder::~TallyBuilder() = default;

void TallyBuilder::AddGame(uint64_t game, const GameOutcome& outcome) { impl_->AddGame(game, outcome); }
void TallyBuilder::EndDeck(bool played_differently) { impl_->EndDeck(played_differently); }
v1::Tally TallyBuilder::Take() { return impl_->Take(); }

}  // namespace carcsim
