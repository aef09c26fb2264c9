#include "tests/support/process.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace carcsim {
namespace {

std::vector<char*> NullEnded(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::optional<std::string> WholeLineWith(const std::string& output, std::string_view text) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line) && !lines.eof();) {
    if (line.find(text) != std::string::npos) return line;
  }
  return std::nullopt;
}

}  // namespace

std::string CarcsimProgram() { return CARCSIM_PROGRAM; }

std::ostream& operator<<(std::ostream& stream, const Finished& finished) {
  return stream << "status " << finished.status << "\nstdout:\n" << finished.out << "\nstderr:\n" << finished.err;
}

Process::Process(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  // `env` sets the variables and the folder, which leaves the child nothing to allocate between fork and exec.
  std::vector<std::string> words = {"env", "--default-signal", "--chdir",
                                    options.folder.empty() ? "." : options.folder};
  words.insert(words.end(), options.environment.begin(), options.environment.end());
  words.push_back(options.program);
  words.insert(words.end(), arguments.begin(), arguments.end());
  const std::vector<char*> argv = NullEnded(words);
  const std::string in = streams_.Write("in", options.input);
  const std::string out = streams_.Write("out", "");
  const std::string err = streams_.Write("err", "");
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot fork");
  if (id_ > 0) return;
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open(in.c_str(), O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(open(out.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
  execvp(argv[0], argv.data());
  _exit(127);
}

Process::~Process() {
  if (status_) return;
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may not have made its group yet.
  waitpid(id_, nullptr, 0);
}

bool Process::Running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

void Process::Signal(int signal) {
  if (Running()) kill(id_, signal);
}

std::string Process::AwaitLine(std::string_view text) {
  std::optional<std::string> line;
  Eventually([&] {
    const bool ended = !Running();
    line = WholeLineWith(Err(), text);
    if (!line) line = WholeLineWith(Out(), text);
    return line || ended;
  });
  if (!line) throw std::runtime_error("no line with '" + std::string(text) + "' came; stderr:\n" + Err());
  return *line;
}

Finished Process::Wait() {
  if (!Eventually([this] { return !Running(); })) throw std::runtime_error("the process hangs; stderr:\n" + Err());
  return {*status_, Out(), Err()};
}

Finished RunCarcsim(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  return Process(arguments, options).Wait();
}

Finished RunShell(const std::string& script, ProcessOptions options) {
  const char* path = std::getenv("PATH");
  const std::string bin = std::filesystem::path(CarcsimProgram()).parent_path();
  options.environment.push_back("PATH=" + bin + ":" + (path ? path : "/usr/bin:/bin"));
  options.program = "bash";
  return Process({"-euo", "pipefail", "-c", script}, options).Wait();
}

bool Eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

std::string FreeLoopbackAddress() {
  const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  const bool found = bind(listener, generic, size) == 0 && getsockname(listener, generic, &size) == 0;
  close(listener);
  if (!found) throw std::runtime_error("no free port on loopback");
  return "127.0.0.1:" + std::to_string(ntohs(address.sin_port));
}

}  // namespace carcsim
