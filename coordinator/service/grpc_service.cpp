#include "coordinator/service/grpc_service.h"

#include <fmt/format.h>

#include <string_view>

#include "analysis/job.h"
#include "platform/net/log.h"
#include "platform/text/encoding.h"

namespace carcsim {
namespace {

constexpr Seconds kWatchPeriod{0.25};
constexpr size_t kMaxJobBytes = 1 << 20;

std::string_view BearerToken(const grpc::ServerContextBase& context) {
  constexpr std::string_view kScheme = "Bearer ";
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return "";
  const std::string_view value(header->second.data(), header->second.size());
  return value.starts_with(kScheme) ? value.substr(kScheme.size()) : "";
}

grpc::StatusCode CodeOf(Refusal::Reason reason) {
  switch (reason) {
    case Refusal::Reason::kInvalid: return grpc::INVALID_ARGUMENT;
    case Refusal::Reason::kNotFound: return grpc::NOT_FOUND;
    case Refusal::Reason::kUnauthenticated: return grpc::UNAUTHENTICATED;
    case Refusal::Reason::kForbidden: return grpc::PERMISSION_DENIED;
    case Refusal::Reason::kLimit: return grpc::RESOURCE_EXHAUSTED;
    case Refusal::Reason::kState:
    case Refusal::Reason::kSignature:
    case Refusal::Reason::kShutOut: return grpc::FAILED_PRECONDITION;
  }
  return grpc::INTERNAL;
}

v1::Job AcceptedJob(const v1::Job& job) {
  if (job.ByteSizeLong() > kMaxJobBytes) {
    throw Refusal(Refusal::Reason::kInvalid, fmt::format("a job has at most {} bytes", kMaxJobBytes));
  }
  try {
    return ReadyJob(job).message();
  } catch (const std::exception& error) {
    throw Refusal(Refusal::Reason::kInvalid, error.what());
  }
}

}  // namespace

grpc::Status GrpcService::SubmitJob(Context* context, const v1::SubmitJobRequest* request, v1::JobStatus* reply) {
  return ServeClient(*context, [&](const Caller& caller) {
    v1::SubmitJobRequest accepted = *request;
    *accepted.mutable_job() = AcceptedJob(request->job());
    loop_.Call([&](Scheduler& scheduler) { *reply = scheduler.Submit(accepted, caller); });
  });
}

grpc::Status GrpcService::GetJob(Context* context, const v1::JobRequest* request, v1::JobStatus* reply) {
  return AskScheduler(*context,
                      [&](Scheduler& scheduler, const Caller&) { *reply = scheduler.StatusWithResult(request->id()); });
}

grpc::Status GrpcService::WatchJob(Context* context, const v1::JobRequest* request,
                                   grpc::ServerWriter<v1::JobStatus>* writer) {
  return ServeClient(*context, [&](const Caller&) { StreamStatus(*context, request->id(), *writer); });
}

grpc::Status GrpcService::ListJobs(Context* context, const v1::ListJobsRequest* request, v1::ListJobsReply* reply) {
  return AskScheduler(*context,
                      [&](Scheduler& scheduler, const Caller&) { *reply = scheduler.List(request->after_id()); });
}

grpc::Status GrpcService::CancelJob(Context* context, const v1::JobRequest* request, v1::JobStatus* reply) {
  return AskScheduler(
      *context, [&](Scheduler& scheduler, const Caller& caller) { *reply = scheduler.Cancel(request->id(), caller); });
}

grpc::Status GrpcService::ExtendJob(Context* context, const v1::ExtendJobRequest* request, v1::JobStatus* reply) {
  return AskScheduler(*context, [&](Scheduler& scheduler, const Caller& caller) {
    *reply = scheduler.Extend(request->id(), request->games(), caller);
  });
}

grpc::Status GrpcService::DeleteJob(Context* context, const v1::JobRequest* request, v1::JobStatus* reply) {
  return AskScheduler(
      *context, [&](Scheduler& scheduler, const Caller& caller) { *reply = scheduler.Delete(request->id(), caller); });
}

grpc::ServerUnaryReactor* GrpcService::Work(grpc::CallbackServerContext* context, const v1::WorkRequest* request,
                                            v1::WorkReply* reply) {
  grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
  const auto done = [=, this](const std::exception_ptr& error) { reactor->Finish(StatusOf(error, *context)); };
  try {
    tokens_.Authenticate(BearerToken(*context), Role::kWorker);
  } catch (const Refusal&) {
    done(std::current_exception());
    return reactor;
  }
  // The request is this call's alone, and copying its tallies would cost as much as reading them did.
  loop_.Work({.request = std::move(*const_cast<v1::WorkRequest*>(request)),
              .reply = reply,
              .abandoned = [context] { return context->IsCancelled(); },
              .done = done});
  return reactor;
}

grpc::Status GrpcService::ServeClient(Context& context, const std::function<void(const Caller&)>& serve) {
  try {
    serve(tokens_.Authenticate(BearerToken(context), Role::kClient));
    return grpc::Status::OK;
  } catch (const std::exception&) {
    return StatusOf(std::current_exception(), context);
  }
}

grpc::Status GrpcService::AskScheduler(Context& context, const std::function<void(Scheduler&, const Caller&)>& ask) {
  return ServeClient(context,
                     [&](const Caller& caller) { loop_.Call([&](Scheduler& scheduler) { ask(scheduler, caller); }); });
}

void GrpcService::StreamStatus(Context& context, JobId id, grpc::ServerWriter<v1::JobStatus>& writer) {
  const auto leave = [](GrpcService* service) { service->metrics_.watchers().Set(--service->watchers_); };
  const std::unique_ptr<GrpcService, decltype(leave)> place(this, leave);
  const int watchers = ++watchers_;
  if (watchers > kMaxWatchers) {
    throw Refusal(Refusal::Reason::kLimit,
                  fmt::format("at most {} clients may watch at a time; job {} goes on unwatched", kMaxWatchers, id));
  }
  metrics_.watchers().Set(watchers);
  while (!context.IsCancelled()) {
    const uint64_t endings = loop_.Endings();
    v1::JobStatus status;
    loop_.Call([&](Scheduler& scheduler) { status = scheduler.StatusWithResult(id); });
    if (!writer.Write(status) || status.state() != v1::JobStatus::STATE_RUNNING) return;
    loop_.WaitForEnding(endings, kWatchPeriod);
  }
}

grpc::Status GrpcService::StatusOf(const std::exception_ptr& error, const grpc::ServerContextBase& context) {
  if (!error) return grpc::Status::OK;
  metrics_.CountRpcError();
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    metrics_.CountRefusal(refusal.reason());
    LogWarning(fmt::format("refused {}: {}", context.peer(), refusal.what()));
    return {CodeOf(refusal.reason()), OneLine(refusal.what())};
  } catch (const std::exception& failure) {
    return {grpc::UNAVAILABLE, OneLine(failure.what())};
  }
}

}  // namespace carcsim
