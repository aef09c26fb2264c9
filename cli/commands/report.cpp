#include "cli/commands/commands.h"
#include "cli/flags/page_file.h"
#include "formats/results/stored_result.h"
#include "platform/text/words.h"

namespace carcsim {
namespace {

class Report : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("RESULT", "What --out saved, or --format json printed; - for standard input", path_).Required();
    page_.Declare(flags, "The page to write; - for standard output").Required();
  }

  ExitStatus Run() override {
    page_.Prepare();
    const AnyResult result = ReadResult(path_);
    WithErrorPrefix(path_, [&] { page_.Write(result); });
    return ExitStatus::kDone;
  }

 private:
  std::string path_;
  PageFile page_;
};

}  // namespace

CommandInfo ReportCommand() {
  return {"report", "Draw a saved result as a page for a browser", "carcsim report result.json --html result.html",
          MakeCommand<Report>};
}

}  // namespace carcsim
