#include "cli/flags/output_flags.h"

#include <array>

#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "report/pages/pages.h"

namespace carcsim {

Flag& PageFile::Declare(Flags& flags, std::string help) {
  return flags.Value("--html", "FILE", std::move(help), [this](const std::string& path) {
    if (path.empty()) throw InputError("the file's name is empty");
    path_ = path;
  });
}

void PageFile::Prepare() {
  if (wanted()) file_.emplace("--html", path_);
}

void PageFile::Write(const AnyResult& result, Completeness completeness) {
  if (file_) file_->Write(ResultPage(result), completeness);
}

void DeclareFormat(Flags& flags, Format& target) {
  static constexpr std::array<std::string_view, 3> kNames = {"text", "json", "csv"};
  flags.Value("--format", "text|json|csv", "How to print the result (text)", [&target](const std::string& name) {
    const std::optional<size_t> index = FindName(name, kNames);
    if (!index) throw InputError("expected text or json or csv, not " + Quote(name));
    target = static_cast<Format>(*index);
  });
}

}  // namespace carcsim
