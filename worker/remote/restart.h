// A worker's way out of a game that never ends.
#pragma once

namespace carcsim {

// Replaces this process, with all its threads, by a new run of the same command. It keeps its id, so a supervisor sees
// nothing. If that fails, it logs why and exits with status 1.
[[noreturn]] void RestartProcess();

}  // namespace carcsim
