#include "engine/expansions/bridges.h"

#include "engine/game/placement.h"

namespace carcsim::bridges {
namespace {

bool Spans(const Face& face, Side end) {
  return (face.edges[end] == Edge::kField) & (face.edges[Opposite(end)] == Edge::kField);
}

// Whether a placed tile could take a bridge that runs out over empty land at `end`.
inline bool CanRunOut(const Board& board, const Site& site, Side end) {
  if (!site.HasTile()) return false;
  const bool spans = (site.bridge == kNoSegment) & (site.Neighbour(end) == kNoSite) & Spans(board.FaceOf(site), end);
  return spans & (site.figure_count == 0 || !big_top::HoldsAcrobat(board, site));
}

// The patterns with the edges on `sides`, as the upright tile has them, changed from field to road or back.
std::array<Pattern, kRotations> WithRoadsToggled(const TileType& type, std::initializer_list<Side> sides) {
  std::array<Pattern, kRotations> patterns = type.patterns;
  for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
    for (const Side side : sides) patterns[rotation] ^= PatternOf(Edge::kRoad, Turned(side, rotation));
  }
  return patterns;
}

}  // namespace

void SetUp(State& state) { state.bridges.left.fill(PiecesEach(state.players)); }

bool MayBuild(const State& state) { return state.bridges.left[state.player] > 0 && !state.part.bridge_built; }

void FindBridgedFits(const State& state, const TileType& type, const Fits& plain, Fits& bridged) {
  const Board& board = state.board;
  const Frontier& frontier = board.frontier();
  for (int word = 0; word < frontier.Words(); ++word) bridged[word] = {};
  Fits fits;
  for (const Side side : kSides) {
    const bool on_tile = side <= kEast && Spans(type.faces[0], side);
    if (!on_tile && type.faces[0].edges[side] != Edge::kRoad) continue;
    MatchPatterns(frontier, on_tile ? WithRoadsToggled(type, {side, Opposite(side)}) : WithRoadsToggled(type, {side}),
                  fits);
    for (int word = 0; word < frontier.Words(); ++word) {
      for (Rotation rotation = 0; rotation < kRotations; ++rotation) {
        const uint64_t candidates = fits[word][rotation] & ~plain[word][rotation];
        if (on_tile) {
          bridged[word][rotation] |= candidates;
          continue;
        }
        const Side end = Turned(side, rotation);
        for (const int bit : Bits(candidates)) {
          const Site& neighbour = board[board[frontier.site[64 * word + bit]].Neighbour(end)];
          bridged[word][rotation] |= uint64_t{CanRunOut(board, neighbour, end)} << bit;
        }
      }
    }
  }
}

Bridge Needed(const State& state, const TileType& type, SiteId id, Rotation rotation) {
  const Frontier& frontier = state.board.frontier();
  const Site& site = state.board[id];
  const Pattern wrong = (type.patterns[rotation] & frontier.fixed[site.slot]) ^ frontier.need[site.slot];
  if (wrong == 0 || type.faces[0].edges[kNorth] == Edge::kAbbey) return {};
  const auto side = static_cast<Side>(std::countr_zero(wrong) / 2);
  return {type.faces[rotation].edges[side] == Edge::kField ? id : site.Neighbour(side), static_cast<Side>(side & 1)};
}

void OfferBridges(const State& state, Decision& decision) {
  if (!MayBuild(state)) return;
  const auto offer = [&](SiteId id) {
    for (const Side end : {kNorth, kEast}) {
      const Site& site = state.board[id];
      if (site.Neighbour(Opposite(end)) == kNoSite && CanRunOut(state.board, site, end)) {
        decision.Add(AtSite(Verb::kBridge, id, end));
      }
    }
  };
  offer(state.part.site);
  for (const Side side : kSides) offer(state.TileSite().Neighbour(side));
}

void OfferBridgeStep(State& state, Decision& decision) {
  OfferBridges(state, decision);
  decision.Allow(state.player);
}

void Build(State& state, Bridge bridge) {
  state.Count(Event::kBridgeBuilt);
  --state.bridges.left[state.player];
  state.part.bridge_built = true;
  state.touched.push_back(state.board.AddBridge(bridge.site, bridge.end));
  russian_promos::NoteChange(state);
}

}  // namespace carcsim::bridges
