#include "engine/bots/heuristic/edge_writer.h"

#include "engine/base/kernel.h"
#include "engine/bots/heuristic/places.h"

namespace carcsim::heuristic {

inline void EdgeWriter::OpenBlock(CellBlock& block) const {
  block.weighs_open_lines = survey_.counts_cities();
  const size_t bytes = survey_.counts_cities() ? offsetof(CellBlock, danger) : offsetof(CellBlock, open_lines);
  ClearLanes(&block.fits, bytes / sizeof(Lanes));
}

// Gives a lane to each cell where the tile fits, and tells the cells beside it which edges they may be shown.
CARCSIM_KERNEL void EdgeWriter::ListCells(const Placements& placements) {
  const Frontier& frontier = board_.frontier();
  const std::array<uint16_t, 16> shown = BySetOfRotations([&](Rotation rotation) {
    uint16_t edges = 0;
#pragma GCC unroll 4
    for (int side = 0; side < 4; ++side)
      edges |= 1 << (4 * (side ^ 2) + Index(EdgeOf(type_.patterns[rotation], static_cast<Side>(side))));
    return edges;
  });

  EdgeArrays::CellMarks* const marks = arrays_.marks.data();
  const int snug = Rough(judge_.terms()[Term::kSnug]);
  int count = 0;
  for (int word = 0; word < frontier.Words(); ++word) {
    std::array<uint64_t, kRotations> plain{}, any{};
    for (Rotation rotation = 0; rotation < type_.distinct_rotations; ++rotation) {
      plain[rotation] = placements.plain[word][rotation];
      any[rotation] = plain[rotation] | (placements.bridged_count > 0 ? placements.bridged[word][rotation] : 0);
    }
    const uint64_t with_bridge = (plain[0] ^ any[0]) | (plain[1] ^ any[1]) | (plain[2] ^ any[2]) | (plain[3] ^ any[3]);
    const auto rotations = [](const std::array<uint64_t, kRotations>& bits, int bit) {
      return ((bits[0] >> bit) & 1) +
             2 * (((bits[1] >> bit) & 1) + 2 * (((bits[2] >> bit) & 1) + 2 * ((bits[3] >> bit) & 1)));
    };
    for (const int bit : Bits(any[0] | any[1] | any[2] | any[3])) {
      const SiteId site = arrays_.sites[count] = frontier.site[64 * word + bit];
      const CellLane lane = LaneAt(MarksOf(site).lane = kCellsInBlock + count++);
      if (lane.index == 0) OpenBlock(lane.block);
      const int fits = lane(&CellBlock::fits) = rotations(any, bit);
      const Layout::Beside beside = layout_.BesideOf(site);
      lane(&CellBlock::met) = board_[site].ports;
      lane(&CellBlock::gain) = snug * frontier.Neighbours(64 * word + bit);
      const uint16_t edges = shown[fits] & beside.on_frontier;
#pragma GCC unroll 4
      for (int side = 0; side < 4; ++side) marks[Index(beside.sites[side])].shown |= edges & 7 << 4 * (side ^ 2);
    }
    for (const int bit : Bits(with_bridge)) {
      int16_t& fits = LaneOf(frontier.site[64 * word + bit])(&CellBlock::fits);
      fits = (fits & rotations(plain, bit)) | (fits & ~rotations(plain, bit)) << kRotations;
    }
  }
  arrays_.sites.resize(count);
}

inline int EdgeWriter::GainByAnEdge(FeatureId field) {
  const FeatureNote& note = survey_.Of(field);
  const int open = std::min(board_[field].OpenHalfEdges(), judge_.terms().Count(Term::kFieldReach));
  const Forecast closed = judge_.OfField(note.finished_points, 0, note.prospects);
  return (note.appraisal.worth - judge_.WorthOfField(note.ownership, closed)) / std::max(open, 1);
}

inline void EdgeWriter::Describe(FeatureId id, Holder& holder) {
  const FeatureNote& note = survey_.Of(id);
  const Majority& majority = note.ownership.majority;
  const int lead = majority.lead();
  const int share = judge_.ShareOfFight(note.kind, board_[id].open - 1), points = Scale(note.appraisal.points, share);
  const int shared =
      Scale(points, -std::array{judge_.WeightOfUsualRival(), majority.rival_weight}[majority.rivals > 0]);
  int my_gain = (lead == -1) * points + (lead == 0) * shared, my_loss = (lead == 0) * points + (lead == 1) * shared;
  if (survey_.has_fights() && note.kind == FeatureKind::kCity)
    my_gain += Scale(survey_.GainInFights(id, {.mine = 1}, 0, {}), share);
  if (majority.has_barn) [[unlikely]] {
    // The farmer is paid, and goes home.
    my_gain = kOne * note.finished_points * kJoinedBarnRate / kFieldRate -
              judge_.WorthOfField(judge_.OwnershipOfOne(judge_.me()), {});
    my_loss = Scale(my_gain, -judge_.WeightOfUsualRival());
  }
  const auto rough = [](int value) { return static_cast<int16_t>(std::clamp(value >> kRoughShift, 0, kMaxRough)); };
  const int pig = ((majority.mine > 0) & (lead >= 0)) ? points / kFieldRate - pig_cost_ : 0;
  holder.my_gain = rough(my_gain);
  holder.my_loss = rough(my_loss);
  holder.is_mine = -int{lead > 0};
  holder.is_rivals = -int{lead < 0};
  holder.city_stake = note.field_stake >> kRoughShift;
  holder.growth = Rough(note.kind == FeatureKind::kField && survey_.counts_cities() ? GainByAnEdge(id) : 0);
  holder.pig = rough(pig);
}

CARCSIM_KERNEL void EdgeWriter::ListHolders() {
  const FigureSet pigs = hand_.figures & state_.All(FigureKind::kPig);
  pig_cost_ = pigs.Any() ? claims_.Reserve(pigs.First()) + hand_.without_figure : -kForbidden;
  holders_.push_back({});
  FigureSet on_lines = state_.figures.On(FeatureKind::kCity) | state_.figures.On(FeatureKind::kRoad);
  if (!survey_.counts_cities()) on_lines = on_lines.Of(judge_.me());
  has_occupied_lines_ = on_lines.Any();
  // Beside a barn's, a field of rivals' farmers alone is worth nothing to join.
  const FigureSet minor = survey_.counts_cities() ? FigureSet() : kFollowers - FigureSet::OfSeat(judge_.me());
  const auto list = [&](const Feature& feature) {
    const FeatureId id = board_.IdOf(feature);
    arrays_.holder_numbers[Index(id)] = holders_.size();
    const bool is_minor = (feature.figures - minor).Empty();
    holders_.push_back({.id = id, .is_rivals = -1, .is_minor = is_minor});
    if (!is_minor) Describe(id, holders_.back());
  };
  // Kind by kind, so that the branches are foreseen.
  ForEachFeatureUnder(state_, on_lines, list);
  ForEachFeatureUnder(state_, state_.figures.On(FeatureKind::kField), list);
}

void EdgeWriter::Write(const Placements& placements) {
  ListCells(placements);
  if (hand_.has_outlook) WriteOutlooks();
  ListHolders();
  WriteLines();
  WriteFields();
  WriteThreats();
  WriteMonks();
  if (type_.Has(Mark::kMonastery) && hand_.For(FeatureKind::kMonastery).follower != kNoFigure) WriteMonasteries();
  if ((hand_.figures & state_.All(FigureKind::kBarn)).Any() && claims_.Allows(FeatureKind::kField)) WriteBarns();
  if (type_.Has(Mark::kQuarterRose)) WriteRoses();
  if (PlacesMatter(state_, type_)) {
    for (const SiteId site : arrays_.sites)
      LaneOf(site)(&CellBlock::gain) += Rough(ValueOfPlace(survey_, type_, board_[site]));
  }
  const Frontier& frontier = board_.frontier();
  for (const SiteId site : std::span(frontier.site).first(frontier.size)) MarksOf(site) = {};
  for (const Holder& holder : holders_) arrays_.holder_numbers[Index(holder.id)] = 0;
}

void EdgeWriter::WriteOutlooks() {
  Cells<Frontier::kSlots> cells;
  for (const SiteId site : arrays_.sites) cells.push_back(board_[site].cell);
  FindOutlooks(survey_, type_, hand_.figures, cells, arrays_.outlooks.data());
  for (int index = 0; index < cells.size(); ++index) {
    const ActionOutlook& outlook = arrays_.outlooks[index];
    const CellLane lane = LaneAt(kCellsInBlock + index);
    if (lane.index == 0) lane.block.danger = lane.block.bonus = {};
    lane(&CellBlock::danger) = std::min(outlook.danger, kOne - 1) << kChanceShift;
    lane(&CellBlock::bonus) = Rough(outlook.bonus);
    lane(&CellBlock::gain) += Rough(outlook.gain);
    Raise(lane(&CellBlock::figure), Rough(outlook.action - hand_.without_figure));
  }
}

void EdgeWriter::WriteRoses() {
  for (const SiteId site : arrays_.sites) {
    if (!wind_roses::IsInItsQuadrant(state_, type_, board_[site].cell)) continue;
    LaneOf(site)(&CellBlock::gain) += Rough(kOne * wind_roses::kRosePoints);
  }
}

TileValues EdgeWriter::ValuesOfTile() const {
  const FollowerCost deployment = judge_.Deployment();
  const Hand::Claimant& farmer = hand_.For(FeatureKind::kField);
  const auto remaining = [](int risk) {
    return static_cast<int16_t>(std::min(Difficulty(risk, 0).Chance() << kChanceShift, INT16_MAX));
  };
  const auto claim = [&](int cities, int open) {
    return judge_.ClaimedField(judge_.OfField(kFieldRate * cities, open, 0), 1) - judge_.ClaimedField({}, 1);
  };
  constexpr int kUsualHalfEdges = 4;
  TileValues tile;
  tile.type = &type_;
  tile.crowding = std::min(chances_.timing().crowding / (kOne / 4), 511);
  tile.unowned_chance = remaining(judge_.OwnershipOfNobody().risk);
  tile.own_chance = remaining(judge_.OwnershipOfOne(judge_.me()).risk);
  tile.field_prospects = RoughShare(judge_.terms()[Term::kFieldProspects]);
  tile.rival_weight = RoughShare(judge_.WeightOfUsualRival());
  tile.rival_join = RoughShare(judge_.terms()[Term::kRivalJoin]);
  tile.city_to_farmer = Rough(claim(1, kUsualHalfEdges) - claim(0, kUsualHalfEdges));
  tile.edge_to_farmer = Rough(claim(1, 2 * kUsualHalfEdges) - claim(1, kUsualHalfEdges)) / kUsualHalfEdges;
  tile.field_reach = judge_.terms().Count(Term::kFieldReach);
  tile.farmer_cost = Rough(deployment.Until(0) + farmer.reserve - judge_.ClaimedField({}, 1));
  tile.weighs_cities = survey_.counts_cities();
  tile.has_outlook = hand_.has_outlook;
  tile.new_approach = RoughShare(judge_.terms()[Term::kNewApproach]);
  tile.claim_approach = RoughShare(survey_.claim_approach());
  tile.may_farm = farmer.follower != kNoFigure;
  tile.rebate = Rough(deployment.Until(kOne / 4) - judge_.CostOfFollower(judge_.me()).Until(kOne / 4));
  tile.without_figure = Rough(hand_.without_figure);
  tile.bridge_cost = Rough(judge_.Fading(Term::kBridge));
  for (const FeatureKind kind : {FeatureKind::kCity, FeatureKind::kRoad}) {
    if (!HasLine(kind)) continue;
    const KindTerms& terms = judge_.TermsOf(kind);
    const Hand::Claimant& claimant = hand_.For(kind);
    // How early a line is finished goes with its chance, as in a cell that has nothing else beside it.
    const Difficulty usual = chances_.OfCell(kind, (kNoNeeds & ~MaskOf(kNorth)) | PatternOf(EdgeFor(kind), kNorth));
    const int promptness = std::min(kOne * usual.Earliness() / std::max(usual.Chance(), 1), kOne);
    tile.kinds[Index(kind)] = {RoughShare(terms.points),
                               Rough(terms.growth),
                               Rough(terms.spread),
                               RoughShare(terms.exposure),
                               RoughShare(terms.free_share),
                               RoughShare(kOne + terms.presence),
                               Rough(deployment.Until(0) + claimant.reserve),
                               Rough(Scale(deployment.for_ever, promptness)),
                               claimant.follower != kNoFigure};
  }
  for (const int index : Bits(type_.Lines())) {
    const FeatureFacts& line = type_.segments[index].facts;
    const auto [low, high] = judge_.ValuesOf(line, 1);
    const Difficulty mouths = chances_.OfUnknownEnd() * (line.open - PopCount(type_.faces[0].ports_of[index]));
    tile.lines[index] = {line.kind, Rough(low), Rough(high), int16_t(line.open), int16_t(mouths.chance_cost())};
  }
  for (const int index : Bits(type_.Fields())) {
    const SegmentShape& shape = type_.segments[index];
    tile.fields[index] = {shape.borders, Rough(claim(0, shape.facts.OpenHalfEdges()))};
  }
  return tile;
}

}  // namespace carcsim::heuristic
