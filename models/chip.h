// The whole model, behind an interface without SystemC.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "models/chip_parameters.h"
#include "models/events/observer.h"
#include "models/gm_space.h"

namespace aivsim::models {

struct RunOptions {
  bool auto_sync = true;
  /// Keep L2 as earlier launches and host copies left it.
  bool warm_l2 = false;
  std::optional<uint64_t> jitter_seed;
  /// For each core and launch. Unset, it is a generous budget that the cores share.
  std::optional<Cycle> max_cycles;
};

/// SystemC elaborates once, so a process has one chip, which is never destroyed. Any thread may use it, one at a time.
class Chip {
 public:
  /// The order in which the cores' modules are made, which must change nothing.
  enum class Elaboration : uint8_t { forwards, backwards };

  static Chip& instance();
  /// A further chip can be made only before any is configured.
  explicit Chip(const char* name, Elaboration order = Elaboration::forwards);

  /// Takes effect as after power-on: L2 is empty, UB is poisoned and registers are at their defaults. GM stays.
  void configure(const ChipParameters& parameters, const RunOptions& options);
  const ChipParameters& parameters() const;
  const RunOptions& options() const;

  GmSpace& gm();
  /// Tells L2 that the host has written these bytes of GM.
  void note_host_write(const void* pointer, uint64_t bytes);

  /// Runs `kernel` once for each block, to the end. Crashes, deadlocks and endless loops become findings.
  LaunchResult launch(const LaunchInfo& info, const std::function<void()>& kernel,
                      std::span<Observer* const> observers);

  /// Scalar spends `lead` cycles, and then issues the instruction, after the syncs that the compiler would insert. Its
  /// body and accesses must outlast the replay. A Scalar access takes no time beyond its lead.
  using Issue = std::function<void(Cycle lead, const isa::Instruction&)>;
  /// Call before a launch that is to be replayed.
  void prepare_replays();
  /// Times other instructions in place of those of the last launch, from the state in which that began. No value moves,
  /// and no later launch can tell.
  LaunchResult replay(const LaunchInfo& info, const std::function<void(uint32_t block, const Issue&)>& play);

  /// From any thread: ends the running launch at its next step, and every later one at its first.
  void interrupt();

  /// Simulated time of all launches so far.
  double elapsed_us() const;

 private:
  ~Chip();
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace aivsim::models
