#include "engine/bots/heuristic/edge_values.h"

#include "engine/bots/heuristic/judge.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/bots/heuristic/edge_values.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace carcsim::heuristic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<int16_t, kCellsInBlock> kTag;
using Vector = hn::Vec<decltype(kTag)>;
using Mask = hn::Mask<decltype(kTag)>;

constexpr int16_t kChanceOfNewCities = INT16_MAX * 2 / 3;
constexpr int kUsualOpenEdges = 8;  // Of a free field, in half-edges.
constexpr int16_t kWhole = kOne << kShareShift;

HWY_INLINE Vector All(int value) { return hn::Set(kTag, static_cast<int16_t>(value)); }
HWY_INLINE Vector Plus(Vector a, Vector b) { return hn::SaturatedAdd(a, b); }
HWY_INLINE Vector Minus(Vector a, Vector b) { return hn::SaturatedSub(a, b); }
HWY_INLINE Vector Only(Mask where, Vector value) { return hn::IfThenElseZero(where, value); }
HWY_INLINE Vector Unless(Mask where, Vector value) { return hn::IfThenZeroElse(where, value); }
HWY_INLINE Mask HasNone(Vector bits, Vector wanted) { return hn::Eq(hn::And(bits, wanted), All(0)); }

HWY_INLINE Vector TimesChance(Vector value, Vector chance) { return hn::MulFixedPoint15(value, chance); }
// The share is above INT16_MIN, whose square differs between instruction sets.
HWY_INLINE Vector TimesShare(Vector value, Vector share) {
  const Vector twice = Plus(value, value);
  return hn::MulFixedPoint15(Plus(twice, twice), share);
}

// kChanceOfCost, as the 16th power of the first three terms of its 16th root.
HWY_INLINE Vector ChanceOf(Vector cost) {
  constexpr int kStep = 22;  // 2^15 ln 2 / (16 * kHalving).
  const Vector x = hn::Mul(hn::Min(hn::Max(cost, All(0)), All(kHopeless)), All(kStep));
  Vector chance = hn::Add(hn::Sub(All(INT16_MAX), x), hn::MulHigh(x, x));
  HWY_UNROLL(4)
  for (int squarings = 0; squarings < 4; ++squarings) chance = TimesChance(chance, chance);
  return chance;
}

// One rotation of the tile, in as many cells as a vector holds. It follows Trial::Value, segment by segment.
class Estimate {
 public:
  HWY_INLINE Estimate(const TileValues& tile, const CellBlock& block, int first, Rotation rotation)
      : tile_(tile), block_(block), face_(tile.type->faces[rotation]), first_(first), rotation_(rotation) {}

  HWY_INLINE Vector Value(Mask needs_bridge) const {
    const TileType& type = *tile_.type;
    Vector gain = Plus(At(block_.gain), At(block_.joins[rotation_]));
    Vector claim = All(kNoEstimate), returns = At(block_.follower_returns);
    HWY_UNROLL(4)
    for (int side = 0; side < 4; ++side) {
      if (face_.edges[side] <= Edge::kCity) Add(gain, block_.sides[side].narrowing[Index(face_.edges[side])]);
    }
    Prospects prospects;
    for (int index = 0; index < type.line_count; ++index) {
      if (block_.weighs_open_lines) {
        AddLine(index, gain, claim, returns, prospects);
      } else {
        AddFinish(index, gain, claim);
      }
    }
    for (const int index : Bits(type.Fields())) AddField(index, prospects, gain, claim);
    claim = Plus(claim, Unless(hn::Eq(returns, All(0)), All(tile_.rebate)));
    gain = Plus(gain, hn::Max(claim, Plus(At(block_.figure), All(tile_.without_figure))));
    return hn::Max(Minus(gain, Only(needs_bridge, All(tile_.bridge_cost))), All(kNoEstimate + 1));
  }

 private:
  // By the tile's city: its worth to a field, as a share; and the same if it meets no other.
  struct Prospects {
    HWY_ALIGN Lanes all[4], fresh[4];
  };

  HWY_INLINE Vector At(const Lanes& lanes) const { return hn::Load(kTag, lanes.data() + first_); }
  HWY_INLINE void Add(Vector& sum, const Lanes& lanes) const { sum = Plus(sum, At(lanes)); }
  HWY_INLINE void Raise(Vector& highest, const Lanes& lanes) const { highest = hn::Max(highest, At(lanes)); }

  HWY_INLINE void AddContest(const ContestLanes& contest, Vector& my_gain, Vector& my_loss, Vector& mine,
                             Vector& rivals) const {
    Raise(my_gain, contest.my_gain);
    Raise(my_loss, contest.my_loss);
    Raise(mine, contest.mine);
    Raise(rivals, contest.rivals);
  }

  // As Survey::Hope.
  HWY_INLINE Vector Hope(Vector gain) const {
    return Plus(hn::Max(gain, All(0)), TimesShare(hn::Min(gain, All(0)), All(tile_.rival_join)));
  }

  // As in Trial::ConsiderFollower.
  HWY_INLINE Vector WithOutlook(Vector claim) const {
    if (!tile_.has_outlook) return claim;
    return Plus(Minus(claim, TimesChance(hn::Max(claim, All(0)), At(block_.danger))), At(block_.bonus));
  }

  // For a new follower on a feature of so many points, which it may come to share with a rival.
  HWY_INLINE Vector OfApproach(Vector points, Vector my_gain, Vector rivals) const {
    const Vector gain = Plus(my_gain, TimesShare(TimesChance(points, rivals), All(tile_.rival_weight)));
    return TimesShare(Hope(gain), All(tile_.claim_approach));
  }

  // For a line that counts only if the tile completes it.
  HWY_INLINE void AddFinish(int index, Vector& gain, Vector& claim) const {
    const TileValues::Line& line = tile_.lines[index];
    Vector finished = All(line.high), ends = All(line.ends), bonus = All(0);
    for (const Port port : Bits(face_.ports_of[index])) {
      const SideLanes& side = block_.sides[SideOf(port)];
      Add(finished, side.high);
      Add(ends, side.ends);
      Add(bonus, side.finish_bonus);
    }
    const Mask complete = hn::Lt(ends, All(1));
    gain = Plus(gain, Only(complete, bonus));
    if (!tile_.kinds[Index(line.kind)].may_claim) return;
    const Mask free = HasNone(At(block_.occupied), All(face_.ports_of[index]));
    claim = hn::IfThenElse(hn::And(complete, free), hn::Max(claim, finished), claim);
  }

  HWY_INLINE void AddLine(int index, Vector& gain, Vector& claim, Vector& returns, Prospects& prospects) const {
    const TileValues::Line& line = tile_.lines[index];
    const TileValues::Kind& kind = tile_.kinds[Index(line.kind)];
    const Vector zero = All(0), ports = All(face_.ports_of[index]);

    // 1. Add up the segment and the lines that it meets.
    Vector low = All(line.low), finished = All(line.high), ends = All(line.ends), cost = All(line.cost);
    Vector stake = zero, bonus = zero;
    Vector my_gain = zero, my_loss = zero, mine = zero, rivals = zero;
    for (const Port port : Bits(face_.ports_of[index])) {
      const SideLanes& side = block_.sides[SideOf(port)];
      const OpenLineLanes& open = block_.open_lines[SideOf(port)];
      Add(low, open.low);
      Add(finished, side.high);
      Add(ends, side.ends);
      Add(cost, open.cost[Index(line.kind)]);
      Add(stake, open.by_chance);
      Add(bonus, side.finish_bonus);
      AddContest(open.contests[Index(line.kind)], my_gain, my_loss, mine, rivals);
    }

    // 2. Its forecast.
    const Mask complete = hn::Lt(ends, All(1)), free = HasNone(At(block_.occupied), ports);
    const Vector crowded = hn::Min(ends, All(Judge::kMaxEnds));
    const Vector crowding = hn::ShiftRight<2>(hn::Mul(hn::Mul(crowded, crowded), All(tile_.crowding)));
    const Vector spreading = Minus(hn::Min(ends, All(Judge::kMaxSpreadingEnds)), All(1));
    const Vector chance = ChanceOf(Plus(cost, crowding));
    const Vector sure = Plus(TimesShare(low, All(kind.points)), hn::Mul(spreading, All(kind.spread)));
    const Vector upside = TimesShare(Plus(Minus(finished, low), All(kind.growth)), All(kind.points));
    const Vector exposure = hn::Mul(hn::Min(ends, All(Judge::kMaxExposedEnds)), All(kind.exposure));

    // 3. What it is worth if it is free, and what claiming it adds.
    const Vector free_chance = TimesChance(chance, All(tile_.unowned_chance));
    const Vector free_points = Plus(sure, TimesChance(upside, free_chance));
    Vector worth = Plus(TimesShare(free_points, All(kind.free_share)), TimesChance(stake, free_chance));
    if (kind.may_claim) {
      const Vector own_chance = TimesChance(chance, All(tile_.own_chance));
      Vector value = TimesShare(Plus(sure, TimesChance(upside, own_chance)), Minus(All(kind.claim_share), exposure));
      value = Plus(Minus(value, worth), Plus(TimesChance(stake, own_chance), OfApproach(free_points, my_gain, rivals)));
      value = Plus(Minus(value, All(kind.claim_cost)), TimesChance(All(kind.claim_back), own_chance));
      claim = hn::IfThenElse(free, hn::Max(claim, hn::IfThenElse(complete, finished, WithOutlook(value))), claim);
    }
    worth = Unless(complete, worth);

    // 4. What it is worth if it is occupied.
    if (!hn::AllTrue(kTag, free)) {
      Vector lead = zero, rival_share = zero, presence = zero, away = zero;
      for (const Port port : Bits(face_.ports_of[index])) {
        const OpenLineLanes& side = block_.open_lines[SideOf(port)];
        Add(lead, side.lead);
        rival_share = hn::Min(rival_share, At(side.rival_share));
        Add(presence, side.presence);
        Add(away, side.away);
      }
      const Mask i_lead = hn::Gt(lead, zero), rival_leads = hn::Lt(lead, zero);
      const Mask i_own = hn::Or(i_lead, hn::AndNot(rival_leads, hn::Lt(rival_share, zero)));
      const Vector owners = Plus(Only(i_own, All(kWhole)), Unless(i_lead, rival_share));
      const Vector points = Plus(sure, TimesChance(upside, chance));
      const Vector share =
          Plus(Minus(owners, TimesShare(hn::ShiftRight<2>(owners), hn::ShiftLeft<1>(exposure))), presence);
      Vector open = Minus(Plus(TimesShare(points, hn::Max(share, All(-INT16_MAX))), TimesChance(stake, chance)), away);
      const Mask level = hn::Lt(hn::Abs(lead), All(2));
      const Vector at_stake = Only(level, points);
      const Mask has_rivals = hn::Lt(rival_share, zero);
      const Vector hopes = hn::IfThenElse(i_lead, Unless(has_rivals, my_gain), TimesChance(at_stake, mine));
      const Vector threat = TimesShare(TimesChance(at_stake, rivals), All(tile_.rival_weight));
      open = Plus(open, TimesShare(Hope(Plus(hopes, hn::IfThenElse(rival_leads, hn::Neg(my_loss), threat))),
                                   All(tile_.new_approach)));
      worth = hn::IfThenElse(free, worth, hn::IfThenElse(complete, TimesShare(finished, owners), open));
      returns = hn::Or(returns, Only(hn::And(complete, i_own), All(1)));
    }
    gain = Plus(gain, Plus(worth, Only(complete, bonus)));

    if (line.kind != FeatureKind::kCity) return;
    const Vector prospect = hn::IfThenElse(complete, All(kWhole), TimesChance(All(tile_.field_prospects), chance));
    hn::Store(prospect, kTag, prospects.all[index].data());
    hn::Store(Only(HasNone(At(block_.met), ports), prospect), kTag, prospects.fresh[index].data());
  }

  // How many more of a field's open half-edges count, if it has `open` and gets `more`.
  HWY_INLINE Vector NewEdges(Vector open, Vector more) const {
    return Minus(hn::Min(Plus(open, more), All(tile_.field_reach)), hn::Min(open, All(tile_.field_reach)));
  }

  // What the open half-edges of the joined field add: to its farmers, and to the claim of its largest part.
  HWY_INLINE void AddGrowth(PortSet ports, Vector& held, Vector& part) const {
    const Vector zero = All(0), own = All(PopCount(ports));
    Vector high = zero, low = zero, free_open = zero, held_open = zero, closed = zero;
    for (const Port port : Bits(ports)) {
      const CityLanes& met = block_.cities[SideOf(port)][(port & 3) - kLeft];
      const Mask is_free = HasNone(At(block_.occupied), All(1 << port));
      Raise(high, met.growth);
      low = hn::Min(low, At(met.growth));
      free_open = hn::Max(free_open, Only(is_free, At(met.open)));
      held_open = hn::Max(held_open, Unless(is_free, At(met.open)));
      closed = Plus(closed, Unless(HasNone(At(block_.met), All(1 << port)), All(2)));
    }
    // A free field without cities has no lanes.
    const Mask knows_none = hn::Eq(free_open, zero);
    const Mask meets_no_free = HasNone(hn::AndNot(At(block_.occupied), At(block_.met)), All(ports));
    const Vector more = Minus(Only(hn::AndNot(meets_no_free, knows_none), All(kUsualOpenEdges)), closed);
    held = Plus(held, hn::Mul(Plus(high, low), NewEdges(held_open, Plus(Plus(more, own), free_open))));
    const Vector new_edges = NewEdges(hn::IfThenElse(knows_none, own, free_open), Plus(more, Unless(knows_none, own)));
    part = Plus(part, hn::Mul(All(tile_.edge_to_farmer), new_edges));
  }

  HWY_INLINE void AddField(int index, const Prospects& prospects, Vector& gain, Vector& claim) const {
    const TileValues::Field& field = tile_.fields[index];
    const PortSet port_set = face_.ports_of[index];
    const Vector zero = All(0), ports = All(port_set);
    const Mask free = HasNone(At(block_.occupied), ports);
    if (!tile_.may_farm && hn::AllTrue(kTag, free)) return;

    // 1. The occupied fields that it meets, and those in the next cells.
    Vector own_gain = zero, own_loss = zero, my_gain = zero, my_loss = zero, mine = zero, rivals = zero;
    for (const Port port : Bits(port_set & first_halves_)) {
      const SideLanes& side = block_.sides[SideOf(port)];
      const int half = (port & 3) - kLeft;
      const bool is_whole = face_.edges[SideOf(port)] == Edge::kField;
      for (const FarmLanes* farm : {&side.farms[half], &side.farms[half | is_whole]}) {
        Raise(own_gain, farm->my_gain);
        Raise(own_loss, farm->my_loss);
      }
      AddContest(side.field_contests[is_whole ? kWholeSide : half], my_gain, my_loss, mine, rivals);
    }
    // What the tile joins now cannot be joined again.
    const Mask lacks_mine = HasNone(At(block_.led_by_me), ports), lacks_rival = HasNone(At(block_.led_by_rival), ports);
    const Vector hope =
        hn::IfThenElse(lacks_mine, TimesChance(own_gain, mine), Unless(hn::Gt(own_gain, zero), my_gain));
    const Vector fear =
        hn::IfThenElse(lacks_rival, TimesChance(own_loss, rivals), Unless(hn::Gt(own_loss, zero), my_loss));
    Vector held = TimesShare(Hope(Minus(hope, fear)), All(tile_.new_approach));

    // 2. The cities that it brings together.
    Vector part = All(field.claim);
    if (tile_.weighs_cities) {
      Vector high_stake = zero, low_stake = zero, all_cities = zero, fresh_cities = zero, largest = zero, second = zero;
      for (const Port port : Bits(port_set)) {
        const CityLanes& met = block_.cities[SideOf(port)][(port & 3) - kLeft];
        Raise(high_stake, met.stake);
        low_stake = hn::Min(low_stake, At(met.stake));
        // A field that it meets twice has the same number both times.
        const Vector met_claim = At(met.claim);
        second = hn::Max(second, Unless(hn::Eq(met_claim, largest), hn::Min(met_claim, largest)));
        largest = hn::Max(largest, met_claim);
        Add(held, met.gift);
      }
      for (const int city : Bits(field.cities)) {
        all_cities = Plus(all_cities, hn::Load(kTag, prospects.all[city].data()));
        fresh_cities = Plus(fresh_cities, hn::Load(kTag, prospects.fresh[city].data()));
      }
      held = Plus(held, TimesShare(Plus(high_stake, low_stake), fresh_cities));
      // Two fields that meet often share a city.
      part = Plus(hn::Max(part, largest), TimesChance(second, All(kChanceOfNewCities)));
      part = Plus(part, TimesShare(All(tile_.city_to_farmer), all_cities));
      AddGrowth(port_set, held, part);
    }

    gain = Plus(gain, Unless(free, held));
    if (!tile_.may_farm) return;
    // About half of what it has, a field of the player's own that it may join has too.
    const Vector value =
        Plus(part, OfApproach(part, Minus(my_gain, TimesChance(hn::ShiftRight<1>(part), mine)), rivals));
    claim = hn::IfThenElse(free, hn::Max(claim, WithOutlook(Minus(value, All(tile_.farmer_cost)))), claim);
  }

  const TileValues& tile_;
  const CellBlock& block_;
  const Face& face_;
  const int first_;
  const Rotation rotation_;
  // The ports of its fields, without the right half of a side that is all field.
  const PortSet first_halves_ = kMiddlePorts << kLeft | (face_.ports & kMiddlePorts) << kRight;
};

}  // namespace

void EstimateVectors(const TileValues& tile, std::span<const CellBlock> blocks, BlockEstimates* estimates) {
  for (const CellBlock& block : blocks) {
    for (int first = 0; first < kCellsInBlock; first += static_cast<int>(hn::Lanes(kTag))) {
      const Vector fits = hn::Load(kTag, block.fits.data() + first);
      for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
        const Mask misfit = HasNone(fits, All(0x11 << rotation));
        Vector value = All(kNoEstimate);
        if (!hn::AllTrue(kTag, misfit)) {
          const Mask needs_bridge = HasNone(fits, All(1 << rotation));
          value = hn::IfThenElse(misfit, value, Estimate(tile, block, first, rotation).Value(needs_bridge));
        }
        hn::Store(value, kTag, (*estimates)[rotation].data() + first);
      }
    }
    ++estimates;
  }
}

void ClearVectors(Lanes* first, size_t count) {
  auto* const numbers = reinterpret_cast<int16_t*>(first);
  HWY_UNROLL(8)
  for (size_t index = 0; index < count * kCellsInBlock; index += hn::Lanes(kTag)) {
    hn::Store(hn::Zero(kTag), kTag, numbers + index);
    asm("");  // Or the compiler would call memset.
  }
}

int FindHighestInVectors(std::span<const BlockEstimates> estimates) {
  const auto* const values = reinterpret_cast<const int16_t*>(estimates.data());
  const size_t count = estimates.size() * kRotations * kCellsInBlock;
  // Each lane keeps its highest, and where that first came.
  Vector highest = All(kNoEstimate), where = hn::Iota(kTag, 0);
  for (size_t first = 0; first < count; first += hn::Lanes(kTag)) {
    const Vector next = hn::Load(kTag, values + first);
    where = hn::IfThenElse(hn::Gt(next, highest), hn::Add(hn::Iota(kTag, 0), All(first)), where);
    highest = hn::Max(highest, next);
  }
  return hn::GetLane(
      hn::MinOfLanes(kTag, hn::IfThenElse(hn::Eq(highest, hn::MaxOfLanes(kTag, highest)), where, All(INT16_MAX))));
}

}  // namespace carcsim::heuristic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace carcsim::heuristic {

HWY_EXPORT(EstimateVectors);
HWY_EXPORT(ClearVectors);
HWY_EXPORT(FindHighestInVectors);

void ClearLanes(Lanes* first, size_t count) { HWY_DYNAMIC_DISPATCH(ClearVectors)(first, count); }

void EstimatePlacements(const TileValues& tile, std::span<const CellBlock> blocks, BlockEstimates* estimates) {
  HWY_DYNAMIC_DISPATCH(EstimateVectors)(tile, blocks, estimates);
}

int FindHighest(std::span<const BlockEstimates> estimates) {
  return HWY_DYNAMIC_DISPATCH(FindHighestInVectors)(estimates);
}

}  // namespace carcsim::heuristic
#endif
