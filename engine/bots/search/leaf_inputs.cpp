#include "engine/bots/search/leaf_inputs.h"

#include <bitset>
#include <utility>

#include "engine/base/kernel.h"

namespace carcsim {
namespace {

using heuristic::kOne;
using heuristic::Needs;
using heuristic::Scale;
using heuristic::Use;

// From 1/256 of a point.
constexpr int InTens(int value) { return value / 10; }
// 1 for none, and falling towards 0.
constexpr int Scarcity(int count) { return 2 * kOne / (count + 2); }

class LeafDescriber {
 public:
  LeafDescriber(heuristic::Survey& survey, LeafInputs& inputs) : survey_(survey), inputs_(inputs) {
    for (const Seat seat : state_.AllSeats() - SeatSet{me_}) rivals_hand_ += state_.FollowersInSupply(seat).Count();
    rivals_hand_ = (rivals_hand_ + state_.players - 2) / std::max(state_.players - 1, 1);
    const int draws = kOne * state_.pile.Remaining() / state_.players;
    shared_ = {kOne,
               draws / 32,
               4 * kOne * kOne / (draws + 4 * kOne),
               state_.SeatAfter(state_.player) == me_ ? kOne / 2 : -kOne / 2,
               Scarcity(2 * hand_),
               Scarcity(2 * rivals_hand_)};
  }

  void Describe() {
    inputs_.items.clear();
    FindAccess();
    ForEachFeatureUnder(state_, state_.figures.on_board, [&](const Feature& feature) { Add(board_.IdOf(feature)); });
    for (const heuristic::Layout::End& end : layout_.line_ends()) Add(board_.FeatureIdOf(end.segment));
    for (const heuristic::Layout::End& end : layout_.field_ends()) {
      if (layout_.HasCities(board_.FeatureIdOf(end.segment))) Add(board_.FeatureIdOf(end.segment));
    }
    for (Slot slot = 0; slot < board_.frontier().size; ++slot) {
      if (board_.frontier().Neighbours(slot) > 1) AddJoins(slot);
    }
    DescribeWhole();
  }

 private:
  static constexpr int kInEvery = 6;  // Numbers about the whole that each item has too.
  using OwnNumbers = std::array<int, LeafInputs::kOfItem - kInEvery>;

  static int16_t Limited(int number) { return std::clamp(number, -LeafInputs::kLimit, LeafInputs::kLimit); }

  void FindAccess() {
    std::fill_n(access_.begin(), board_.SegmentCount(), 0);
    for (const heuristic::Layout::End& end : layout_.field_ends()) {
      access_[Index(board_.FeatureIdOf(end.segment))] +=
          judge_.chances().OfDrawing(Use::kFits, layout_.BesideOf(end.site).own_needs);
    }
  }

  void AddItem(int sort, const OwnNumbers& numbers) {
    if (inputs_.items.size() == inputs_.items.capacity()) return;
    LeafInputs::Item item = {sort};
    std::ranges::transform(numbers, std::ranges::transform(shared_, item.numbers.begin(), Limited).out, Limited);
    inputs_.items.push_back(item);
  }

  void Add(FeatureId id) {
    const Feature& feature = board_[id];
    if (is_added_[Index(id)] || feature.kind > FeatureKind::kMonastery) return;
    is_added_.set(Index(id));
    const heuristic::FeatureNote& note = survey_.Of(id);
    const int lead = note.ownership.majority.lead();
    enum Holder : uint8_t { kMine, kRivals, kShared, kFree };
    const Holder holder = !feature.Occupied() ? kFree : lead == 0 ? kShared : lead < 0 ? kRivals : kMine;
    OwnNumbers numbers = feature.Is(FeatureKind::kField) ? OfField(id, note) : OfLine(id, note);
    std::ranges::copy(
        std::array{InTens(note.appraisal.worth), InTens(note.appraisal.points),
                   kOne / 2 * feature.Followers().Of(me_).Count(),
                   kOne / 2 * (feature.Followers() - FigureSet::OfSeat(me_)).Count(), kOne * (std::abs(lead) > 1)},
        numbers.end() - 5);
    AddItem(4 * Index(feature.kind) + holder, numbers);
  }

  // Monasteries too.
  OwnNumbers OfLine(FeatureId id, const heuristic::FeatureNote& note) const {
    const Feature& line = board_[id];
    int fewest_fitting = kMaxTiles, fewest_closing = kMaxTiles, scarcity = 0, blockable = 0, open_sides = 0, cells = 0;
    const auto count = [&](Needs needs) {
      const int fitting = counts_[Use::kFits][needs];
      const int closing = line.IsLine() ? counts_[static_cast<Use>(line.kind)][needs] : fitting;
      fewest_fitting = std::min(fewest_fitting, fitting);
      fewest_closing = std::min(fewest_closing, closing);
      scarcity += Scarcity(closing);
      blockable += counts_.blockable().Has(needs);
      open_sides += PopCount(needs & (needs >> 1) & 0x55);
      ++cells;
    };
    if (line.IsLine()) {
      std::ranges::for_each(std::span(layout_.CellsOf(id).needs).first(layout_.CellsOf(id).count), count);
    } else {
      for (const Cell offset : kAround) {
        const Site& near = board_[board_.SiteAt(board_.SiteOf(static_cast<SegmentId>(id)).cell + offset)];
        if (!near.HasTile()) count(heuristic::NeedsOf(board_, near));
      }
    }
    const auto [low, high] = judge_.ValuesOf(line, line.Tiles());
    return {InTens(low),
            InTens(Scale(high, note.appraisal.chance)),
            note.appraisal.chance,
            note.appraisal.earliness,
            InTens(note.field_stake),
            kOne / 3 * cells,
            kOne / 3 * line.open,
            kOne / 6 * open_sides,
            kOne / 2 * blockable,
            kOne * (fewest_fitting == 0),
            Scarcity(fewest_fitting),
            Scarcity(fewest_closing),
            scarcity};
  }

  OwnNumbers OfField(FeatureId id, const heuristic::FeatureNote& note) const {
    const int open = board_[id].OpenHalfEdges(), access = access_[Index(id)];
    return {InTens(kOne * note.finished_points),
            InTens(kFieldRate * note.prospects),
            kOne / 3 * PopCount(note.cities),
            kOne / 16 * open,
            Scarcity(open),
            kOne / 16 * board_[id].segments,
            access / 8,
            kOne * kOne / (access + kOne),
            InTens(note.appraisal.points) * std::min(access, 4 * kOne) / (4 * kOne)};
  }

  void AddJoins(Slot slot) {
    const SiteId site = board_.frontier().site[slot];
    const Needs needs = heuristic::NeedsAt(board_.frontier(), slot);
    survey_.Threats(site, needs);
    for (const auto& [gain, kind, a, b] : survey_.OfCell(site).threats) {
      const int chance = survey_.ChanceOfJoining(kind, needs, a, b);
      const heuristic::FeatureNote &one = survey_.Of(board_.FeatureIdOf(board_[site].Across(a))),
                                   &other = survey_.Of(board_.FeatureIdOf(board_[site].Across(b)));
      const heuristic::Majority joined = one.ownership.majority.JoinedWith(other.ownership.majority);
      const int fitting = counts_[Use::kFits][needs];
      const int joining = kind == FeatureKind::kField
                              ? Scale(fitting, counts_.ShareThatJoins(needs, a, b))
                              : counts_[kind == FeatureKind::kCity ? Use::kJoinsCities : Use::kJoinsRoads][needs];
      // Lets the network weigh further joins otherwise than the first.
      const bool is_further = std::exchange(has_join_, true);
      AddItem(LeafInputs::kSortsOfFeature + 2 * Index(kind) + (gain < 0),
              {InTens(gain), InTens(Scale(gain, chance)), chance, Scarcity(fitting), Scarcity(joining),
               kOne * (joining == 0), kOne * counts_.blockable().Has(needs),
               kOne / 2 * board_.frontier().Neighbours(slot) - kOne,
               InTens(std::max(one.appraisal.points, other.appraisal.points)),
               InTens(std::min(one.appraisal.points, other.appraisal.points)), kOne * std::clamp(joined.lead(), -1, 1),
               kOne * (joined.lead() == 0), kOne / 2 * (joined.mine + joined.rivals) - kOne,
               std::min(one.appraisal.chance, other.appraisal.chance),
               std::max(one.appraisal.chance, other.appraisal.chance), kOne * is_further,
               InTens(Scale(gain, chance)) * is_further});
    }
  }

  void DescribeWhole() {
    inputs_.whole = {};
    auto next = std::ranges::transform(shared_, inputs_.whole.begin(), Limited).out;
    const int left = state_.pile.Remaining();
    for (int count = 0; count < 6; ++count) {
      *next++ = kOne * (hand_ > count);
      *next++ = kOne * (rivals_hand_ > count);
      *next++ = kOne * (left <= count);
    }
    const int turns_before_mine = state_.SeatAfter(me_, state_.players - state_.SeatAfter(state_.player));
    const int my_draws = (left + state_.players - 1 - turns_before_mine) / state_.players;
    *next++ = kOne * (my_draws * state_.players - left);
    // What the tiles left are like.
    for (const Edge edge : {Edge::kCity, Edge::kRoad}) {
      const Needs needs = heuristic::Beside(heuristic::kNoNeeds, kNorth, PatternOf(edge, kSouth));
      *next++ = Limited(kOne / 16 * counts_[Use::kFits][needs]);
      *next++ = Limited(kOne / 16 * counts_[edge == Edge::kCity ? Use::kClosesCity : Use::kClosesRoad][needs]);
    }
    *next++ = Limited(kOne / 4 * board_.MonasteryCount());
    *next++ = kOne * (state_.players > 2);
    *next = kOne / 2 * std::max(state_.players - 3, 0);
  }

  heuristic::Survey& survey_;
  LeafInputs& inputs_;
  const heuristic::Judge& judge_ = survey_.judge();
  const heuristic::Layout& layout_ = survey_.layout();
  const heuristic::TileCounts& counts_ = judge_.chances().counts();
  const State& state_ = judge_.state();
  const Board& board_ = state_.board;
  const Seat me_ = judge_.me();
  const int hand_ = state_.FollowersInSupply(me_).Count();
  int rivals_hand_ = 0;
  std::array<int, kInEvery> shared_;
  std::bitset<kMaxSegments> is_added_;
  bool has_join_ = false;
  std::array<int, kMaxSegments> access_;  // By field: the sum over its ends of the chance to draw a tile that fits.
};

}  // namespace

CARCSIM_KERNEL void DescribeLeaf(heuristic::Survey& survey, LeafInputs& inputs) {
  LeafDescriber(survey, inputs).Describe();
}

}  // namespace carcsim
