#include "cli/html/pages/report.h"

#include <array>
#include <nlohmann/json.hpp>

#include "cli/flags/page_file.h"
#include "cli/html/pages/pages.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "formats/results/result_json.h"

namespace carcsim {
namespace {

constexpr auto kPageOfKind = std::to_array<std::pair<std::string_view, Page (*)(const Json&)>>({
    {"run", RunPage},
    {"compare", ComparePage},
    {"tournament", TournamentPage},
    {"sweep", SweepPage},
    {"tune", TunePage},
    {"replay", ReplayPage},
    {"odds", OddsPage},
    {"draws", DrawsPage},
    {"advise", AdvicePage},
    {"review", ReviewPage},
});

std::string DocumentOf(const Json& result) {
  const std::string kind = result.at("kind");
  for (const auto& [name, draw] : kPageOfKind) {
    if (name == kind) return draw(result).Document();
  }
  throw InputError("there is no page for a result of the kind " + Quote(kind));
}

class Report : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Argument("RESULT", "What --out saved, or --format json printed; - for standard input", path_).Required();
    page_.Declare(flags, "The page to write; - for standard output").Required();
  }

  ExitStatus Run() override {
    page_.Prepare();
    const Json result = ReadResultFile(path_);
    try {
      page_.WriteDocument(DocumentOf(result));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", path_, error.what()));
    } catch (const Json::exception& error) {
      const std::string_view cause = error.what();  // After the library's own number for it.
      throw InputError(fmt::format("{}: the result is damaged:{}", path_, cause.substr(cause.find(']') + 1)));
    }
    return ExitStatus::kDone;
  }

 private:
  std::string path_;
  PageFile page_;
};

}  // namespace

std::string DrawReport(std::string_view json) { return DocumentOf(Json::parse(json)); }

CommandInfo ReportCommand() {
  return {"report", "Draw a saved result as a page for a browser", "carcsim report result.json --html result.html",
          MakeCommand<Report>};
}

}  // namespace carcsim
