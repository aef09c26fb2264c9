#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "engine/text/input_error.h"

namespace carcsim {
namespace {

class TournamentView {
 public:
  explicit TournamentView(const Json& result)
      : result_(result), names_(DistinctNames(result.at("bots"))), ranking_(names_.size()) {
    if (names_.size() < 2) throw InputError("the tournament has fewer than two bots");
    std::iota(ranking_.begin(), ranking_.end(), 0);
    std::ranges::sort(ranking_, {}, [&](size_t bot) { return result.at("bots").at(bot).at("rank").get<int>(); });
  }

  std::string Answer() const {
    const size_t first = ranking_[0], second = ranking_[1];
    const Json& ceiling = result_.at("bots").at(second).at("elo_interval").at(1);
    const std::string share = FigureText(EstimateAt(Meeting(first, second), "win_rate"), Unit::kRate);
    if (ceiling.is_null() || ceiling.get<double>() >= 0) {
      return fmt::format("{} comes first of {} bots, but too close to {} to be sure: it wins {} against it.",
                         names_[first], names_.size(), names_[second], share);
    }
    return fmt::format("{} is the best of {} bots: it wins {} against {}, the runner-up.", names_[first], names_.size(),
                       share, names_[second]);
  }

  Html Ratings() const {
    std::vector<EstimateRow> rows;
    for (const size_t bot : ranking_) {
      const Json& rating = result_.at("bots").at(bot);
      const Json &low = rating.at("elo_interval").at(0), &high = rating.at("elo_interval").at(1);
      Estimate elo{rating.at("elo").get<double>()};
      std::string range = "unbounded";
      if (!low.is_null()) range = fmt::format("above {:.0f}", low.get<double>());
      if (!high.is_null()) range = fmt::format("below {:.0f}", high.get<double>());
      if (!low.is_null() && !high.is_null()) {
        elo.interval = {low.get<double>(), high.get<double>()};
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
      for (const size_t other : ranking_)
        cells.push_back(other == ranking_[rank] ? Html() : Share(Meeting(ranking_[rank], other)));
      table.AddRow(cells);
    }
    return table.Draw();
  }

 private:
  const Json& Meeting(size_t bot, size_t other) const { return result_.at("cross_table").at(bot).at(other); }
  Html Label(size_t rank) const { return Markup("<b>{}</b> {}", rank + 1, names_[ranking_[rank]]); }

  static Html Share(const Json& meeting) {
    if (meeting.at("games") == 0) return Markup("<span class='share'>no games</span>");
    const Estimate share = EstimateAt(meeting, "win_rate");
    return Markup("<span class='share' style='background:rgba({},{})' title='{}'>{}<small>{}</small></span>",
                  share.value >= 0.5 ? "60,140,205" : "225,125,50", std::abs(share.value - 0.5),
                  CountedText(meeting.at("games"), "game"), FigureText(share, Unit::kRate),
                  (meeting.at("margin") > 0 ? "+" : "") + FigureText(EstimateAt(meeting, "margin")));
  }

  const Json& result_;
  std::vector<std::string> names_;
  std::vector<size_t> ranking_;
};

}  // namespace

Page TournamentPage(const Json& result) {
  const v1::Job job = CheckedJob(result.at("results").at(0));
  const TournamentView view(result);
  Page page = PageOfResult("Tournament", result);
  page.setting = SettingText(result, job) +
                 (job.bots_size() > 2 ? fmt::format("; {} in the other seats.", job.bots(2).name()) : ".");
  page.command = TournamentCommandLine(result);
  page.answer = result.at("games") == 0 ? "No games were played." : view.Answer();
  if (result.at("games") == 0) return page;
  page.AddSection("Ratings", "Elo, relative to the first. All intervals on this page hold together, 95% of the time.",
                  view.Ratings());
  page.AddSection("Cross table",
                  "The row's share of the wins that went to those two bots, and under it its lead in points.",
                  view.CrossTable());
  return page;
}

}  // namespace carcsim
