// Ctrl-C, and the SIGTERM of a batch scheduler.
#pragma once

#include <atomic>
#include <csignal>
#include <string_view>

namespace carcsim {

// While one lives, a first SIGINT or SIGTERM only makes Interrupted() true, so that work can end in good order. At
// other times, and when Ctrl-C is pressed again, the signal ends the program at once.
class CatchInterrupts {
 public:
  CatchInterrupts();
  CatchInterrupts(const CatchInterrupts&) = delete;
  CatchInterrupts& operator=(const CatchInterrupts&) = delete;
  ~CatchInterrupts();

 private:
  struct sigaction former_interrupt_, former_terminate_;
};

// Once true, it stays so.
const std::atomic<bool>& Interrupted();

// The last word on work that has ended early: `what`, after "interrupted: " if that was the cause.
void NoteEarlyEnd(std::string_view what = "the result is partial");

}  // namespace carcsim
