#include "platform/system/progress_bar.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "platform/system/terminal.h"
#include "platform/system/text_table.h"

namespace carcsim {
namespace {

constexpr std::chrono::seconds kRateWindow{20};
constexpr std::chrono::milliseconds kRedrawPeriod{90};
constexpr int kBarCells = 16;

}  // namespace

void ProgressBar::Show(uint64_t games, std::optional<uint64_t> total, std::string_view detail) {
  const Clock::time_point now = Clock::now();
  if (!IsTerminal(Stream::kError) || (!recent_.empty() && now - recent_.back().time < kRedrawPeriod)) return;
  if (!recent_.empty() && games < recent_.back().games) recent_.clear();  // The job was started again.
  recent_.push_back({now, games});
  while (recent_.size() > 2 && now - recent_.front().time > kRateWindow) recent_.pop_front();
  if (recent_.size() < 2) return;
  const double rate =
      (games - recent_.front().games) / std::chrono::duration<double>(now - recent_.front().time).count();

  std::string line;
  if (total && *total > 0) {
    const double share = std::min(1.0, double(games) / *total);
    line = fmt::format("[{:-<{}}] {:3}%  ", std::string(static_cast<int>(share * kBarCells), '#'), kBarCells,
                       static_cast<int>(share * 100));
  }
  line += fmt::format("{} games  {}/s", WithCommas(games), WithCommas(std::llround(rate)));
  if (total && *total > games && rate > 0) line += "  " + DurationText(std::ceil((*total - games) / rate)) + " left";
  line += fmt::format("  {}", detail);
  // Blanks rather than an escape sequence wipe the old line, so that NO_COLOR output has none at all.
  std::fputs(fmt::format("\r{0:<{1}.{1}}", line, TerminalWidth(Stream::kError) - 1).c_str(), stderr);
  shown_ = true;
}

void ProgressBar::Clear() {
  if (shown_) std::fputs(fmt::format("\r{:{}}\r", "", TerminalWidth(Stream::kError) - 1).c_str(), stderr);
  shown_ = false;
}

std::string DurationText(double seconds) {
  if (seconds < 10) return fmt::format("{:g} s", std::round(seconds * 100) / 100);
  const int64_t whole = std::llround(std::min(seconds, 1e15));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  if (whole < 86400) return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
  return fmt::format("{} d {} h", whole / 86400, whole % 86400 / 3600);
}

}  // namespace carcsim
