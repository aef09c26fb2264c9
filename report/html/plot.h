// Charts as inline SVG. Everything is placed in percent, so that a chart takes any width while its text keeps its size.
#pragma once

#include <span>

#include "report/html/axis.h"
#include "report/html/markup.h"

namespace carcsim {

struct PlotPoint {
  double x;
  Estimate y;
};

// The axes must already cover what is drawn.
class Plot {
 public:
  Plot(Axis x, Axis y) : x_(std::move(x)), y_(std::move(y)) {}

  // Each series, from 0 to 5, has dashes as well as a colour of its own. One with a name gets an entry in the key.
  void Line(std::span<const PlotPoint> points, int series = 0, const Html& name = {});
  void Band(std::span<const PlotPoint> points);
  void Dot(const PlotPoint& point, const Html& tip);
  void Bar(Interval x, double height, const Html& tip);
  void Level(double y, const Html& label);
  void Upright(double x, const Html& label);
  void Add(const Html& svg) { marks_ += svg; }

  // `description` is for those who cannot see it.
  Html Draw(const Html& description) const;

 private:
  double Down(double y) const { return 100 - y_.Percent(y); }

  Axis x_, y_;
  Html shapes_, marks_, key_;
};

struct EstimateRow {
  Html label;
  Estimate estimate;
  Html text;
};

// A row for each estimate, with its interval. `axis` is widened to cover them.
// As dots, with a line at `reference`:
Html DotRows(std::span<const EstimateRow> rows, Axis axis, std::optional<double> reference);
// As bars from 0:
Html BarRows(std::span<const EstimateRow> rows, Axis axis);

}  // namespace carcsim
