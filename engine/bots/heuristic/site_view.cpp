#include "engine/bots/heuristic/site_view.h"

#include "engine/base/kernel.h"

namespace carcsim::heuristic {

CARCSIM_KERNEL void SiteView::NoteMonks(Survey& survey, const std::array<uint64_t, 4>& monks_beside) {
  const Judge& judge = survey.judge();
  const Board& board = judge.state().board;
  const uint64_t here = around.site.monasteries & survey.monks();
  for (const int number : Bits(here | monks_beside[0] | monks_beside[1] | monks_beside[2] | monks_beside[3])) {
    const FeatureId id = board.FeatureIdOf(board.Monastery(number));
    for (const Side side : kSides) {
      waiting[waiting_count] = id;
      waiting_sides[waiting_count] = side;
      waiting_count += (monks_beside[side] >> number) & 1;
    }
    if (((here >> number) & 1) == 0) continue;
    FeatureFacts monastery = board[id];
    --monastery.open;
    const FeatureNote& note = survey.Of(id);
    const Hurdles hurdles = note.cells - judge.chances().OfCell(FeatureKind::kMonastery, needs);
    const Forecast forecast = judge.OfLine(monastery, board[id].Tiles() + 1, hurdles);
    whatever_the_tile += judge.AppraiseLine(monastery, note.stance, forecast, 0).worth - note.appraisal.worth;
    finished_monasteries |= uint64_t{monastery.Complete()} << number;
  }
}

CARCSIM_KERNEL void SiteView::NoteThreats(Survey& survey) {
  for (const Port port : Bits(SidesOf(disputed))) {
    whatever_the_tile -= survey.Threats(slots_beside[SideOf(port)], needs_beside[SideOf(port)]);
  }
  if (IsBesideSeveralTiles() && survey.MayHoldThreats(around.site.slot)) {
    whatever_the_tile -= survey.Threats(around.site.slot, needs);
  }
}

}  // namespace carcsim::heuristic
