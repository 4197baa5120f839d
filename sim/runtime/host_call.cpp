#include "sim/runtime/host_call.h"

#include <execinfo.h>
#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include "models/host/host_limits.h"
#include "sim/runtime/guest.h"
#include "sim/runtime/program.h"
#include "sim/runtime/streams/stream_findings.h"

namespace aivsim::runtime {
namespace {

/// A program that the host's own linker made, against the toolkit's library names, begins with its first call.
Simulation& programs_simulation() {
  static std::once_flag begun;
  if (guest() == nullptr) std::call_once(begun, begin_program);
  return Simulation::instance();
}

}  // namespace

isa::SiteId calling_site(const void* faulting_instruction) {
  std::array<void*, 64> frames{};
  const int depth = ::backtrace(frames.data(), frames.size());
  isa::Site site;
  size_t kept = 0;
  for (int i = 0; i < depth && kept < site.stack.size(); ++i) {
    // A site holds few frames, and those of the standard library could fill it.
    const auto address = reinterpret_cast<uintptr_t>(frames[i]) + (frames[i] == faulting_instruction ? 1 : 0);
    if (line_of(isa::intern({.stack = {address}})).line > 0) site.stack[kept++] = address;
  }
  return isa::intern(site);
}

SourceLine calling_line() { return line_of(calling_site()); }

void refuse_at(const SourceLine& line, const std::string& why) {
  Simulation::instance().refuse(line.line > 0 ? fmt::format("{}:{}: {}", line.file, line.line, why) : why);
}

Failure Failure::of(aclError code, const std::string& message) {
  Failure failure{code};
  message.copy(failure.message.data(), failure.message.size() - 1);
  return failure;
}

// Not thread_local: all such variables of this library must fit the few hundred bytes that dlopen can give it.
ThreadFailures& thread_failures() {
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    ::pthread_key_create(&made, [](void* failures) { delete static_cast<ThreadFailures*>(failures); });
    return made;
  }();
  if (::pthread_getspecific(key) == nullptr) ::pthread_setspecific(key, new ThreadFailures);
  return *static_cast<ThreadFailures*>(::pthread_getspecific(key));
}

HostCall::HostCall(const char* name, std::optional<isa::Loc> loc)
    : lock_(programs_simulation().lock()), name_(name), loc_(loc) {
  if (std::string_view(name).starts_with("acl")) handles().program_uses_acl = true;
  if (guest() != nullptr) guest()->before_host_call();
}

HostCall::~HostCall() { chip().gm().close(); }

Handles& HostCall::handles() {
  static auto* const handles = new Handles;
  return *handles;
}

aclError HostCall::fail(aclError code, const std::string& why) const {
  last_failure() = Failure::of(code, fmt::format("{} {}", name_, why));
  return code;
}

aclError HostCall::fault(const std::string& why, isa::Code finding) const {
  report(finding, why);
  return fail(ACL_ERROR_INVALID_PARAM, why);
}

aclError HostCall::fault(aclError code, const std::string& why, const std::string& help) const {
  report(isa::Code::bad_argument, why, help);
  return fail(code, why);
}

void HostCall::report(isa::Code finding, const std::string& why, const std::string& help) const {
  report({.code = finding, .message = fmt::format("{} {}", name_, why), .help = help});
}

isa::SiteId HostCall::site() const { return loc_ ? isa::intern({loc_->file, loc_->line}) : calling_site(); }

void HostCall::report(Finding finding) const {
  const isa::SiteId here = site();
  finding.at.source = line_of(here);
  finding.at.callers = callers_of(here);
  Simulation::instance().add_host_finding(std::move(finding));
}

void* HostCall::allocate_gm(size_t bytes, models::GmTraits traits) const {
  Simulation& simulation = Simulation::instance();
  models::GmSpace& gm = chip().gm();
  traits.zeroed = simulation.options().zero_gm;
  void* const memory = gm.allocate(bytes, {}, traits);
  static bool has_told = false;
  if (memory == nullptr && bytes <= gm.capacity() - gm.used() && !std::exchange(has_told, true)) {
    const std::string advice = models::address_limit_advice();
    simulation.add_note(fmt::format("{} failed for {} bytes, for which the chip has room but this host has not{}{}.",
                                    name_, bytes, advice.empty() ? "" : ": ", advice));
  }
  return memory;
}

aclError HostCall::check_context() const {
  if (current_context(handles()) != nullptr) return ACL_SUCCESS;
  return fault(ACL_ERROR_RT_CONTEXT_NULL, "was called on a thread that has no device, so it does nothing",
               "call aclrtSetDevice or aclrtSetCurrentContext on each thread first, and aclrtResetDevice last");
}

aclError HostCall::check_stream(aclrtStream stream) const {
  if (const aclError status = check_context()) return status;
  return handles().streams.contains(id_of(stream)) ? ACL_SUCCESS
                                                   : fault("was given a stream that was destroyed or never created");
}

void HostCall::submit(StreamId stream, TaskFootprint footprint, uint32_t cores_to_gather) const {
  StreamOrder& order = handles().order;
  Task task{.name = name_, .footprint = std::move(footprint), .cores_to_gather = cores_to_gather, .stream = stream};
  if (stream != nullptr) task.device = handles().streams[stream].device;
  const std::vector<const Task*> unordered = order.unordered_with(stream);
  for (Finding& race : stream_races(task, unordered, chip().gm())) report(std::move(race));
  if (auto deadlock = starvation(task, unordered, chip().parameters().cores)) report(std::move(*deadlock));
  if (stream == nullptr) return;
  task.site = site();
  order.queue(stream, std::move(task));
}

void HostCall::wait_for(const StreamClock& clock) {
  Handles& all = handles();
  const std::vector<Task> ended = all.order.make_host_wait(clock);
  if (ended.empty()) return;
  all.host_memory.reopen_if([&](models::ByteRange closed) {
    const uint64_t first = closed.begin | pinned_bit;
    return std::ranges::any_of(ended, [&](const Task& task) {
      return task.footprint.reads.contains(first) || task.footprint.writes.contains(first);
    });
  });
}

void HostCall::wait_for_device(int32_t device) {
  std::set<StreamId> streams;
  for (const Task* task : handles().order.unordered_with(nullptr)) {
    if (task->device == device) streams.insert(task->stream);
  }
  for (const StreamId stream : streams) wait_for(handles().order.record(stream));
}

}  // namespace aivsim::runtime
