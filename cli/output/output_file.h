#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace carcsim {

// A file that appears whole or not at all. Make it before the work starts: that is when a bad path is found. "-" is
// standard output; devices and pipes are written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);  // Throws InputError. Leaves nothing on the disk.
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  // Drops what was not committed.

  // These throw std::system_error. After a commit the file may be written anew.
  void Append(std::string_view text);
  void Commit();
  void Write(std::string_view text) {
    Append(text);
    Commit();
  }

  const std::string& path() const { return path_; }

 private:
  void Open();
  void Discard();
  [[noreturn]] void Fail() const;

  std::string path_;
  std::filesystem::path target_;  // What the draft replaces, links followed. Empty if there is no draft.
  std::string draft_;
  int descriptor_ = -1;
};

}  // namespace carcsim
