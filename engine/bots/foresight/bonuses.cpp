#include "engine/bots/foresight/bonuses.h"

#include "engine/base/kernel.h"
#include "engine/expansions/cult.h"
#include "engine/game/turn.h"
#include "engine/game/values.h"

namespace carcsim {
namespace {

class BonusFinder {
 public:
  BonusFinder(const State& state, const Finishes& finishes) : state_(state), board_(state.board), finishes_(finishes) {
    for (const Finish& finish : finishes.list) {
      goods_ += finish.feature.goods;
      kinds_.Add(finish.feature.kind);
      const Payout payout = {Owners(state_, finish.feature),
                             Value(state, finish.feature, finish.tiles, true, finish.feature.figures)};
      payouts_.push_back(payout);
      if (!payout.owners.Empty()) highest_paid_ = std::max(highest_paid_, payout.value);
      scored_ |= finish.feature.figures;
    }
  }

  Bonuses Find() {
    if (goods_ != 0) TakeGoods();
    HandOverTitles();
    if (state_.figures.On(FeatureKind::kCastle).Any()) ScoreCastles();
    if (scored_.Empty()) return bonuses_;
    if (!state_.gold_mines.heaps.empty() || finishes_.second_ingot != kNoSite) ShareGold();
    if (kinds_.Has(FeatureKind::kMonastery) && state_.Has(Part::kShrine)) SettleChallenges();
    if (state_.school.holder != kNobody) bonuses_.points += SeatPoints(state_.school.holder, highest_paid_);
    const Figure host = finishes_.fairy_host;
    const bool due_anyway = state_.Has(Variant::kFairyFinal) && !bonuses_.from_castles.Has(host);
    if (scored_.Has(host) && !due_anyway) bonuses_.points += SeatPoints(OwnerOf(host), princess_dragon::kFairyBonus);
    return bonuses_;
  }

 private:
  struct Payout {
    SeatSet owners;
    int value;
  };

  const Site& CentreOf(const Finish& monastery) const {
    return monastery.on_tile ? board_[finishes_.tile] : board_.SiteOf(static_cast<SegmentId>(monastery.parts[0]));
  }

  [[gnu::noinline]] void TakeGoods() {
    const FeatureFacts all = {.goods = goods_};
    for (int kind = 0; kind < kGoods; ++kind) {
      const auto majority = [&](int gained) {
        return SeatPoints(traders_builders::Leaders(state_, kind, gained), traders_builders::kMajorityPoints);
      };
      if (all.Goods(kind) > 0) bonuses_.goods += majority(all.Goods(kind)) - majority(0);
      bonuses_.goods_taken += all.Goods(kind);
    }
  }

  void HandOverTitle(FeatureKind kind, king_robber::Title title, int count) {
    const auto points = [&] {
      return title.holder == kNobody ? SeatPoints() : SeatPoints(title.holder, king_robber::PointsAtEnd(state_, count));
    };
    bonuses_.titles -= points();
    for (const Finish& finish : finishes_.list) {
      if (!finish.feature.Is(kind)) continue;
      count += kind == FeatureKind::kRoad || !finish.feature.Has(Trait::kClosed);
      title.Contest(state_.player, finish.tiles);
    }
    bonuses_.titles += points();
  }

  void HandOverTitles() {
    if (state_.Has(Part::kKing) && kinds_.Has(FeatureKind::kCity))
      HandOverTitle(FeatureKind::kCity, state_.king_robber.king, king_robber::KingsCities(state_));
    if (state_.Has(Part::kRobberBaron) && kinds_.Has(FeatureKind::kRoad))
      HandOverTitle(FeatureKind::kRoad, state_.king_robber.baron, state_.king_robber.roads);
  }

  int DirectValue(const castles::Castle& castle) const {
    int best = -1;
    for (int index = 0; index < payouts_.size(); ++index) {
      const Finish& finish = finishes_.list[index];
      if (!castles::IsTrigger(state_, payouts_[index].owners)) continue;
      bool pays = finish.on_tile && castle.FiefHas(board_[finishes_.tile].cell);
      for (const FeatureId part : finish.parts) pays = pays || castles::LiesInFief(board_, part, castle);
      if (pays) best = std::max(best, payouts_[index].value);
    }
    return best;
  }

  [[gnu::noinline]] void ScoreCastles() {
    const auto& built = state_.castles.built;
    std::array<int, castles::kMaxCastles> direct;
    for (const int i : Bits(castles::Waiting(state_))) direct[i] = DirectValue(built[i]);
    castles_ = castles::FindScoring(state_, direct);
    for (const auto [castle, owners, value] : castles_) {
      bonuses_.points += SeatPoints(owners, value);
      bonuses_.from_castles |= board_[built[castle].feature].figures;
      if (!owners.Empty()) highest_paid_ = std::max(highest_paid_, value);
    }
    scored_ |= bonuses_.from_castles;
  }

  bool ReachesGold(const Finish& finish, const Site& site) const {
    if (finish.feature.Is(FeatureKind::kMonastery)) return InBlock(CentreOf(finish).cell, site.cell);
    return std::ranges::any_of(finish.parts, [&](FeatureId part) { return gold_mines::Reaches(state_, part, site); });
  }

  [[gnu::noinline]] void ShareGold() {
    gold_mines::Pieces gold = state_.gold_mines;
    if (finishes_.second_ingot != kNoSite) {
      gold.AddIngot(finishes_.tile);
      gold.AddIngot(finishes_.second_ingot);
    }
    gold_mines::Claims claims{};
    for (int heap = 0; heap < gold.heaps.size(); ++heap) {
      const Site& site = board_[gold.heaps[heap].site];
      for (int index = 0; index < payouts_.size(); ++index) {
        const SeatSet owners = payouts_[index].owners;
        if (!owners.Empty() && ReachesGold(finishes_.list[index], site)) claims[heap] = claims[heap] | owners;
      }
      for (const castles::Scoring& paid : castles_) {
        if (state_.castles.built[paid.castle].FiefHas(site.cell)) claims[heap] = claims[heap] | paid.owners;
      }
    }
    if (gold_mines::Deal(state_, claims, gold) == 0) return;
    for (const Seat seat : state_.AllSeats()) {
      const int gain = gold_mines::Worth(gold.held[seat]) - gold_mines::Worth(state_.gold_mines.held[seat]);
      bonuses_.gold += SeatPoints(seat, gain);
      bonuses_.ingots += SeatPoints(seat, gold.held[seat] - state_.gold_mines.held[seat]);
    }
  }

  [[gnu::noinline]] void SettleChallenges() {
    const Site& tile = board_[finishes_.tile];
    for (int index = 0; index < payouts_.size(); ++index) {
      const Finish& winner = finishes_.list[index];
      if (!winner.feature.IsCloister() || payouts_[index].owners.Empty()) continue;
      for (const int number : CentreOf(winner).monasteries) {
        Feature rival = board_.FeatureOf(board_.Monastery(number));
        if (tile.monasteries.Contains(number)) {
          rival.open -= !tile.HasTile();
          rival.buildings |= finishes_.building;
        }
        if (!cult::LosesTo(rival, winner.feature)) continue;
        bonuses_.points -= SeatPoints(Owners(state_, rival), Value(state_, rival, false));
      }
    }
  }

  const State& state_;
  const Board& board_;
  const Finishes& finishes_;
  FixedList<Payout, Finishes::kMax> payouts_;
  FixedList<castles::Scoring, castles::kMaxCastles> castles_;
  int highest_paid_ = 0;
  EnumSet<FeatureKind> kinds_;
  uint16_t goods_ = 0;  // As in FeatureFacts.
  FigureSet scored_;
  Bonuses bonuses_;
};

}  // namespace

void Finishes::Add(const Surroundings& around, const Joined& line) {
  list.push_back({line.feature, line.Tiles(), line.on_tile, around.AllAt(line.parts)});
}

void Finishes::Add(FeatureId id, const Feature& feature) {
  Finish& finish = list[list.size()];
  list.resize(list.size() + 1);
  finish.feature = feature;
  finish.tiles = feature.Tiles();
  finish.on_tile = id == kNoFeature;
  finish.parts.clear();
  finish.parts.PushIf(id != kNoFeature, id);
}

void Finishes::AddPending(const State& state) {
  if (tile == kNoSite || NextStep(state) > Step::kScore || NextStep(state) < Step::kPlace) return;
  const Board& board = state.board;
  if (NextStep(state) > Step::kFindCompleted) {
    for (const Completion& completion : state.completed) {
      if (!board[completion.feature].Is(FeatureKind::kCastle)) Add(completion.feature, board[completion.feature]);
    }
    return;
  }
  const auto consider = [&](SegmentId segment) {
    const FeatureId id = board.FeatureIdOf(segment);
    const auto is_listed = [id](const Finish& finish) { return finish.parts[0] == id; };
    if (board[id].Complete() && !board[id].Has(Trait::kClosed) && std::ranges::none_of(list, is_listed)) {
      Add(id, board[id]);
    }
  };
  board.ForEachSegmentOn(board[tile], consider);
  for (const int number : board[tile].monasteries) consider(board.Monastery(number));
  for (const SegmentId segment : state.touched) consider(segment);
}

CARCSIM_KERNEL Bonuses FindBonuses(const State& state, const Finishes& finishes) {
  return finishes.list.empty() || !HasExpansions(state) ? Bonuses() : BonusFinder(state, finishes).Find();
}

}  // namespace carcsim
