#include "formats/imports/jcz_dealer.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/text/names.h"

namespace carcsim::jcz {
namespace {

// When a flock grows, JCloisterZone has already scored those in other closed fields, and put their tokens back.
std::vector<Action> FlockTokens(const State& state) {
  const Figure drawing = state.sheep.drawing;
  auto bag = sheep::TokensInBag(state);
  const bool grows = &state.SiteUnder(drawing) != &state.TileSite();
  for (const auto& [shepherd, sheep] : state.sheep.tokens) {
    const Feature& field = state.FeatureUnder(shepherd);
    bag[sheep] += grows && field.OpenHalfEdges() == 0 && &field != &state.FeatureUnder(drawing);
  }
  std::vector<Action> tokens;
  for (int sheep = 1; sheep < std::ssize(bag); ++sheep)
    tokens.insert(tokens.end(), bag[sheep], Valued(Verb::kSheep, sheep));
  tokens.insert(tokens.end(), bag[0], {Verb::kWolf});
  return tokens;
}

}  // namespace

std::vector<Action> Outcomes(const State& state, const Decision& decision) {
  if (decision.step == Step::kFlock) return FlockTokens(state);
  std::vector<Action> outcomes;
  for (int index = 0; index < decision.options.size(); ++index) {
    outcomes.insert(outcomes.end(), decision.weights[index], decision.options[index]);
  }
  return outcomes;
}

void Dealer::PutOnTop(const JsonPlace& ids) { std::ranges::move(ids.Items(), std::back_inserter(on_top_)); }

// Java's linear congruential generator, run on the low bits of the last number.
int Dealer::Below(int bound) {
  constexpr int kBits = 48;
  constexpr uint64_t kMask = (uint64_t{1} << kBits) - 1, kMultiplier = 25214903917, kIncrement = 11;
  const int number = std::min(static_cast<int>(random_ * bound), bound - 1);
  const uint64_t next = (kMultiplier * (std::bit_cast<uint64_t>(random_) & kMask) + kIncrement) & kMask;
  random_ = std::ldexp(static_cast<double>(next), -kBits);
  return number;
}

Pile::Place Dealer::Draw(const State& state) {
  const Pile& pile = state.pile;
  const auto id_at = [&](Pile::Place place) { return (*state.rules)[pile.At(place)].id; };
  std::vector<Pile::Place> places;
  for (const Stack stack : pile.OpenStacks()) {
    for (int index = 0; index < pile.Size(stack); ++index) places.push_back(pile.FirstOf(stack) + index);
    std::ranges::sort(places.end() - pile.Size(stack), places.end(), {}, id_at);
  }
  if (on_top_.empty()) return places[Below(static_cast<int>(places.size()))];
  const JsonPlace wanted = std::move(on_top_.front());
  on_top_.pop_front();
  const auto found = std::ranges::find(places, wanted.Text(), id_at);
  if (found == places.end()) throw wanted.Illegal(Quote(wanted.Text()) + " is not among the tiles that can be drawn");
  return *found;
}

}  // namespace carcsim::jcz
