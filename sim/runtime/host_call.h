// What the calls of the host's runtime share: one lock, the handles, and the way that they fail.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "acl/acl_base.h"
#include "sim/runtime/host_memory.h"
#include "sim/runtime/simulation.h"
#include "sim/runtime/streams/stream_order.h"

namespace aivsim::runtime {

/// The frames of the user's program on this thread's stack. Slow.
isa::SiteId calling_site(const void* faulting_instruction = nullptr);
SourceLine calling_line();

/// Ends the program with its report and status 2.
[[noreturn]] void refuse_at(const SourceLine& line, const std::string& why);

struct Failure {
  aclError code = ACL_SUCCESS;
  std::array<char, 256> message{};

  static Failure of(aclError code, const std::string& message);
};

/// They outlast the program's own thread-local and static objects.
struct ThreadFailures {
  Failure last;
  /// What aclGetRecentErrMsg last returned.
  decltype(Failure::message) handed_out{};
};

ThreadFailures& thread_failures();
inline Failure& last_failure() { return thread_failures().last; }

struct EventRecord {
  StreamId stream = nullptr;
  StreamClock clock;
  double microseconds = 0;
};

struct StreamState {
  int32_t device = 0;
  /// What the next synchronize returns.
  Failure failure;
};

/// Handles are numbers that are never used twice, so a stale one is always recognised.
struct Handles {
  /// A context's default stream has the context's handle.
  std::map<StreamId, StreamState> streams;
  std::map<aclrtEvent, std::optional<EventRecord>> events;
  /// With the device id.
  std::map<aclrtContext, int32_t> contexts;
  uintptr_t last_handle = 0;

  StreamOrder order;
  HostMemory host_memory;
  /// Until then it is a plain test of kernels, whose launches need no device.
  bool program_uses_acl = false;
  bool launched_without_device = false;

  void* next() { return reinterpret_cast<void*>(last_handle += 16); }
};

/// This thread's: the one that it has made current, or else that of aclrtSetDevice. Null if neither is alive.
aclrtContext current_context(const Handles& handles);

/// Holds the simulation's lock for the length of one call.
class HostCall {
 public:
  /// Without a `loc`, a finding gets its line from the stack.
  explicit HostCall(const char* name, std::optional<isa::Loc> loc = std::nullopt);
  /// Closes the GM that the call has opened.
  ~HostCall();
  HostCall(const HostCall&) = delete;
  HostCall& operator=(const HostCall&) = delete;

  models::Chip& chip() const { return Simulation::instance().chip(); }
  static Handles& handles();

  /// For what a correct program may meet, such as full memory.
  aclError fail(aclError code, const std::string& why) const;
  /// For a fault of the program: also a finding, since few programs look at what ACL returns.
  aclError fault(const std::string& why, isa::Code finding = isa::Code::bad_argument) const;
  void report(isa::Code finding, const std::string& why, const std::string& help = {}) const;

  aclError fault(aclError code, const std::string& why, const std::string& help = {}) const;
  /// Puts the finding at this call's line.
  void report(Finding finding) const;

  /// Null if there is no room.
  void* allocate_gm(size_t bytes, models::GmTraits traits) const;
  aclError check_context() const;
  aclError check_stream(aclrtStream stream) const;
  /// Null names the context's default stream.
  static StreamId id_of(aclrtStream stream) { return stream != nullptr ? stream : current_context(handles()); }

  /// Reports the task's races, and queues it on the stream. With a null `stream` the host does it at once.
  void submit(StreamId stream, TaskFootprint footprint, uint32_t cores_to_gather = 0) const;
  static void wait_for(const StreamClock& clock);
  /// For all streams of the device.
  static void wait_for_device(int32_t device);

  template <typename T>
  aclError give(T* result, T value) const {
    if (result == nullptr) return fault("was given a null pointer for its result");
    *result = value;
    return ACL_SUCCESS;
  }

 private:
  isa::SiteId site() const;

  std::unique_lock<std::recursive_mutex> lock_;
  const char* name_;
  std::optional<isa::Loc> loc_;
};

}  // namespace aivsim::runtime
