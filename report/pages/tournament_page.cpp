#include <cmath>

#include "report/pages/figures.h"
#include "report/pages/pages.h"
#include "report/text/command_lines.h"

namespace carcsim {
namespace {

class TournamentView {
 public:
  explicit TournamentView(const TournamentResult& result) : result_(result), ranking_(result.ranking) {
    for (const v1::Bot& bot : result.request.entrants()) names_.push_back(bot.name());
    names_ = DistinctNames(names_);
  }

  std::string Answer() const {
    const size_t first = ranking_[0], second = ranking_[1];
    const std::optional<double> ceiling = result_.ratings[second].high;
    const std::string share = FigureText(result_.cross_table[first][second].share, Unit::kRate);
    if (!ceiling || *ceiling >= 0) {
      return fmt::format("{} comes first of {} bots, but too close to {} to be sure: it wins {} against it.",
                         names_[first], names_.size(), names_[second], share);
    }
    return fmt::format("{} is the best of {} bots: it wins {} against {}, the runner-up.", names_[first], names_.size(),
                       share, names_[second]);
  }

  Html Ratings() const {
    std::vector<EstimateRow> rows;
    for (const size_t bot : ranking_) {
      const auto& [value, low, high] = result_.ratings[bot];
      Estimate elo{value};
      std::string range = "unbounded";
      if (low) range = fmt::format("above {:.0f}", *low);
      if (high) range = fmt::format("below {:.0f}", *high);
      if (low && high) {
        elo.interval = {*low, *high};
        range = fmt::format("{:.0f} to {:.0f}", elo.interval->low, elo.interval->high);
      }
      rows.push_back(
          {Label(rows.size()), elo, Markup("{} <small>{}</small>", std::round(elo.value), rows.empty() ? "" : range)});
    }
    return DotRows(rows, Axis(), 0);
  }

  Html CrossTable() const {
    std::vector<Html> headings = {""};
    for (size_t rank = 1; rank <= ranking_.size(); ++rank)
      headings.push_back(Markup("<span class='share'>against {}</span>", rank));
    HtmlTable table(headings);
    for (size_t rank = 0; rank < ranking_.size(); ++rank) {
      std::vector<Html> cells = {Label(rank)};
      for (const int other : ranking_)
        cells.push_back(other == ranking_[rank] ? Html() : Share(result_.cross_table[ranking_[rank]][other]));
      table.AddRow(cells);
    }
    return table.Draw();
  }

 private:
  Html Label(size_t rank) const { return Markup("<b>{}</b> {}", rank + 1, names_[ranking_[rank]]); }

  static Html Share(const TournamentResult::Meeting& meeting) {
    if (meeting.games == 0) return Markup("<span class='share'>no games</span>");
    const Estimate share = meeting.share;
    return Markup("<span class='share' style='background:rgba({},{})' title='{}'>{}<small>{}</small></span>",
                  share.value >= 0.5 ? "60,140,205" : "225,125,50", std::abs(share.value - 0.5),
                  CountedText(meeting.games, "game"), FigureText(share, Unit::kRate),
                  (meeting.margin.value > 0 ? "+" : "") + FigureText(meeting.margin));
  }

  const TournamentResult& result_;
  std::vector<std::string> names_;
  const std::vector<int>& ranking_;
};

}  // namespace

Page PageOf(const TournamentResult& result) {
  const TournamentView view(result);
  Page page = PageOfResult("Tournament", result.totals);
  page.setting = PairingText(result.totals.games, result.results.front().job());
  page.command = CommandLine(result.request);
  page.answer = result.totals.games == 0 ? "No games were played." : view.Answer();
  if (result.totals.games == 0) return page;
  page.AddSection("Ratings", "Elo, relative to the first. All intervals on this page hold together, 95% of the time.",
                  view.Ratings());
  page.AddSection("Cross table",
                  "The row's share of the wins that went to those two bots, and under it its lead in points.",
                  view.CrossTable());
  return page;
}

}  // namespace carcsim
