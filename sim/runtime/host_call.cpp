#include "sim/runtime/host_call.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/core.h>
#include <sys/auxv.h>

#include <algorithm>
#include <array>

namespace aivsim::runtime {
namespace {

const void* module_of(const void* address) {
  Dl_info info{};
  return ::dladdr(address, &info) != 0 ? info.dli_fbase : nullptr;
}

}  // namespace

isa::SiteId calling_site() {
  std::array<void*, 64> frames{};
  const int depth = ::backtrace(frames.data(), frames.size());
  const void* const program = module_of(reinterpret_cast<const void*>(::getauxval(AT_ENTRY)));
  isa::Site site;
  size_t kept = 0;
  for (int i = 0; i < depth && kept < site.stack.size(); ++i) {
    if (module_of(frames[i]) == program) site.stack[kept++] = reinterpret_cast<uintptr_t>(frames[i]);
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

Failure& last_failure() {
  thread_local Failure failure;
  return failure;
}

HostCall::HostCall(const char* name, std::optional<isa::Loc> loc)
    : lock_(Simulation::instance().lock()), name_(name), loc_(loc) {}

Handles& HostCall::handles() const {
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

void HostCall::report(isa::Code finding, const std::string& why, const std::string& help) const {
  FindingPlace at;
  if (loc_) {
    at.source = {loc_->file, loc_->line};
  } else {
    const isa::SiteId site = calling_site();
    at.source = line_of(site);
    at.callers = callers_of(site);
  }
  Simulation::instance().add_host_finding(
      {.code = finding, .message = fmt::format("{} {}", name_, why), .at = std::move(at), .help = help});
}

void* HostCall::allocate_gm(size_t bytes) const {
  uint8_t* const memory = chip().gm().allocate(bytes);
  if (memory != nullptr && Simulation::instance().options().zero_gm) std::fill_n(memory, bytes, 0);
  return memory;
}

aclError HostCall::check_stream(aclrtStream stream) const {
  return handles().streams.contains(stream) ? ACL_SUCCESS
                                            : fault("was given a stream that was destroyed or never created");
}

}  // namespace aivsim::runtime
