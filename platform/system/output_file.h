// Writes a command's files safely.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace carcsim {

enum class Completeness : uint8_t { kWhole, kPartial };

// Unlike `canonical`, it also follows a link to a file that is not there yet.
std::filesystem::path FollowLinks(std::filesystem::path path);

// A file that appears whole or not at all. Make it before the work starts: that is when a bad path is found. "-" is
// standard output; devices and pipes are written directly.
class OutputFile {
 public:
  // Throws InputError, also if the command uses the file for something else. Leaves nothing on the disk.
  // `flag` is empty for a file that is already in the FileLedger.
  OutputFile(std::string_view flag, std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();  // Drops what was not committed.

  // These throw std::system_error. After a commit the file may be written anew.
  void Append(std::string_view text);
  // Takes back all but the first bytes that were appended. False for what is written directly.
  bool Truncate(uint64_t bytes);
  // Partial work replaces nothing: if the file has content, the work goes beside it, to FILE.partial or else
  // FILE.partial-2 and so on, and a note says where.
  void Commit(Completeness completeness = Completeness::kWhole);
  void Write(std::string_view text, Completeness completeness = Completeness::kWhole) {
    Append(text);
    Commit(completeness);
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
