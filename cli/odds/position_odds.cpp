#include "cli/odds/position_odds.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/odds/answer_parts.h"
#include "engine/records/notation.h"
#include "formats/input/tile_words.h"
#include "formats/results/result_json.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

// A run that was interrupted at once has no counts.
Fate FateOf(const google::protobuf::Map<std::string, v1::SeatCounts>& section, const std::string& name,
            const PositionOdds& odds) {
  const uint64_t games = odds.simulation->tally().games();
  const auto counts = section.find(name);
  Fate fate;
  uint64_t total = 0;
  for (const Seat seat : odds.state().AllSeats()) {
    const uint64_t count = counts == section.end() ? 0 : counts->second.games(seat);
    fate.by_seat.push_back(EstimateProportion(count, games));
    total += count;
  }
  fate.total = EstimateProportion(std::min(total, games), games);
  return fate;
}

void PutEstimates(Json& object, const std::string& key, std::span<const Estimate> estimates) {
  Json values = Json::array(), intervals = Json::array();
  for (const Estimate& estimate : estimates) {
    values.push_back(estimate.value);
    intervals.push_back(estimate.interval ? Json{estimate.interval->low, estimate.interval->high} : Json());
  }
  object[key] = std::move(values);
  object[key + "_interval"] = std::move(intervals);
}

Json CellJson(Cell cell) { return Json::array({cell.x, cell.y}); }

Json HoleJson(const PositionOdds& odds, const Hole& hole) {
  const Board& board = odds.state().board;
  Json object = {{"cell", CellJson(hole.cell)}, {"needs", hole.needs}, {"fitting", hole.fitting}};
  PutChances(object, "chance", hole.chances);
  object["tiles"] = TileCountsJson(*odds.state().rules, odds.left, hole.kinds);
  object["dead"] = hole.dead;
  object["needs_abbey"] = hole.by_abbey;
  object["needs_bridge"] = hole.by_bridge;
  object["points_at_stake"] = hole.PointsAtStake();
  Json& stakes = object["stakes"] = Json::array();
  for (const Stake& stake : hole.stakes) {
    stakes.push_back({{"place", PlaceName(board, stake.follower)},
                      {"kind", FeatureKindText(board, stake.follower)},
                      {"owners", PlayerNames(stake.owners)},
                      {"points", stake.points}});
  }
  if (!odds.simulation) return object;
  const Fate filled = odds.Filled(hole);
  PutEstimates(object, "simulated_chance", odds.Drawn(hole).by_seat);
  PutEstimate(object, "filled", filled.total);
  PutEstimates(object, "filled_by", filled.by_seat);
  return object;
}

Json FeatureJson(const PositionOdds& odds, const Prospect& prospect) {
  const Board& board = odds.state().board;
  const Feature& feature = board.FeatureOf(prospect.follower);
  std::vector<int> followers;
  for (const Seat seat : odds.state().AllSeats()) followers.push_back(feature.Followers().Of(seat).Count());
  Json cells = Json::array();
  for (const Cell cell : prospect.open_cells) cells.push_back(CellJson(cell));
  Json object = {{"place", PlaceName(board, prospect.follower)},
                 {"kind", FeatureKindText(board, prospect.follower)},
                 {"owners", PlayerNames(Owners(feature))},
                 {"followers", followers},
                 {"points_now", prospect.points_now},
                 {"points_finished", prospect.points_finished},
                 {"open_cells", cells},
                 {"trapped", prospect.trapped}};
  PutChances(object, "chance", prospect.fitting_chances);
  PutChances(object, "closing_chance", prospect.closing_chances);
  if (!odds.simulation) return object;
  const Fate finished = odds.Finished(prospect);
  PutEstimate(object, "finished", finished.total);
  PutEstimates(object, "finished_by", finished.by_seat);
  return object;
}

Json PileJson(const PositionOdds& odds) {
  Json tiles = Json::array();
  for (size_t kind = 0; kind < odds.left.counts.size(); ++kind) {
    const TileType& tile = odds.state().rules->types()[kind];
    if (odds.left.counts[kind] == 0) continue;
    tiles.push_back({{"id", tile.id},
                     {"letter", std::string(tile.letter != 0, tile.letter)},
                     {"edges", EdgeLetters(tile)},
                     {"count", odds.left.counts[kind]}});
  }
  return tiles;
}

}  // namespace

PositionOdds::PositionOdds(SharedPosition of)
    : position(std::move(of)), left(TilesLeftIn(state())), prospects(ProspectsOf(state(), left)) {}

Fate PositionOdds::Drawn(const Hole& hole) const {
  return FateOf(simulation->tally().fates().drawn(), CellName(hole.cell), *this);
}

Fate PositionOdds::Filled(const Hole& hole) const {
  return FateOf(simulation->tally().fates().filled(), CellName(hole.cell), *this);
}

Fate PositionOdds::Finished(const Prospect& feature) const {
  return FateOf(simulation->tally().fates().finished(), PlaceName(state().board, feature.follower), *this);
}

Json OddsJson(const PositionOdds& odds) {
  Json answer = odds.simulation ? ResultJson(*odds.simulation) : Json{{"format_version", kResultFormatVersion}};
  answer["kind"] = "odds";
  answer["method"] = odds.simulation ? "simulated" : "exact";
  PutPosition(answer, *odds.position);
  answer["caveats"] = CaveatsJson(odds.left);
  answer["tiles"] = PileJson(odds);
  Json holes = Json::array(), features = Json::array();
  for (const Hole& hole : odds.prospects.holes) holes.push_back(HoleJson(odds, hole));
  for (const Prospect& feature : odds.prospects.features) features.push_back(FeatureJson(odds, feature));
  answer["holes"] = std::move(holes);
  answer["features"] = std::move(features);
  return answer;
}

std::string OddsCsv(const PositionOdds& odds) {
  std::vector<std::string> headings = {"x", "y", "needs", "fitting", "dead", "points_at_stake"};
  const auto add_headings = [&](std::string_view figure) {
    for (const Seat seat : odds.state().AllSeats()) headings.push_back(fmt::format("{}_{}", figure, PlayerName(seat)));
  };
  add_headings("chance");
  if (odds.simulation) {
    add_headings("simulated_chance");
    add_headings("filled_by");
    headings.emplace_back("games");
  }
  std::string text = CsvLine(headings);
  for (const Hole& hole : odds.prospects.holes) {
    std::vector<std::string> cells = {
        std::to_string(hole.cell.x),  std::to_string(hole.cell.y),  hole.needs,
        std::to_string(hole.fitting), hole.dead ? "true" : "false", std::to_string(hole.PointsAtStake())};
    for (const Chance& chance : hole.chances) cells.push_back(fmt::to_string(chance.value));
    if (odds.simulation) {
      for (const Fate& fate : {odds.Drawn(hole), odds.Filled(hole)}) {
        for (const Estimate& estimate : fate.by_seat) cells.push_back(fmt::to_string(estimate.value));
      }
      cells.push_back(std::to_string(odds.simulation->tally().games()));
    }
    text += CsvLine(cells);
  }
  return text;
}

std::string_view FeatureKindText(const Board& board, SegmentId segment) {
  constexpr std::array<std::string_view, 4> kNames = {"city", "road", "field", "monastery"};
  return kNames.at(Index(board.FeatureOf(segment).kind));
}

std::vector<std::string> PlayerNames(SeatSet seats) {
  std::vector<std::string> names;
  for (const Seat seat : seats) names.push_back(PlayerName(seat));
  return names;
}

}  // namespace carcsim
