#include "engine/bots/heuristic/shortlist.h"

namespace carcsim::heuristic {

void Shortlist::Estimate(Survey& survey, const Claims& claims, const Hand& hand, const Placements& placements) {
  EdgeWriter writer(arrays_, survey, claims, hand);
  writer.Write(placements);
  EstimatePlacements(writer.ValuesOfTile(), arrays_.used(), estimates_.data());
}

std::optional<Rated> Shortlist::TakeBest() {
  const unsigned best = FindHighest(std::span(estimates_).first(arrays_.used().size()));
  const int block = best / (kRotations * kCellsInBlock), lane = best % kCellsInBlock;
  const Rotation rotation = best / kCellsInBlock % kRotations;
  const int16_t estimate = std::exchange(estimates_[block][rotation][lane], kNoEstimate);
  if (estimate == kNoEstimate) return std::nullopt;
  return Rated{AtSite(Verb::kPlace, arrays_.sites[block * kCellsInBlock + lane], rotation),
               estimate * (1 << kRoughShift)};
}

}  // namespace carcsim::heuristic
