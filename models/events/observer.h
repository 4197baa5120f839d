// What the models tell the checker and the reports. Watching never changes a run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/buffer.h"
#include "isa/diagnostic.h"
#include "isa/port.h"

namespace aivsim::models {

/// Core cycles since the launch reached the cores.
using Cycle = uint64_t;

struct LaunchInfo {
  std::string kernel;
  /// The kernel's entry, or else the line that launched it.
  isa::SiteId entry = isa::no_site;
  isa::LaunchSettings settings;
};

/// Block b runs on core b % cores, after that core's earlier blocks.
struct Place {
  uint32_t core = 0;
  uint32_t block = 0;
};

enum class StallCause : uint8_t { wait_flag, barrier, queue_full, cross_core, cache_miss, drain };
inline constexpr size_t stall_cause_count = 6;

/// An instruction on some core.
struct InstructionRef {
  uint32_t core = 0;
  isa::InstructionId id = isa::no_instruction;
};

/// When an instruction runs. Each pipe reports in its own order, as soon as the times are known, which is usually ahead
/// of simulated time; so different pipes' reports are not in order of time.
struct Timing {
  /// When Scalar handed it over.
  Cycle issued = 0;
  /// Work is in flight in [start, end). A sync is never in flight: a wait or barrier holds its pipe in [start, end),
  /// and a set leaves the queue at `start` and fires at `end`.
  Cycle start = 0;
  Cycle end = 0;
  /// The instruction before it on its pipe, if that decided `start`; none if Scalar's issue did.
  isa::InstructionId behind = isa::no_instruction;
  /// For a wait, the set or last signal that it paired with, even if it did not have to wait. For a set or barrier,
  /// the earlier work that ended last, if that came after `start`. It has been reported already.
  InstructionRef released_by;

  /// Cycles of [start, end) that were lost to bank conflicts, and to queueing for HBM and for L2.
  Cycle bank_conflicts = 0;
  Cycle hbm_wait = 0;
  Cycle l2_wait = 0;
  /// The cycles for which it kept its pipe from starting other work, not counting queueing for memory.
  Cycle occupancy = 0;
};

/// A pipe could not go on. On MTE2, V and MTE3 this can overlap earlier work that is still in flight. Scalar's stalls
/// do not overlap each other, and the rest of a block's time on Scalar is busy.
struct Stall {
  isa::Pipe pipe = isa::Pipe::scalar;
  StallCause cause = StallCause::wait_flag;
  Cycle from = 0;
  Cycle to = 0;
  /// What ended it, if an instruction did: for a full queue, the one that left it.
  InstructionRef released_by;
};

/// A buffer changed its state in the call at `site`.
struct BufferEvent {
  isa::BufferChange change = isa::BufferChange::created;
  isa::BufferId buffer = isa::no_buffer;
  isa::SiteId site = isa::no_site;
  Cycle cycle = 0;
};

/// A change in Scalar's data cache, in program order with `on_issue`. A fill comes before the access that caused it.
/// Every line is written back or dropped before its block ends.
struct CacheEvent {
  enum class Kind : uint8_t { fill, write_back, drop };
  Kind kind = Kind::fill;
  /// The simulated GM address of the 64-byte line, which leaves the cache unless this is a fill.
  uint64_t line = 0;
};

/// A larger store, or one in more pieces, is taken for data.
constexpr bool may_be_flag(const isa::Footprint& bytes) { return bytes.length <= 2048 && bytes.count <= 64; }

/// What happens to such a store to GM, in a launch of several blocks, in the order in which values move.
struct HandshakeEvent {
  enum class Kind : uint8_t {
    stored,        ///< by a copy, or by Scalar past its cache
    added,         ///< by an atomic copy
    written_back,  ///< from Scalar's cache
    seen,          ///< a read that waits has met the bytes that were stored at `address`
    polls,         ///< the reads of `site` have turned out to wait for such a store
  };
  Kind kind = Kind::stored;
  isa::SiteId site = isa::no_site;
  isa::InstructionId instruction = isa::no_instruction;
  uint64_t address = 0;
};

/// A pipe that waits for ever.
struct BlockedPipe {
  Place place;
  /// A WaitFlag or WaitCores; on Scalar also a Barrier, or the instruction that found its queue full.
  isa::KeptInstruction instruction;
  isa::Pipe pipe = isa::Pipe::scalar;
};

/// Where a kernel was when Chip::interrupt stopped it.
struct Interruption {
  Place place;
  isa::SiteId site = isa::no_site;
};

struct LaunchResult {
  /// False after a finding that ends the launch, or a refusal.
  bool completed = true;
  /// Filled after a deadlock, by core and then in program order. The checker words the finding.
  std::vector<BlockedPipe> blocked;
  /// "FILE:LINE: why", if the kernel used something that cannot be simulated.
  std::optional<std::string> refusal;
  std::optional<Interruption> interruption;
  /// For each core that ran a block: when its last block ended, or was cut off. Nothing reported ends later.
  std::vector<Cycle> core_cycles;
  /// The slowest core and the cost of the launch.
  double task_us = 0;
  /// Traffic of all cores, and for how many cycles it would keep each shared level busy at its full rate.
  uint64_t hbm_read_bytes = 0;
  uint64_t hbm_written_bytes = 0;
  uint64_t l2_bytes = 0;
  Cycle hbm_busy = 0;
  Cycle l2_busy = 0;
};

class EventBatch;

/// References are valid only during the call. What comes between a launch's begin and its end comes late, in batches,
/// and perhaps on a second thread. Each observer takes a whole batch before the next one does. So an observer may read
/// only what a launch leaves unchanged: sites, GM's allocations, the chip.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_launch_begin(const LaunchInfo&) {}
  /// Calls the functions below. A final class can override it with the same `batch.replay(*this)`, which inlines them.
  virtual void on_events(const EventBatch& batch);

  virtual void on_block_begin(Place, Cycle) {}

  // In each block's program order. A block that runs to its end closes with a PIPE_ALL barrier of Origin::drain.
  virtual void on_issue(Place, const isa::Instruction&) {}
  virtual void on_buffer_made(Place, const isa::Buffer&, Cycle) {}
  /// Every later change.
  virtual void on_buffer(Place, const BufferEvent&) {}
  virtual void on_cache(Place, CacheEvent) {}

  /// An instruction that was issued with `exact` false has run, and has its exact accesses now.
  virtual void on_resolve(Place, const isa::Instruction&) {}
  virtual void on_handshake(Place, const HandshakeEvent&) {}
  virtual void on_timing(Place, const isa::Instruction&, const Timing&) {}
  /// Never empty, and comes before the instruction's `on_timing`, if it ever runs. A miss in the instruction cache has
  /// a "fetch" with a site and no id, which no other event mentions.
  virtual void on_stall(Place, const isa::Instruction&, const Stall&) {}
  virtual void on_diagnostic(Place, const isa::Diagnostic&) {}

  /// Also comes for a block that was cut off, with `completed` false.
  virtual void on_block_end(Place, Cycle, bool /*completed*/) {}
  virtual void on_launch_end(const LaunchResult&) {}
};

}  // namespace aivsim::models
