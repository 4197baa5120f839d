// The one way from a kernel into the model. Scalar implements it; lowerings call it.
#pragma once

#include <memory>
#include <string>

#include "isa/buffer.h"
#include "isa/diagnostic.h"
#include "isa/instruction.h"
#include "isa/scalar/code_state.h"

namespace aivsim::frame {
struct BlockState;
}

namespace aivsim::isa {

/// Set by CheckLocalMemoryIA: an access of a watched kind to these bytes is a fault.
struct UbWatch {
  uint8_t number = 0;
  SiteId site = no_site;
  Footprint bytes;
  /// By pipe.
  std::array<bool, pipe_count> reads{}, writes{};
};

/// Registers of a core that outlive a kernel.
struct StickyRegisters {
  VectorControl vector;
  Atomic atomic = Atomic::none;
  DType atomic_type = DType::f32;
  /// The call that turned `atomic` on in this block.
  SiteId atomic_site = no_site;
  std::optional<uint64_t> pad_bits;
};

/// What the host says about a launch.
struct LaunchSettings {
  uint32_t block_dim = 1;
  uint64_t tiling_key = 0;
  /// The start of the system workspace, if the launch has one.
  uint8_t* workspace = nullptr;
  /// The entry is `__vector__`, so it has no hardware cross-core flags.
  bool vector_only = false;
  /// False if the entry's source was built with --cce-auto-sync=off.
  bool auto_sync = true;
};

/// A call that ends the launch leaves the kernel by longjmp: destructors on its stack do not run.
class Port {
 public:
  virtual ~Port() = default;

  /// The innermost frame is that of ApiCall's constructor. `call_depth` counts this call already.
  virtual void enter_call(const char* name, Loc loc, CallKind kind, void* frame) = 0;
  /// The outermost open call.
  SiteId site() const { return site_; }

  /// Both check the physical bounds of UB and of GM allocations, and add the compiler's syncs. Alignment and argument
  /// ranges are the lowering's to check.
  virtual void issue(const Dma& copy) = 0;
  virtual void issue(const VectorInstruction& instruction) = 0;

  /// Inside a composite call, `Origin::user` becomes `Origin::library`. Ids are the lowering's to check.
  virtual void issue(SetFlag set, Origin origin) = 0;
  virtual void issue(WaitFlag wait, Origin origin) = 0;
  virtual void issue(Barrier barrier, Origin origin) = 0;
  virtual void issue(const SignalCores& signal, Origin origin) = 0;
  virtual void issue(const WaitCores& wait, Origin origin) = 0;

  /// Scalar accesses of `bytes` bytes. A load of undefined UB bytes is a warning unless `defined` takes the answer;
  /// a store can hand that answer on.
  virtual void load(UbRef from, DType type, void* value, uint32_t bytes, bool* defined = nullptr) = 0;
  virtual void store(UbRef to, DType type, const void* value, uint32_t bytes, bool defined = true) = 0;
  virtual void load(GmRef from, DType type, void* value, uint32_t bytes, bool cached = true) = 0;
  virtual void store(GmRef to, DType type, const void* value, uint32_t bytes, bool cached = true) = 0;
  /// Writes back and drops the data cache's line at `pointer`, or every line if it is null.
  virtual void clean_cache(const void* pointer) = 0;
  virtual void preload_cache(const void* pointer) = 0;

  /// The host address of a tensor, for a raw pointer.
  virtual uint8_t* expose(UbRef tensor) = 0;
  /// For debugging aids: UB as the work issued so far leaves it. It costs no time, and orders nothing for the checker.
  virtual const UbMemory& settled_ub() = 0;
  /// Waits for the Vector pipe, then gives its result registers.
  virtual const VectorResults& vector_results() = 0;
  /// The simulated address of `bytes` bytes of GM; ends the launch if they are outside every allocation.
  virtual uint64_t gm_address(const void* pointer, uint64_t bytes) = 0;

  /// Whether it points into the range where GM lies, allocated or not.
  virtual bool is_gm(const void* pointer) = 0;

  /// Charges Scalar for the steps in `code`, as the next call would.
  virtual void run_code() = 0;
  /// Charges Scalar for `count` register writes, such as a change of mask.
  virtual void write_registers(uint32_t count) = 0;
  /// Ticks of the 50 MHz system counter.
  virtual uint64_t system_ticks() = 0;

  virtual void note(const Buffer& made) = 0;
  virtual void note(BufferChange change, BufferId buffer) = 0;
  /// Raises a finding, and goes on.
  virtual void report(Diagnostic diagnostic) = 0;
  /// Raises a finding, and ends the launch.
  [[noreturn]] virtual void stop(Diagnostic diagnostic) = 0;
  /// Ends the launch because the open call cannot be simulated: exit status 2.
  [[noreturn]] virtual void refuse(std::string reason) = 0;

  StickyRegisters sticky;
  /// Emptied when a block starts.
  std::vector<UbWatch> watches;
  LaunchSettings launch;
  uint32_t block_index = 0;
  /// Cleared for the rest of the block by the C API and by a `noinline` call, where the compiler inserts no syncs.
  bool compiler_syncs = true;
  /// The lowerings' own state, such as the buffer table and the live TPipe. Emptied when a block starts.
  std::shared_ptr<frame::BlockState> block_state;
  uint32_t call_depth = 0;
  CodeState code;

 protected:
  SiteId site_ = no_site;
};

/// The running core's port; null outside a kernel. Scalar sets it whenever it resumes.
extern thread_local constinit Port* running_port __attribute__((tls_model("initial-exec")));

/// Set under a debugger, which is then shown the running core's settled UB after every call.
extern void (*show_ub)(const UbMemory&);
/// Set by the host's runtime, to end the program with its report.
extern void (*refuse_host_call)(const char* why);

/// Ends the program with a message: a device API was called from host code.
[[noreturn]] void not_in_a_kernel();

inline Port& port() {
  if (running_port == nullptr) not_in_a_kernel();
  return *running_port;
}

/// A set and its wait on the private flag, as APIs hide inside them.
inline void hand_over(Pipe from, Pipe to, Origin origin = Origin::library) {
  port().issue(SetFlag{{from, to, private_event_id}}, origin);
  port().issue(WaitFlag{{from, to, private_event_id}}, origin);
}

}  // namespace aivsim::isa
