// The flags `--format` and `--html`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/flags/flags.h"
#include "platform/system/output_file.h"
#include "studies/results.h"

namespace carcsim {

class PageFile {
 public:
  Flag& Declare(Flags& flags, std::string help = "Draws the result as a page for a browser");

  // Call it before the work starts. Throws InputError if the file cannot be written, or is one of the command's others.
  void Prepare();
  // Does nothing without the flag.
  void Write(const AnyResult& result, Completeness completeness = Completeness::kWhole);
  void WriteDocument(std::string_view html) { file_->Write(html); }

  bool wanted() const { return !path_.empty(); }
  bool FillsStandardOutput() const { return path_ == "-"; }
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  std::optional<OutputFile> file_;
};

enum class Format : uint8_t { kText, kJson, kCsv };

void DeclareFormat(Flags& flags, Format& target);

}  // namespace carcsim
