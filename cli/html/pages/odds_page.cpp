#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/html/pages/command_lines.h"
#include "cli/html/pages/figures.h"
#include "cli/html/pages/pages.h"
#include "cli/html/pages/position_parts.h"
#include "engine/game/position.h"
#include "engine/records/notation.h"
#include "report/board/board_picture.h"

namespace carcsim {
namespace {

// Of the classes shade0 to shade4 in page.css. The scarce cells are the ones to stand out.
int ShadeOf(double chance) { return (chance < 0.95) + (chance < 0.75) + (chance < 0.5) + (chance < 0.25); }

Cell CellOfJson(const Json& pair) { return {pair.at(0).get<int16_t>(), pair.at(1).get<int16_t>()}; }

std::string OwnersAt(const Json& object) {
  const std::vector<std::string> owners = object.at("owners");
  return owners.empty() ? "nobody" : fmt::to_string(fmt::join(owners, " and "));
}

std::string_view WhyUnfit(const Json& hole) {
  if (hole.at("dead") == true) return "dead";
  return hole.at("needs_abbey") == true ? "abbey" : hole.at("needs_bridge") == true ? "bridge" : "";
}

class OddsView {
 public:
  explicit OddsView(const Json& odds)
      : odds_(odds),
        position_(ReplayForPage(TextAt(odds, "position"))),
        seats_(position_.rules.players),
        simulated_(odds.at("method") == "simulated" && odds.at("games") != 0) {}

  Page Draw() && {
    Page page = PageOfPosition("Odds", odds_, position_);
    page.command = OddsCommandLine(odds_);
    page.answer = position_.finished ? "The game is over: " + StandingSentence(position_)
                  : simulated_       ? RunAnswer(odds_, CheckedJob(odds_))
                                     : Answer();
    AddCaveats(page, odds_);
    if (simulated_)
      page.AddSection("Who wins", PlayoutNote(odds_), WinRates(odds_.at("seats"), position_.rules.players));
    page.AddSection(
        "The board",
        position_.finished
            ? ""
            : "Each empty cell shows the chance of getting a tile that fits it, and how many of those are left.",
        Board());
    if (!odds_.at("holes").empty()) {
      page.AddSection("Empty cells",
                      "What each needs to the north, east, south and west (City, Road, Field, rIver, or x for "
                      "anything), and each player's chance of a tile for it.",
                      Holes());
    }
    if (!odds_.at("features").empty()) {
      page.AddSection("Occupied features",
                      "The chance of getting a separate tile for each open cell, up to three, that fits it; and one "
                      "that also closes the feature there.",
                      Features());
    }
    if (!odds_.at("tiles").empty()) page.AddSection("Tiles left", "", Pile(odds_.at("tiles")));
    if (simulated_) AddScoreSections(page, odds_);
    page.body += sheet_.Definitions();
    return page;
  }

 private:
  // The one with most; null if there is nothing at stake.
  const Json* HoleAtStake() const {
    const Json& holes = odds_.at("holes");
    return !holes.empty() && holes.at(0).at("points_at_stake") > 0 ? &holes.at(0) : nullptr;
  }

  std::string Answer() const {
    const Json& holes = odds_.at("holes");
    if (HoleAtStake() == nullptr) {
      const auto dead = std::ranges::count_if(holes, [](const Json& hole) { return hole.at("dead") == true; });
      return fmt::format("Of the {} beside the map, {} can no longer be filled.",
                         CountedText(holes.size(), "empty cell"), dead == 0 ? "none" : std::to_string(dead));
    }
    const Json& hole = *HoleAtStake();
    const std::string lead = fmt::format("The cell {} has most at stake, {}", CellName(CellOfJson(hole.at("cell"))),
                                         CountedText(hole.at("points_at_stake"), "point"));
    if (!WhyUnfit(hole).empty()) return lead + ", but no tile is left that fits it as it is.";
    return fmt::format("{}: the chance of a tile for it is {}.", lead, SeatChancesText(hole, 0));
  }

  Html HoleMark(const Json& hole) const {
    Html svg = Markup("<title>{} needs {}</title>", CellName(CellOfJson(hole.at("cell"))), TextAt(hole, "needs"));
    if (const std::string_view why = WhyUnfit(hole); !why.empty()) {
      return Markup(
          "<g class='hole unfit'>{}<rect x='5' y='5' width='90' height='90' rx='12'/><path d='M37 20l26 26m0-26l-26 "
          "26'/><text x='50' y='80'>{}</text></g>",
          svg, why);
    }
    for (size_t seat = 0; seat < seats_; ++seat) {
      const double chance = hole.at("chance").at(seat);
      svg += Markup(
          "<g class='hole shade{}' data-seat='{}'{}><rect x='5' y='5' width='90' height='90' rx='12'/><text "
          "class='chance' x='50' y='52'>{}</text><text x='50' y='80'>{} fit</text></g>",
          ShadeOf(chance), seat, seat == FirstSeat() ? "" : " hidden", ChanceText(hole, "chance", seat, 0),
          hole.at("fitting").get<int>());
    }
    return svg;
  }

  size_t FirstSeat() const {
    if (!odds_.at("in_hand").empty()) return SeatAt(odds_.at("in_hand").at(0), "player", position_);
    return odds_.at("next_draw").is_null() ? 0 : SeatAt(odds_, "next_draw", position_);
  }

  Html Board() {
    BoardPicture board(sheet_, position_);
    board.KeepLabelsReadable();
    for (const Json& hole : odds_.at("holes")) board.Mark(CellOfJson(hole.at("cell")), HoleMark(hole));
    if (const Json* hole = HoleAtStake()) board.Outline(CellOfJson(hole->at("cell")));
    Html choice;
    for (size_t seat = 0; seat < seats_ && !odds_.at("holes").empty(); ++seat) {
      choice += Markup("<label><input type='radio' name='seat' value='{}'{}>{}</label>", seat,
                       seat == FirstSeat() ? " checked" : "", PlayerName(seat));
    }
    const Html key = choice.empty()
                         ? Html()
                         : Markup(
                               "<p class='note'>The chances shown are those of <b id='shown-seat'>{}</b>. Blue is "
                               "under 95%, and deeper where it is lower. The cell with most at stake is framed.</p>",
                               PlayerName(FirstSeat()));
    return board.Draw(choice) + key + PlayerList(position_.position->state, sheet_) + sheet_.Key();
  }

  Html Pile(const Json& tiles) { return PileOfTiles(tiles, position_.position->rules, sheet_); }

  void AddSeatHeadings(std::string_view prefix, std::vector<Html>& headings) const {
    for (size_t seat = 0; seat < seats_; ++seat) headings.push_back(Html(prefix) + PlayerName(seat));
  }
  void AddChances(const Json& object, const std::string& key, std::vector<Html>& cells) const {
    for (size_t seat = 0; seat < seats_; ++seat)
      cells.emplace_back(object.at(key).empty() ? "" : ChanceText(object, key, seat));
  }

  Html Holes() {
    constexpr size_t kMaxKindsShown = 4;
    std::vector<Html> headings = {"cell", "needs", "at stake", "tiles that fit"};
    AddSeatHeadings("", headings);
    if (simulated_) headings.emplace_back("filled in play");
    headings.emplace_back("which");
    HtmlTable table(headings);
    for (const Json& hole : odds_.at("holes")) {
      std::vector<Html> cells = {CellName(CellOfJson(hole.at("cell"))),
                                 Markup("<code>{}</code>", TextAt(hole, "needs")),
                                 hole.at("points_at_stake").get<int>(), hole.at("fitting").get<int>()};
      AddChances(hole, "chance", cells);
      if (simulated_) cells.push_back(FigureHtml(EstimateAt(hole, "filled"), Unit::kRate));
      const Json& tiles = hole.at("tiles");
      cells.push_back(!WhyUnfit(hole).empty()         ? WhyUnfit(hole)
                      : tiles.size() > kMaxKindsShown ? CountedText(tiles.size(), "kind")
                                                      : Pile(tiles));
      table.AddRow(cells);
    }
    return table.Draw();
  }

  Html Features() const {
    std::vector<Html> headings = {"feature", "owner", "points now", "when finished"};
    AddSeatHeadings("fit, ", headings);
    AddSeatHeadings("close, ", headings);
    if (simulated_) headings.emplace_back("finished in play");
    HtmlTable table(headings);
    for (const Json& feature : odds_.at("features")) {
      std::vector<Html> cells = {
          Markup("{} <small>{}</small>", TextAt(feature, "place"), feature.at("trapped") == true ? "trapped" : ""),
          OwnersAt(feature), feature.at("points_now").get<int>(), feature.at("points_finished").get<int>()};
      AddChances(feature, "chance", cells);
      AddChances(feature, "closing_chance", cells);
      if (simulated_) cells.push_back(FigureHtml(EstimateAt(feature, "finished"), Unit::kRate));
      table.AddRow(cells);
    }
    return table.Draw();
  }

  const Json& odds_;
  Replay position_;
  size_t seats_;
  bool simulated_;
  Sheet sheet_;
};

}  // namespace

Page OddsPage(const Json& result) { return OddsView(result).Draw(); }

}  // namespace carcsim
