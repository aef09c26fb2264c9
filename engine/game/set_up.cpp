#include <fmt/core.h>

#include <vector>

#include "engine/game/scoring.h"
#include "engine/game/turn.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {
namespace {

FigureSet FiguresInPlay(const State& state) {
  FigureSet kinds = kSmalls;
  if (state.Has(Expansion::kInnsCathedrals)) kinds |= FigureSet::OfKind(FigureKind::kBig);
  if (state.Has(Expansion::kTradersBuilders)) kinds |= kHelpers;
  if (state.Has(Expansion::kAbbeyMayor)) kinds |= kMayors | kWagons | kBarns;
  if (state.Has(Expansion::kPhantom)) kinds |= kPhantoms;
  FigureSet figures;
  for (const Seat seat : state.AllSeats()) figures |= kinds.Of(seat);
  return figures;
}

// A record may turn or shift the usual layout, but the rules rely on its pieces and on their fitting together.
void CheckLayout(const Ruleset& rules, std::span<const StartTile> layout) {
  std::vector<int> missing(rules.types().size());
  for (const StartTile& tile : rules.UsualLayout()) ++missing[Index(rules.FindTile(tile.id))];
  for (const StartTile& tile : layout) {
    if (--missing[Index(rules.FindTile(tile.id))] < 0) {
      throw InputError(fmt::format("these sets do not start with that {}", Quote(tile.id)));
    }
  }
  for (size_t kind = 0; kind < missing.size(); ++kind) {
    if (missing[kind] > 0) throw InputError(fmt::format("the start tile '{}' is missing", rules.types()[kind].id));
  }
}

void CheckStartTile(const Board& board, const Site& site) {
  for (const Side side : kSides) {
    const Edge edge = board.FaceOf(site).edges[side];
    const Site& neighbour = board[site.Neighbour(side)];
    if (neighbour.HasTile() ? board.FaceOf(neighbour).edges[Opposite(side)] == edge : edge != Edge::kSeam) continue;
    throw InputError(fmt::format("the start tile at {},{} does not fit its neighbours", site.cell.x, site.cell.y));
  }
}

void CheckConnected(const Board& board) {
  FixedList<SiteId, kMaxTiles> reached;
  reached.push_back(board.tiles()[0]);
  for (int i = 0; i < reached.size(); ++i) {
    for (const Side side : kSides) {
      if (const SiteId next = board[reached[i]].Neighbour(side); next != kNoSite) reached.Insert(next);
    }
  }
  if (size_t(reached.size()) < board.tiles().size()) throw InputError("the start tiles do not all touch");
}

void LayStartTiles(State& state, std::span<const StartTile> layout) {
  const Ruleset& rules = *state.rules;
  Board& board = state.board;
  std::vector<int> counts(rules.types().size());
  for (size_t kind = 0; kind < counts.size(); ++kind) counts[kind] = rules.CountOf(static_cast<TileKind>(kind));
  for (const auto& [id, cell, rotation] : layout) {
    if (board.TileAt(cell) != kNoSite) throw InputError(fmt::format("two start tiles lie at {},{}", cell.x, cell.y));
    const TileKind kind = rules.FindTile(id);
    --counts[Index(kind)];
    board.Place(board.OpenCell(cell), kind, rotation);
  }
  CheckConnected(board);
  for (const SiteId id : board.tiles()) {
    Site& site = board[id];
    const TileType& type = board.TypeOf(site);
    CheckStartTile(board, site);
    site.flags.Set(SiteFlag::kCarcassonne, type.Has(Mark::kCarcassonne));
    site.flags.Set(SiteFlag::kWheel, type.Has(Mark::kWheelBoard));
    site.flags.Set(SiteFlag::kInnerCell, type.segment_count == 0);
  }
  state.pile.Fill(rules.types(), counts);
}

}  // namespace

void SetUp(State& state, const Ruleset& rules, std::span<const StartTile> layout) {
  CheckLayout(rules, layout);
  static_cast<Tabletop&>(state) = Tabletop();
  state.rules = &rules;
  state.expansions = rules.config().expansions;
  state.variants = rules.config().variants;
  state.players = rules.config().players;
  state.figures.supply = FiguresInPlay(state);
  state.board.Clear(rules.types().data(), rules.TileCount() + kMaxPlayers);
  LayStartTiles(state, layout);

  if (state.Has(Expansion::kTower)) tower::SetUp(state);
  if (state.Has(Expansion::kAbbeyMayor)) abbey_mayor::SetUp(state);
  if (state.Has(Expansion::kBridgesCastlesBazaars)) bridges::SetUp(state);
  if (state.Has(Expansion::kBridgesCastlesBazaars)) castles::SetUp(state);
  if (state.Has(Expansion::kCount)) count::SetUp(state);
  if (state.Has(Expansion::kTunnel)) tunnel::SetUp(state);
  if (state.Has(Expansion::kLittleBuildings)) little_buildings::SetUp(state);
  if (state.Has(Expansion::kWindRoses)) wind_roses::SetUp(state);
  if (state.Has(Expansion::kSchool)) school::SetUp(state);
  if (state.Has(Expansion::kWheelOfFortune)) wheel::SetUp(state);

  // SETUP-4.
  state.board.ForEachFeature([&](FeatureId id) {
    if (!state.board[id].Complete()) return;
    Close(state, id);
    state.board[id].traits.Add(Trait::kClosedAtSetUp);
  });
  king_robber::RecountRoads(state);
  state.statistics = {};
  BeginPart(state);
  state.Schedule(Step::kStartTurn);
}

}  // namespace carcsim
