// What the calls of the host's runtime share: one lock, the handles, and the way that they fail.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "acl/acl_base.h"
#include "sim/runtime/simulation.h"

namespace aivsim::runtime {

/// The frames of the user's program on this thread's stack. Slow, so only for faults.
isa::SiteId calling_site();
SourceLine calling_line();

/// Ends the program with its report and status 2.
[[noreturn]] void refuse_at(const SourceLine& line, const std::string& why);

/// Has no destructor, so that it outlasts the program's own thread-local and static objects.
struct Failure {
  aclError code = ACL_SUCCESS;
  std::array<char, 256> message{};

  static Failure of(aclError code, const std::string& message);
};

/// This thread's last failure, for aclGetRecentErrMsg and aclrtGetLastError.
Failure& last_failure();

struct EventRecord {
  aclrtStream stream = nullptr;
  double microseconds = 0;
};

/// Handles are numbers that are never used twice, so a stale one is always recognised.
struct Handles {
  /// With the failure that the next synchronize returns. Null is the default stream.
  std::map<aclrtStream, Failure> streams{{nullptr, {}}};
  std::map<aclrtEvent, std::optional<EventRecord>> events;
  /// With the device id.
  std::map<aclrtContext, int32_t> contexts;
  uintptr_t last_handle = 0;

  void* next() { return reinterpret_cast<void*>(last_handle += 16); }
};

/// Holds the simulation's lock for the length of one call.
class HostCall {
 public:
  /// Without a `loc`, a finding gets its line from the stack.
  explicit HostCall(const char* name, std::optional<isa::Loc> loc = std::nullopt);

  models::Chip& chip() const { return Simulation::instance().chip(); }
  Handles& handles() const;

  /// For what a correct program may meet, such as full memory.
  aclError fail(aclError code, const std::string& why) const;
  /// For a fault of the program: also a finding, since few programs look at what ACL returns.
  aclError fault(const std::string& why, isa::Code finding = isa::Code::bad_argument) const;
  void report(isa::Code finding, const std::string& why, const std::string& help = {}) const;

  /// Null if there is no room.
  void* allocate_gm(size_t bytes) const;
  aclError check_stream(aclrtStream stream) const;

  template <typename T>
  aclError give(T* result, T value) const {
    if (result == nullptr) return fault("was given a null pointer for its result");
    *result = value;
    return ACL_SUCCESS;
  }

 private:
  std::unique_lock<std::recursive_mutex> lock_;
  const char* name_;
  std::optional<isa::Loc> loc_;
};

}  // namespace aivsim::runtime
