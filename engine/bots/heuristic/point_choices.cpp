// Choices about the score track and the bazaar.
#include "engine/bots/heuristic/choices.h"

namespace carcsim::heuristic {

int Choices::OfMarker(messages::Marker marker) const {
  using messages::kDarkSpaceEvery;
  const PendingAward& award = state_.round.awards[state_.round.paid];
  const int from = messages::MarkerValue(state_, me_, marker), to = from + award.points;
  const int other = state_.scores[me_] - from;
  const auto short_of_dark = [](int value) {
    return (kDarkSpaceEvery - robbers::SpaceOf(value) % kDarkSpaceEvery) % kDarkSpaceEvery;
  };
  int value = 0;
  if (me_ == state_.player) {
    const bool was_due = state_.messages.moved.Has(marker) && short_of_dark(from) == 0;
    const bool is_due = award.kind != AwardKind::kPayment && short_of_dark(to) == 0;
    value += (is_due - was_due) * terms_[Term::kMessage];
  }
  // How often an award leaves each remainder: 2 comes with every message, and 4 with every small city.
  constexpr std::array<int, kDarkSpaceEvery> kSixteenths = {1, 3, 5, 3, 4};
  const int next =
      kSixteenths[short_of_dark(to)] + (short_of_dark(other) != short_of_dark(to)) * kSixteenths[short_of_dark(other)];
  value += terms_[Term::kMessage] * next / 32;
  for (const Seat robber : state_.robbers.on_track - SeatSet{me_}) {
    const bool robs = state_.robbers.spaces[robber] == robbers::SpaceOf(from) && award.points > 0;
    // A small award is the cheapest way to be rid of a robber.
    if (robs && award.kind != AwardKind::kLoot)
      value += (robbers::LootOf(award.points) - 2) * judge_.WeightOfUsualRival();
  }
  return value;
}

int Choices::OfMessage(Action option) {
  const int points = messages::PointsFor(state_, option);
  const bool acts = static_cast<messages::Use>(option.value) == messages::Use::kAction;
  const bool extra_tile = acts && state_.messages.bottom.back() == messages::Message::kTile && !state_.pile.Empty();
  const auto lands = [&](messages::Marker marker) {
    return points > 0 && (messages::MarkerValue(state_, me_, marker) + points) % messages::kDarkSpaceEvery == 0;
  };
  const bool chains = lands(messages::Marker::kScore) || lands(messages::Marker::kMessenger);
  return OfEffect(option) + extra_tile * terms_[Term::kExtraTile] + chains * terms_[Term::kMessage];
}

int Choices::OfRobberOn(int space) {
  const auto loot_at = [&](int where) {
    int best = 0;
    for (const Seat seat : state_.AllSeats() - SeatSet{me_}) {
      const auto is_there = [&](messages::Marker marker) {
        return robbers::SpaceOf(messages::MarkerValue(state_, seat, marker)) == where;
      };
      const bool messenger = state_.Has(Part::kMessages) && is_there(messages::Marker::kMessenger);
      if (!is_there(messages::Marker::kScore) && !messenger) continue;
      int points = 2 * kOne, features = 1;
      for (const Figure follower : state_.FollowersOnBoard(seat) - state_.figures.On(FeatureKind::kField)) {
        const Appraisal& appraisal = survey_.Of(board_.FeatureIdOf(state_.figures.At(follower))).appraisal;
        points += Scale(appraisal.points, appraisal.chance);
        ++features;
      }
      best = std::max(best, points / features / 2);
    }
    return best;
  };
  return loot_at(space) - (state_.robbers.on_track.Has(me_) ? loot_at(state_.robbers.spaces[me_]) : 0);
}

// A rough value: what the tile could do for the best of its features, or start.
int Choices::UseOfTile(TileKind tile) {
  const TileType& type = (*state_.rules)[tile];
  const bool can_start = state_.FollowersInSupply(me_).Any();
  int best = can_start * kOne * (type.Has(Mark::kMonastery) ? 3 : type.city_count > 0 ? 2 : type.line_count > 0);
  const TileCounts::UseTable& table = judge_.chances().counts().UsesOf(tile);
  const auto fill = [&](FeatureId id, FeatureKind kind, Needs needs) {
    if (!table[Index(Use::kFits)].Has(needs)) return;
    const bool closes = kind == FeatureKind::kMonastery || table[Index(kind)].Has(needs);
    const int closing = closes ? survey_.Of(id).appraisal.ChangeBy(judge_.chances().OfCell(kind, needs) * -1) : 0;
    best = std::max(best, kOne * (1 + (kind == FeatureKind::kCity)) + closing);
  };
  const FigureSet mine = state_.FollowersOnBoard(me_);
  const FigureSet on_lines = state_.figures.On(FeatureKind::kCity) | state_.figures.On(FeatureKind::kRoad);
  ForEachFeatureUnder(state_, mine & on_lines, [&](const Feature& line) {
    const Layout::OpenCells& cells = survey_.layout().CellsOf(board_.IdOf(line));
    for (const Needs needs : std::span(cells.needs).first(cells.count)) fill(board_.IdOf(line), line.kind, needs);
  });
  for (const Figure monk : mine& state_.figures.On(FeatureKind::kMonastery)) {
    for (const Cell offset : kAround) {
      const Site& near = board_[board_.SiteAt(state_.SiteUnder(monk).cell + offset)];
      if (near.HasTile()) continue;
      fill(board_.FeatureIdOf(state_.figures.At(monk)), FeatureKind::kMonastery, NeedsOf(board_, near));
    }
  }
  return best;
}

// Over the other lots, one of which it gets if not this one.
int Choices::AdvantageOfLot(int lot) {
  const auto& lots = state_.bazaar.lots;
  for (int next = lot_uses_.size(); next < lots.size(); ++next) lot_uses_.push_back(UseOfTile(lots[next]));
  int others = -lot_uses_[lot];
  for (const int use : lot_uses_) others += use;
  return Scale(lot_uses_[lot] - others / (lots.size() - 1), terms_[Term::kBid]);
}

int Choices::OfBargain(Action option) {
  const bool opens = option.verb == Verb::kAuction;
  const int price = option.verb == Verb::kBuy ? state_.bazaar.price : option.value;
  if (price > terms_.Count(Term::kHighestBid)) return kForbidden;
  const int advantage = AdvantageOfLot(opens ? bazaar::LotOf(option) : state_.bazaar.lot);
  // The auctioneer may always buy at the top bid, so a high opening gains nothing.
  return advantage + OfEffect(option);
}

}  // namespace carcsim::heuristic
