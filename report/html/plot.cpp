#include "report/html/plot.h"

#include <algorithm>
#include <cmath>

namespace carcsim {
namespace {

Html Whisker(const Estimate& estimate, const Axis& axis) {
  if (!estimate.interval) return {};
  return Markup(
      "<g class='whisker'><line x1='{0}%' x2='{1}%' y1='50%' y2='50%'/><line x1='{0}%' x2='{0}%' y1='32%' y2='68%'/>"
      "<line x1='{1}%' x2='{1}%' y1='32%' y2='68%'/></g>",
      axis.Percent(estimate.interval->low), axis.Percent(estimate.interval->high));
}

Html UprightLine(std::string_view style, double percent) {
  return Markup("<line class='{0}' x1='{1}%' x2='{1}%' y1='0' y2='100%'/>", style, percent);
}

Html ChartRow(const Html& label, const Html& picture, const Html& text) {
  return Markup("<tr><th scope='row'>{}</th><td><svg aria-hidden='true'>{}</svg></td><td>{}</td></tr>\n", label,
                picture, text);
}

}  // namespace

void Plot::Line(std::span<const PlotPoint> points, int series, const Html& name) {
  Html corners;
  for (const auto& [x, y] : points) corners += Markup("{},{} ", x_.Percent(x), Down(y.value));
  shapes_ += Markup("<polyline class='line series{}' points='{}'/>", series, corners);
  if (name.empty()) return;
  key_ += Markup("<li><svg aria-hidden='true'><line class='line series{}' x2='100%' y1='50%' y2='50%'/></svg>{}</li>",
                 series, name);
}

void Plot::Band(std::span<const PlotPoint> points) {
  Html upper, lower;
  for (const auto& [x, y] : points) {
    if (!y.interval) continue;
    upper += Markup("{},{} ", x_.Percent(x), Down(y.interval->high));
    lower = Markup("{},{} ", x_.Percent(x), Down(y.interval->low)) + lower;
  }
  shapes_ += Markup("<polygon class='band' points='{}{}'/>", upper, lower);
}

void Plot::Dot(const PlotPoint& point, const Html& tip) {
  marks_ += Markup("<circle class='dot' cx='{}%' cy='{}%' r='4.5'><title>{}</title></circle>", x_.Percent(point.x),
                   Down(point.y.value), tip);
}

void Plot::Bar(Interval x, double height, const Html& tip) {
  constexpr double kFilled = 0.88;
  const double left = x_.Percent(x.low), width = x_.Percent(x.high) - left;
  shapes_ += Markup("<rect class='bar' x='{}' y='{}' width='{}' height='{}'><title>{}</title></rect>",
                    left + width * (1 - kFilled) / 2, Down(height), width * kFilled, 100 - Down(height), tip);
}

void Plot::Level(double y, const Html& label) {
  marks_ +=
      Markup("<line class='level' x2='100%' y1='{0}%' y2='{0}%'/><text class='label' x='6' y='{0}%' dy='-6'>{1}</text>",
             Down(y), label);
}

void Plot::Upright(double x, const Html& label) {
  const bool on_left = x_.Percent(x) > 70;
  marks_ += UprightLine("level", x_.Percent(x));
  marks_ += Markup("<text class='label' x='{}%' dx='{}' y='11' text-anchor='{}'>{}</text>", x_.Percent(x),
                   on_left ? -6 : 6, on_left ? "end" : "start", label);
}

Html Plot::Draw(const Html& description) const {
  Html axes;
  for (const auto& [percent, label] : y_.Ticks()) {
    axes += Markup(
        "<line class='grid' x2='100%' y1='{0}%' y2='{0}%'/><text x='-8' y='{0}%' dy='4' text-anchor='end'>{1}</text>",
        100 - percent, label);
  }
  for (const auto& [percent, label] : x_.Ticks()) {
    axes += Markup("<text x='{}%' y='100%' dy='18' text-anchor='middle'>{}</text>", percent, label);
  }
  axes += Markup("<text x='50%' y='100%' dy='36' text-anchor='middle'>{}</text><text x='-40' y='-14'>{}</text>",
                 x_.title(), y_.title());
  return Markup(
      "<figure class='plot'><svg role='img' aria-label='{}'>{}\n<svg viewBox='0 0 100 100' "
      "preserveAspectRatio='none'>{}</svg>\n{}</svg></figure>{}",
      description, axes, shapes_, marks_, key_.empty() ? Html() : Markup("<ul class='lines'>{}</ul>", key_));
}

Html DotRows(std::span<const EstimateRow> rows, Axis axis, std::optional<double> reference) {
  for (const EstimateRow& row : rows) axis.Cover(row.estimate);
  if (reference) axis.Cover(*reference);
  const std::vector<Axis::Tick> ticks = axis.Ticks();
  Html grid, labels, lines;
  for (size_t i = 0; i < ticks.size(); ++i) {
    grid += UprightLine("grid", ticks[i].percent);
    if (ticks.size() > 3 && i % 2 == 1) continue;
    labels += Markup("<text x='{}%' y='16' text-anchor='middle'>{}</text>", ticks[i].percent, ticks[i].label);
  }
  if (reference) grid += UprightLine("level", axis.Percent(*reference));
  for (const auto& [label, estimate, text] : rows) {
    const Html dot = Markup("<circle class='dot' cx='{}%' cy='50%' r='5'/>", axis.Percent(estimate.value));
    lines += ChartRow(label, grid + Whisker(estimate, axis) + dot, text);
  }
  return Markup("<table class='rows dots'>{}{}</table>", lines, ChartRow({}, labels, {}));
}

Html BarRows(std::span<const EstimateRow> rows, Axis axis) {
  axis.FitTightly();
  axis.Cover(0);
  for (const EstimateRow& row : rows) axis.Cover(row.estimate);
  Html lines;
  for (const auto& [label, estimate, text] : rows) {
    const double zero = axis.Percent(0), end = axis.Percent(estimate.value);
    const Html bar = Markup("<rect class='bar' x='{}%' width='{}%' y='20%' height='60%' rx='2'/>", std::min(zero, end),
                            std::abs(end - zero));
    lines += ChartRow(label, UprightLine("grid", zero) + bar + Whisker(estimate, axis), text);
  }
  return Markup("<table class='rows'>{}</table>", lines);
}

}  // namespace carcsim
