#include "platform/system/file_limit.h"

#include <sys/resource.h>

namespace carcsim {
namespace {

const rlimit& FirstFileLimit() {
  static const rlimit kFirst = [] {
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    return files;
  }();
  return kFirst;
}

}  // namespace

void RaiseFileLimit() {
  const rlimit raised{FirstFileLimit().rlim_max, FirstFileLimit().rlim_max};
  setrlimit(RLIMIT_NOFILE, &raised);
}

void RestoreFileLimit(pid_t child) { prlimit(child, RLIMIT_NOFILE, &FirstFileLimit(), nullptr); }

}  // namespace carcsim
