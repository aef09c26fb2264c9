#include <nlohmann/json.hpp>

#include "analysis/odds/fields.h"
#include "analysis/odds/recorded_move.h"
#include "engine/bots/bot_spec.h"
#include "engine/game/scoring.h"
#include "engine/game/values.h"
#include "engine/records/notation.h"
#include "formats/input/tile_words.h"
#include "formats/results/result_json.h"
#include "platform/json/message_json.h"

namespace carcsim {
namespace {

// Of sets or parts.
Json NamesJson(const auto& members) {
  Json names = Json::array();
  for (const auto member : members) names.push_back(Name(member));
  return names;
}

void PutRules(Json& answer, const RulesConfig& rules) {
  Json options = Json::object();
  for (const auto& [key, value] : rules.ChangedOptions()) options[key] = value;
  Json copies = Json::object(), own_tiles = Json::array();
  for (const auto& [set, count] : rules.copies) copies[std::string(Name(set))] = count;
  for (const OwnTile& tile : rules.own_tiles) own_tiles.push_back(tile.json);
  answer["rules"] = {{"players", rules.players},
                     {"expansions", NamesJson(rules.expansions)},
                     {"tiles_only", NamesJson(rules.tiles_only)},
                     {"preset", Name(rules.preset)},
                     {"options", options},
                     {"with", NamesJson(rules.with)},
                     {"without", NamesJson(rules.without)},
                     {"copies", copies},
                     {"tile_counts", rules.tile_counts},
                     {"own_tiles", own_tiles}};
  answer["ties"] = rules.OptionValue("ties");
}

void PutPile(Json& answer, const Ruleset& rules, const TilesLeft& left) {
  PutRules(answer, rules.config());
  answer["tiles_left"] = left.ToDraw();
  answer["tiles_buried"] = left.buried;
  answer["tiles_hidden"] = left.hidden;
  Json held = Json::array();
  for (const auto [seat, tile] : left.held) held.push_back({{"player", PlayerName(seat)}, {"id", rules[tile].id}});
  answer["in_hand"] = held;
  answer["next_draw"] = left.NextToDraw() == kNobody ? Json() : Json(PlayerName(left.NextToDraw()));
}

void PutPosition(Json& answer, const RecordedPosition& position) {
  const State& state = position.state;
  PutPile(answer, *state.rules, TilesLeftIn(state));
  answer["position"] = position.record.Text();
  answer["turn"] = TilesPlayed(state);
  answer["scores"] = std::vector(state.scores.begin(), state.scores.begin() + state.players);
  const PerSeat<int32_t> projected = ProjectedScores(state);
  answer["projected_scores"] = std::vector(projected.begin(), projected.begin() + state.players);
  answer["finished"] = state.over;
}

Json CaveatsJson(const TilesLeft& left) {
  Json keys = Json::array();
  for (const Caveat caveat : left.caveats) keys.push_back(kCaveatNames[Index(caveat)]);
  return keys;
}

void PutChances(Json& object, const std::string& key, std::span<const Chance> chances) {
  Json values = Json::array(), fractions = Json::array();
  for (const Chance& chance : chances) {
    values.push_back(chance.value);
    fractions.push_back(chance.exact);
  }
  object[key] = std::move(values);
  object[key + "_exact"] = std::move(fractions);
}

Json TileCountsJson(const Ruleset& rules, const TilesLeft& left, const KindSet& kinds) {
  Json tiles = Json::array();
  for (size_t kind = 0; kind < left.counts.size(); ++kind) {
    if (!kinds[kind] || left.counts[kind] == 0) continue;
    Json& tile = tiles.emplace_back();
    tile["id"] = rules.types()[kind].id;
    tile["count"] = left.counts[kind];
  }
  return tiles;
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
  object["joins_fields"] = hole.joins_fields;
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
                 {"owners", PlayerNames(Owners(odds.state(), feature))},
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

Json FieldJson(const PositionOdds& odds, const FieldProspect& prospect) {
  const State& state = odds.state();
  const Board& board = state.board;
  const Feature& field = board.FeatureOf(prospect.follower);
  std::vector<int> followers, points;
  for (const Seat seat : state.AllSeats()) {
    followers.push_back(field.Followers().Of(seat).Count());
    points.push_back(prospect.owners.Has(seat) ? FieldPoints(state, field, seat) : 0);
  }
  Json cities = Json::array(), joins = Json::array();
  for (const CityBeside& city : prospect.cities) {
    Json cells = Json::array();
    for (const Cell cell : city.open_cells) cells.push_back(CellJson(cell));
    cities.push_back({{"place", PlaceName(board, city.place)}, {"open_cells", cells}, {"points", city.points}});
  }
  for (const FieldJoin& join : prospect.joins) {
    const Feature& other = board.FeatureOf(join.other);
    joins.push_back({{"cell", CellJson(join.cell)},
                     {"place", PlaceName(board, join.other)},
                     {"owners", PlayerNames(FieldOwners(state, other))},
                     {"finished_cities", other.members.Count()},
                     {"fitting", join.fitting},
                     {"tiles", TileCountsJson(*state.rules, odds.left, join.kinds)}});
    PutChances(joins.back(), "chance", join.chances);
  }
  return {{"place", PlaceName(board, prospect.follower)},
          {"owners", PlayerNames(prospect.owners)},
          {"followers", followers},
          {"points_now", prospect.points_now},
          {"points", points},
          {"finished_cities", field.members.Count()},
          {"sheep", sheep::SheepOf(state, sheep::ShepherdsOn(state, board.IdOf(field)))},
          {"open_cities", cities},
          {"joins", joins}};
}

Json CurveJson(const ReviewResult& review) {
  Json curve = Json::array();
  for (size_t index = 0; index < review.curve.size(); ++index) {
    const CurvePoint& point = review.curve[index];
    Json object = {{"turn", point.turn}, {"player", PlayerName(point.player)}};
    PutEstimates(object, "win_chance", point.win_chance);
    const auto put = [&](const std::string& key, const std::optional<Estimate>& estimate) {
      estimate ? PutEstimate(object, key, *estimate) : object.update({{key, Json()}, {key + "_interval", Json()}});
    };
    put("after_draw", point.after_draw);
    put("swing", review.SwingAt(index));
    put("luck", review.LuckAt(index));
    put("choice", review.ChoiceAt(index));
    curve.push_back(std::move(object));
  }
  return curve;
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

void PutFigures(Json& object, const std::string& prefix, const MoveFigures& figures) {
  PutEstimate(object, prefix + "win_rate", figures.win_rate);
  PutEstimate(object, prefix + "margin", figures.margin);
}

Json PlayoutHeader(std::string_view kind, const PlayoutResult& result, const v1::Playouts& asked) {
  Json header = HeaderJson(kind, result.job ? MessageJson(*result.job) : Json(), result.totals);
  header["asked"] = {{"games", asked.has_games() ? Json(asked.games()) : Json()},
                     {"moves", asked.has_moves() ? Json(asked.moves()) : Json()}};
  return header;
}

}  // namespace

Json JsonOf(const PositionOdds& odds) {
  Json answer = odds.simulation ? JsonOf(*odds.simulation) : Json{{"format_version", kResultFormatVersion}};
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
  answer["fields"] = Json::array();
  answer["free_fields"] = Json::array();
  for (const FieldProspect& field : odds.prospects.fields) answer["fields"].push_back(FieldJson(odds, field));
  for (const FieldProspect& field : odds.prospects.free_fields) answer["free_fields"].push_back(FieldJson(odds, field));
  return answer;
}

Json JsonOf(const DrawOdds& odds) {
  const Ruleset& rules = odds.rules();
  Json answer = {{"format_version", kResultFormatVersion}, {"kind", "draws"}, {"method", "exact"}};
  odds.is_game ? PutPosition(answer, *odds.position) : PutPile(answer, rules, odds.left);
  answer["caveats"] = CaveatsJson(odds.left);
  answer["asked"] = {{"tiles", odds.asked.tiles},
                     {"needs", odds.asked.needs},
                     {"within", odds.asked.within ? Json(*odds.asked.within) : Json()}};
  for (Seat seat = 0; seat < odds.draws.players; ++seat) answer["draws"].push_back(odds.draws.Of(seat));
  answer["question"] = std::array{"count", "first", "each_kind"}[Index(odds.kind)];
  if (odds.kind == DrawOdds::Kind::kEachKind) {
    Json& tiles = answer["tiles"] = Json::array();
    for (const auto& [kind, chances] : odds.kinds) {
      tiles.push_back(
          {{"id", rules[kind].id}, {"edges", EdgeLetters(rules[kind])}, {"count", odds.left.counts[Index(kind)]}});
      PutChances(tiles.back(), "chance", chances);
    }
    return answer;
  }
  if (odds.kind == DrawOdds::Kind::kCount) {
    answer["tiles"] = TileCountsJson(rules, odds.left, odds.wanted[0]);
    answer["matching"] = odds.left.InPile(odds.wanted[0]);
    answer["at_least"] = odds.quota.min;
    answer["at_most"] = odds.quota.max < kLargestPile ? Json(odds.quota.max) : Json();
  } else {
    for (const KindSet& needs : odds.wanted) answer["needs"].push_back(TileCountsJson(rules, odds.left, needs));
  }
  PutChances(answer, "chance", odds.by_seat);
  for (const auto& [key, label, chance] : odds.outcomes)
    answer[key] = {{"chance", chance.value}, {"chance_exact", chance.exact}};
  return answer;
}

Json JsonOf(const AdviceResult& advice) {
  const State& state = advice.position->state;
  Json answer = PlayoutHeader("advise", advice, advice.request.playouts());
  answer["method"] = advice.exact ? "exact" : "simulated";
  PutPosition(answer, *advice.position);
  answer["player"] = PlayerName(state.player);
  answer["tile"] = state.Tile().id;
  answer["legal_moves"] = advice.legal_moves;
  answer["tied_moves"] = advice.TiedMoves();
  Json& moves = answer["moves"] = Json::array();
  for (const AdvisedMove& move : advice.moves) {
    Json object = {{"lines", move.lines}};
    PutFigures(object, "", move.figures);
    PutFigures(object, "behind_", move.behind);
    object.update({{"games", move.games}, {"clearly_worse", move.clearly_worse}, {"played", move.played}});
    moves.push_back(std::move(object));
  }
  return answer;
}

Json JsonOf(const ReviewResult& review) {
  Json answer = PlayoutHeader("review", review, review.request.playouts());
  answer["asked"]["player"] = review.request.has_seat() ? Json(PlayerName(review.request.seat())) : Json();
  PutPosition(answer, *review.position);
  answer["judge"] = Name(BotKind::kSearch);
  answer["curve"] = CurveJson(review);
  Json& entries = answer["moves"] = Json::array();
  for (const ReviewedMove& move : review.moves) {
    Json object = {{"turn", move.turn},
                   {"player", PlayerName(move.player)},
                   {"tile", (*review.position->state.rules)[move.tile].id},
                   {"method", move.exact ? "exact" : "simulated"},
                   {"games", move.games},
                   {"lines", move.played}};
    PutFigures(object, "", move.played_figures);
    object["best_lines"] = move.best;
    PutFigures(object, "best_", move.best_figures);
    PutFigures(object, "lost_", move.loss);
    object["reasons"] = move.reasons;
    entries.push_back(std::move(object));
  }
  return answer;
}

}  // namespace carcsim
