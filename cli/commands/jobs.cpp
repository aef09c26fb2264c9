// `jobs list|watch|result|cancel|extend|delete`.
#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "cli/commands/commands.h"
#include "cli/flags/place_flags.h"
#include "cli/flags/result_output.h"
#include "engine/text/input_error.h"
#include "engine/text/names.h"
#include "platform/json/json.h"
#include "platform/net/address.h"
#include "platform/system/progress_bar.h"
#include "platform/system/terminal.h"
#include "platform/system/text_table.h"
#include "runner/client.h"

namespace carcsim {
namespace {

std::string StateName(const v1::JobStatus& job) {
  switch (job.state()) {
    case v1::JobStatus::STATE_RUNNING: return "running";
    case v1::JobStatus::STATE_DONE: return "done";
    case v1::JobStatus::STATE_CANCELLED: return "cancelled";
    case v1::JobStatus::STATE_FAILED: return "failed";
    case v1::JobStatus::STATE_HELD: return "held";
    default: return "unknown";
  }
}

Json StatusJson(const v1::JobStatus& job) {
  return {{"id", job.id()},
          {"name", job.name()},
          {"owner", job.owner()},
          {"priority", job.priority()},
          {"state", StateName(job)},
          {"games_played", job.games_played()},
          {"games", job.games()},
          {"workers", job.workers()},
          {"cpu_seconds", job.cpu_seconds()},
          {"wall_seconds", job.wall_seconds()},
          {"error", job.error()},
          {"warning", job.warning()}};
}

std::string StatusCsv(std::span<const v1::JobStatus> jobs) {
  const Json keys = StatusJson({});
  std::vector<TextTable::Column> columns;
  for (const auto& entry : keys.items()) columns.push_back({entry.key()});
  TextTable table(columns);
  for (const v1::JobStatus& job : jobs) {
    std::vector<std::string> cells;
    for (const Json& value : StatusJson(job))
      cells.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    table.AddRow(cells);
  }
  return table.Csv();
}

std::string StatusText(std::span<const v1::JobStatus> jobs) {
  TextTable table({{"id"},
                   {"name", Align::kLeft},
                   {"owner", Align::kLeft},
                   {"priority"},
                   {"state", Align::kLeft},
                   {"played"},
                   {"of"},
                   {"workers"},
                   {"CPU time"}});
  std::string notes;
  for (const v1::JobStatus& job : jobs) {
    table.AddRow({std::to_string(job.id()), Printable(job.name()), Printable(job.owner()),
                  std::to_string(job.priority()), StateName(job) + (job.warning().empty() ? "" : ", flagged"),
                  WithCommas(job.games_played()), job.games() < kMaxGames ? WithCommas(job.games()) : "-",
                  std::to_string(job.workers()), DurationText(job.cpu_seconds())});
    for (const std::string* note : {&job.error(), &job.warning()}) {
      if (!note->empty()) notes += fmt::format("job {}: {}\n", job.id(), Printable(*note));
    }
  }
  return table.Text() + notes;
}

class JobsCommand : public Command {
 protected:
  void DeclareCoordinator(Flags& flags) {
    DeclareConnection(flags, *options_.coordinator).help += fmt::format(" ({})", kDefaultCoordinatorAddress);
    DeclareWait(flags, options_.wait_seconds);
  }
  void DeclareJobAndCoordinator(Flags& flags) {
    flags.Argument("ID", "The job's id, as 'jobs list' or --detach shows it", id_).Required();
    DeclareCoordinator(flags);
  }

  const RunOptions& options() const { return options_; }
  uint64_t Id() const {
    try {
      return ParseInteger(id_, {1, std::numeric_limits<int64_t>::max()});
    } catch (const InputError&) {
      throw InputError(fmt::format("a job's id is the number that 'jobs list' shows, not {}", Quote(id_)));
    }
  }

 private:
  RunOptions options_{.coordinator = Connection{.address = std::string(kDefaultCoordinatorAddress)},
                      .on_notice = [](const std::string& line) { Note(line); }};
  std::string id_;
};

class ListJobs : public JobsCommand {
 public:
  void Declare(Flags& flags) override {
    DeclareCoordinator(flags);
    DeclareFormat(flags, format_);
  }

  ExitStatus Run() override {
    const std::vector<v1::JobStatus> jobs = Client(options()).List();
    if (format_ == Format::kJson) {
      Json rows = Json::array();
      for (const v1::JobStatus& job : jobs) rows.push_back(StatusJson(job));
      Print(JsonText({{"jobs", rows}}));
    } else {
      Print(format_ == Format::kCsv ? StatusCsv(jobs) : StatusText(jobs));
    }
    return ExitStatus::kDone;
  }

 private:
  Format format_ = Format::kText;
};

class DeliverJobResult : public JobsCommand {
 public:
  void Declare(Flags& flags) override {
    DeclareJobAndCoordinator(flags);
    output_.Declare(flags);
  }

  ExitStatus Run() override {
    output_.Prepare(options());
    return output_.Deliver(ResultOfJob(Fetch()));
  }

 private:
  virtual v1::Result Fetch() const = 0;

  ResultOutput output_;
};

class WatchOneJob : public DeliverJobResult {
  v1::Result Fetch() const override {
    RunOptions watching = options();
    ProgressDisplay display(watching);
    try {
      return WatchJob(Id(), watching);
    } catch (const JobFailure& failure) {
      if (!failure.so_far()) throw;
      display.Note(failure.what());
      return *failure.so_far();
    }
  }
};

class ShowJobResult : public DeliverJobResult {
  v1::Result Fetch() const override {
    const v1::JobStatus job = Client(options()).Get(Id());
    if (job.state() != v1::JobStatus::STATE_DONE) {
      Note(fmt::format("job {} is {}{}", job.id(), StateName(job), job.error().empty() ? "" : ": " + job.error()));
    }
    return job.result();
  }
};

class CancelOneJob : public JobsCommand {
 public:
  void Declare(Flags& flags) override { DeclareJobAndCoordinator(flags); }

  ExitStatus Run() override {
    const v1::JobStatus job = Client(options()).Cancel(Id());
    Note(fmt::format("job {} is cancelled, after {} games", job.id(), WithCommas(job.games_played())));
    return ExitStatus::kDone;
  }
};

class ExtendOneJob : public JobsCommand {
 public:
  void Declare(Flags& flags) override {
    flags.Integer("--games", "N", "The new total, games already played included", games_, {1, int64_t{kMaxGames}})
        .Required();
    DeclareJobAndCoordinator(flags);
  }

  ExitStatus Run() override {
    const v1::JobStatus job = Client(options()).Extend(Id(), games_);
    Note(fmt::format("job {} is {}, with {} of {} games played", job.id(), StateName(job),
                     WithCommas(job.games_played()), WithCommas(job.games())));
    return ExitStatus::kDone;
  }

 private:
  uint64_t games_ = 0;
};

class DeleteOneJob : public JobsCommand {
 public:
  void Declare(Flags& flags) override { DeclareJobAndCoordinator(flags); }

  ExitStatus Run() override {
    Client(options()).Delete(Id());
    Note(fmt::format("job {} is deleted", Id()));
    return ExitStatus::kDone;
  }
};

}  // namespace

std::vector<CommandInfo> JobsCommands() {
  return {
      {"jobs", "Manage a coordinator's jobs", "carcsim jobs list", nullptr},
      {"jobs list", "Show each job's state, progress and CPU time", "carcsim jobs list --coordinator 127.0.0.1:7070",
       MakeCommand<ListJobs>},
      {"jobs watch", "Wait for a job to end, and print its result", "carcsim jobs watch 3", MakeCommand<WatchOneJob>},
      {"jobs result", "Print a job's result so far", "carcsim jobs result 3 --out result.json",
       MakeCommand<ShowJobResult>},
      {"jobs cancel", "Stop a job, keeping its games so far", "carcsim jobs cancel 3", MakeCommand<CancelOneJob>},
      {"jobs extend", "Give a job more games, or resume a cancelled one", "carcsim jobs extend 3 --games 5M",
       MakeCommand<ExtendOneJob>},
      {"jobs delete", "Remove a job that is not running, with its result", "carcsim jobs delete 3",
       MakeCommand<DeleteOneJob>},
  };
}

}  // namespace carcsim
