// Keeps a command's outputs from replacing its inputs, or each other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace carcsim {

// The files that one command reads and writes, under whatever names. While it lives, ReadTextFile and OutputFile enter
// theirs from the same thread, so a command cannot forget one. A clash is found in either order; read all inputs before
// committing an output.
class FileLedger {
 public:
  FileLedger();
  FileLedger(const FileLedger&) = delete;
  FileLedger& operator=(const FileLedger&) = delete;
  ~FileLedger();

  // These throw InputError for a clash. They do nothing for an empty path, or where no ledger lives. "-" is standard
  // input or output.
  static void EnterInput(const std::string& path);
  static void EnterOutput(std::string_view flag, const std::string& path);

 private:
  struct Entry {
    std::string identity;  // The same for all names of one file.
    std::string path;
    std::string flag;  // Empty for an input.
  };

  void Enter(Entry entry);

  std::vector<Entry> inputs_, outputs_;
  FileLedger* outer_;
};

}  // namespace carcsim
