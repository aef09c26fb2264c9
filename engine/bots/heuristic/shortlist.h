// The first stage of choosing a placement: an estimate of each, from the bot's own weights, so that only the best few
// need an exact value.
#pragma once

#include <optional>

#include "engine/bots/heuristic/edge_writer.h"

namespace carcsim::heuristic {

class Shortlist {
 public:
  // The survey is prepared. Rotations that give the same picture count once.
  void Estimate(Survey& survey, const Claims& claims, const Hand& hand, const Placements& placements);
  // The placement with the highest estimate of those not taken yet; of equals, always the same.
  std::optional<Rated> TakeBest();

 private:
  EdgeArrays arrays_;
  std::array<BlockEstimates, EdgeArrays::kMaxBlocks> estimates_;
};

}  // namespace carcsim::heuristic
