// Occupied cities that one tile may join, and what that means for the moves that change either.
#include "engine/base/kernel.h"
#include "engine/bots/heuristic/survey.h"

namespace carcsim::heuristic {
namespace {

bool IsAmong(FeatureId id, std::span<const FeatureId> parts) { return std::ranges::find(parts, id) != parts.end(); }

}  // namespace

// Two cities that face each other across several cells have one fight, in the likeliest.
inline void Survey::AddFight(Fight fight) {
  for (Fight& known : fights_) {
    if (known.city != fight.city || known.other != fight.other) continue;
    known = std::max(known, fight);
    return;
  }
  fights_.push_back(fight);
}

CARCSIM_KERNEL void Survey::FindFights() {
  const Board& board = judge_.state().board;
  const FigureSet knights = judge_.state().figures.On(FeatureKind::kCity);
  FixedList<Layout::End, Layout::kMaxEnds> ends;
  {
    decltype(ends)::Appender list(ends);
    for (const Layout::End& end : layout_.line_ends())
      list.PushIf((board.FeatureOf(end.segment).figures & knights).Any(), end);
  }
  for (int index = 1; index < ends.size(); ++index) {
    const SiteId site = ends[index].site;
    for (const Layout::End& earlier : std::span(ends).first(index)) {
      if (earlier.site != site) continue;
      const FeatureId one = board.FeatureIdOf(earlier.segment), other = board.FeatureIdOf(ends[index].segment);
      const int chance = ChanceOfJoining(FeatureKind::kCity, layout_.BesideOf(site).own_needs, 0, 0);
      if (one == other || chance == 0) continue;
      AddFight({chance, one, other, site});
      AddFight({chance, other, one, site});
    }
  }
}

int Survey::GainInFights(FeatureId city, const Majority& third, int points, std::span<const FeatureId> parts) {
  Fight likeliest{};
  for (const Fight& fight : fights_) {
    if (fight.city == city && !IsAmong(fight.other, parts)) likeliest = std::max(likeliest, fight);
  }
  if (likeliest.chance == 0) return 0;
  const auto gain = [&](const Majority& majority, int stake) {
    return Scale(stake + points, majority.JoinedWith(third).Owners()) - Scale(stake, majority.Owners());
  };
  const FeatureNote &one = Of(city), &other = Of(likeliest.other);
  const Majority& alone = one.ownership.majority;
  const int more = gain(alone.JoinedWith(other.ownership.majority), one.appraisal.points + other.appraisal.points) -
                   gain(alone, one.appraisal.points);
  return Scale(more, Scale(likeliest.chance, judge_.terms()[Term::kSecondKnight]));
}

int Survey::ChangeInFights(const Party& city, std::span<const FeatureId> parts, SiteId filled) {
  int change = 0;
  for (const Fight& fight : fights_) {
    if (fight.site == filled || !IsAmong(fight.city, parts) || IsAmong(fight.other, parts)) continue;
    const int more = Hope(GainByJoining(city, fight.other)) - Hope(GainByJoining(PartyOf(fight.city), fight.other));
    change += Scale(more, fight.chance);
  }
  return change;
}

}  // namespace carcsim::heuristic
