#include "cli/html/page_file.h"

#include <fmt/core.h>

#include <filesystem>

#include "cli/html/pages/report.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"

namespace carcsim {

Flag& PageFile::Declare(Flags& flags, std::string help) {
  return flags.Value("--html", "FILE", std::move(help), [this](const std::string& path) {
    if (path.empty()) throw InputError("the file's name is empty");
    path_ = path;
  });
}

void PageFile::Prepare(std::span<const std::string> other_files) {
  if (!wanted()) return;
  const auto resolved = [](const std::string& path) {
    std::error_code error;
    const std::filesystem::path file = weakly_canonical(std::filesystem::absolute(path), error);
    return error ? std::filesystem::path(path) : file;
  };
  for (const std::string& other : other_files) {
    if (other.empty() || other == "-" || other == "/dev/null" || resolved(other) != resolved(path_)) continue;
    throw InputError(fmt::format("--html would overwrite {}, which this command also uses", Quote(other)));
  }
  file_.emplace(path_);
}

void PageFile::Write(std::string_view json) {
  if (file_) WriteDocument(DrawReport(json));
}

}  // namespace carcsim
