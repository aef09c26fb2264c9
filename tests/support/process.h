// Runs the real program, or any other, as a child process.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/temp_folder.h"

namespace carcsim {

// Only there to end a hang: tests may run on a very busy machine.
inline constexpr std::chrono::seconds kPatience{240};

// The path of the `carcsim` of this build.
std::string CarcsimProgram();

struct ProcessOptions {
  std::string program = CarcsimProgram();  // Searched for on PATH.
  std::string folder;                      // Where it runs; by default where the test does.
  std::string input;
  std::vector<std::string> environment;  // NAME=VALUE, on top of the test's own.
};

struct Finished {
  int status;  // The exit status, or 128 plus the signal that ended it.
  std::string out, err;
};
std::ostream& operator<<(std::ostream& stream, const Finished& finished);

// Killed, with its own children, when it goes out of scope or the test dies.
class Process {
 public:
  explicit Process(const std::vector<std::string>& arguments, const ProcessOptions& options = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }
  bool Running();
  void Signal(int signal);

  // What it has written so far.
  std::string Out() const { return streams_.Read("out"); }
  std::string Err() const { return streams_.Read("err"); }

  // Waits for a whole line with `text` on either stream, and returns it. Throws if the process ends first.
  std::string AwaitLine(std::string_view text);
  // Throws once kPatience has run out.
  Finished Wait();

 private:
  TempFolder streams_;
  pid_t id_;
  std::optional<int> status_;
};

Finished RunCarcsim(const std::vector<std::string>& arguments, const ProcessOptions& options = {});

// Runs a bash script, with `carcsim` on its PATH, that ends at the first command to fail.
Finished RunShell(const std::string& script, ProcessOptions options = {});

// Polls until `condition` holds. False once kPatience has run out.
bool Eventually(const std::function<bool()>& condition);

// "127.0.0.1:PORT", with a port that was free a moment ago.
std::string FreeLoopbackAddress();

}  // namespace carcsim
