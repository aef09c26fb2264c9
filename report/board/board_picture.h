// A board as SVG, at one moment or at several.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/replay.h"
#include "report/board/pieces.h"

namespace carcsim {

// Throws InputError unless the record can be played. Its `record` is then in the standard spelling.
Replay ReplayForPage(std::string_view record, const ReplayOptions& options = {});

// A piece is drawn once, with the frames for which it stays; board.js shows and hides it. Without scripts the last
// frame is seen.
class BoardPicture {
 public:
  explicit BoardPicture(Sheet& sheet) : sheet_(sheet) {}
  BoardPicture(Sheet& sheet, const Replay& position);  // With one frame.
  // With one frame, in which nothing has yet followed from that line. Throws InputError as ReplayForPage does.
  static BoardPicture AtLastLine(Sheet& sheet, std::string_view record);

  void AddFrame(const State& state, const BarnCorners& barns);
  // On top of the last frame. `svg` has its origin at the cell's corner.
  void Mark(Cell cell, const Html& svg);
  void Outline(Cell cell);
  // For marks with text: on a small screen the board then scrolls sooner.
  void KeepLabelsReadable() { least_pixels_of_tile_ = 38; }

  // With rulers and a zoom, for the page's one large board.
  Html Draw(const Html& controls = {}) const;
  // The cells round one.
  Html CloseUp(Cell centre) const;

 private:
  struct Stay {
    Piece piece;
    int first, last;
  };

  void Show(const Piece& piece);
  void Cover(Cell cell);
  Html DrawStays(std::optional<Point> near) const;
  Html Rulers() const;

  Sheet& sheet_;
  std::vector<Stay> stays_;
  std::map<std::string, size_t> latest_stay_;  // By the piece's markup.
  size_t tiles_ = 0;
  int frame_ = -1;
  double least_pixels_of_tile_ = 20;
  Cell north_west_{INT16_MAX, INT16_MAX}, south_east_{INT16_MIN, INT16_MIN};
};

}  // namespace carcsim
