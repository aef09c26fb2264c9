#include "analysis/odds/position_sums.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "analysis/odds/open_cells.h"
#include "analysis/tally.h"
#include "engine/records/notation.h"

namespace carcsim {
namespace {

v1::MoveSums EmptyMoveSums() {
  v1::MoveSums sums;
  sums.mutable_batch_decks()->Resize(kBatches, 0);
  sums.mutable_batch_wins()->Resize(kBatches, 0);
  sums.mutable_batch_margins()->Resize(kBatches, 0);
  return sums;
}

}  // namespace

class PositionSums::FateWatch : public Onlooker {
 public:
  explicit FateWatch(const State& start)
      : players_(start.players), first_placer_(start.player), hole_at_(start.board.SiteCount(), kNoHole) {
    for (const OpenCell& cell : OpenCellsOf(start)) {
      hole_at_[Index(start.board.SiteAt(cell.cell))] = static_cast<int>(holes_.size());
      holes_.push_back({.name = CellName(cell.cell), .fitting = cell.Fitting()});
    }
    for (const SegmentId segment : OccupiedFeaturesOf(start)) {
      features_.push_back({.name = PlaceName(start.board, segment), .segment = segment});
    }
  }

  void BeginGame() {
    held_ = {};
    placer_ = first_placer_;
    for (WatchedFeature& feature : features_) feature.open = true;
  }

  void See(const State& state, const Decision& decision, Action action) override {
    if (action.verb == Verb::kDraw) held_[state.player].set(Index(state.pile.At(action.value)));
    if (decision.ask == Ask::kPlacement) held_[decision.seat].set(Index(state.part.tile));  // Perhaps from a bazaar.
    if (action.verb != Verb::kPlace && action.verb != Verb::kAbbey) return;
    NoteFinished(state);
    placer_ = decision.seat;
    const size_t site = Index(action.site);
    if (site < hole_at_.size() && hole_at_[site] != kNoHole) ++holes_[hole_at_[site]].filled[placer_];
  }

  void EndGame(const State& state) {
    NoteFinished(state);
    for (WatchedHole& hole : holes_) {
      for (Seat seat = 0; seat < players_; ++seat) hole.drawn[seat] += (hole.fitting & held_[seat]).any();
    }
  }

  void MoveTo(v1::Fates& fates) {
    const auto move = [&](PerSeat<uint64_t>& counts, v1::SeatCounts& target) {
      target.mutable_games()->Add(counts.begin(), counts.begin() + players_);
      counts = {};
    };
    for (WatchedHole& hole : holes_) {
      move(hole.drawn, (*fates.mutable_drawn())[hole.name]);
      move(hole.filled, (*fates.mutable_filled())[hole.name]);
    }
    for (WatchedFeature& feature : features_) move(feature.finished, (*fates.mutable_finished())[feature.name]);
  }

 private:
  static constexpr int kNoHole = -1;
  struct WatchedHole {
    std::string name;
    KindSet fitting;
    PerSeat<uint64_t> drawn{}, filled{};
  };
  struct WatchedFeature {
    std::string name;
    SegmentId segment;
    bool open = true;
    PerSeat<uint64_t> finished{};
  };

  // What was completed since the last tile was placed.
  void NoteFinished(const State& state) {
    for (WatchedFeature& watched : features_) {
      if (!watched.open) continue;
      const Feature& feature = state.board.FeatureOf(watched.segment);
      watched.open = !feature.Has(Trait::kClosed) && !feature.Is(FeatureKind::kCastle);
      watched.finished[placer_] += !watched.open;
    }
  }

  int players_;
  Seat first_placer_, placer_ = kNobody;
  std::vector<int> hole_at_;  // By site.
  std::vector<WatchedHole> holes_;
  std::vector<WatchedFeature> features_;
  PerSeat<KindSet> held_;
};

PositionSums::PositionSums(const State& start, int moves)
    : players_(start.players),
      mover_(start.player),
      fates_(moves == 0 ? std::make_unique<FateWatch>(start) : nullptr),
      moves_(moves, EmptyMoveSums()) {}

PositionSums::~PositionSums() = default;

const GameOutcome& PositionSums::Play(Table& table, uint64_t game) {
  if (fates_) fates_->BeginGame();
  const GameOutcome& outcome = table.Play(game, fates_.get());
  if (fates_) {
    fates_->EndGame(table.FinalState());
    return outcome;
  }
  int best_other = std::numeric_limits<int>::min();
  for (Seat seat = 0; seat < players_; ++seat) {
    if (seat != mover_) best_other = std::max(best_other, outcome.scores[seat]);
  }
  const int wins = (outcome.winners >> mover_ & 1) * kWholeWin / std::popcount(outcome.winners);
  const int margin = outcome.scores[mover_] - best_other;
  v1::MoveSums& sums = moves_[game % moves_.size()];
  const int batch = game / moves_.size() % kBatches;
  AddSample(wins, *sums.mutable_wins());
  AddSample(margin, *sums.mutable_margin());
  ++(*sums.mutable_batch_decks())[batch];
  (*sums.mutable_batch_wins())[batch] += wins;
  (*sums.mutable_batch_margins())[batch] += margin;
  return outcome;
}

void PositionSums::MoveTo(v1::Tally& tally) {
  if (fates_) fates_->MoveTo(*tally.mutable_fates());
  for (v1::MoveSums& sums : moves_) *tally.add_moves() = std::exchange(sums, EmptyMoveSums());
}

}  // namespace carcsim
