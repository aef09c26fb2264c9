#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace carcsim {

// An empty folder that is removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string Path(std::string_view name) const { return path_ / name; }

  // Makes the folders on the way, and returns the file's path.
  std::string Write(std::string_view name, std::string_view bytes) const;
  std::string Read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

// Throws if the file cannot be read.
std::string FileBytes(const std::filesystem::path& path);

}  // namespace carcsim
