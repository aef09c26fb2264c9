#include "cli/flags/page_file.h"

#include "engine/text/input_error.h"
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

}  // namespace carcsim
