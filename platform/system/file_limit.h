// The limit on open files, whose usual soft value of 1,024 is too low for many workers or many bots.
#pragma once

#include <sys/types.h>

namespace carcsim {

// Raises this process's soft limit to its hard one.
void RaiseFileLimit();

// Gives a child the limit that this process was started with, which programs that use select() rely on.
void RestoreFileLimit(pid_t child);

}  // namespace carcsim
