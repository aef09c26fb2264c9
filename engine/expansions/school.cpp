#include "engine/expansions/school.h"

#include <algorithm>

#include "engine/game/state.h"

namespace carcsim::school {

void SetUp(State& state) {
  const Board& board = state.board;
  Pieces& school = state.school;
  board.ForEachSegmentOnBoard([&](SegmentId segment) {
    if (!board.ShapeOf(segment).facts.traits.Has(Trait::kSchool)) return;
    school.roads.push_back(segment);
    // Where the school lies north to south, the tile that is eastern in its picture.
    const bool is_second = board.TypeOf(board.SiteOf(segment)).id == "SC/2";
    if (is_second) school.home = board[segment].site;
  });
}

void PayTeacher(State& state) {
  if (state.school.holder == kNobody) return;
  int highest = 0;
  for (const Completion& completion : state.completed) {
    if (!completion.owners.Empty()) highest = std::max<int>(highest, completion.value);
  }
  if (highest == 0) return;
  state.Count(Event::kTeacherPaid);
  Award(state, state.school.holder, highest, PointSource::kTeacher);
  state.part.paid.Add(state.school.holder);
  state.school.holder = kNobody;
}

void HandOverTeacher(State& state) {
  Pieces& school = state.school;
  const auto is_school_road = [&](const Completion& done) { return state.board[done.feature].Has(Trait::kSchool); };
  if (school.retired || std::ranges::none_of(state.completed, is_school_road)) return;
  state.Count(Event::kTeacherTaken);
  school.holder = state.player;
  school.retired =
      std::ranges::all_of(school.roads, [&](SegmentId road) { return state.board.FeatureOf(road).Complete(); });
}

void MeetDragon(State& state, SiteId site) {
  Pieces& school = state.school;
  if (site != school.home || school.holder != kNobody || school.retired) return;
  state.Count(Event::kTeacherEaten);
  school.retired = true;
}

}  // namespace carcsim::school
