#pragma once

#include "models/gm_socket.h"
#include "models/pipe.h"

namespace aivsim::models {

/// MTE2 or MTE3. It asks GM for a copy slice by slice, as fast as its port could carry them, and keeps at most a window
/// of bytes outstanding. Copies overlap: the next one starts once the last one's requests are out.
class DmaPipe final : public Pipe {
 public:
  GmSocket<DmaPipe> gm{"gm"};
  sc_core::sc_port<GmContents> gm_contents{"gm_contents"};

  DmaPipe(const sc_core::sc_module_name& name, isa::Pipe which, Launch& launch, Probe& probe, SlotPool& slots)
      : Pipe(name, which, launch, probe, slots) {}

  void begin_launch() override;

 private:
  struct Outstanding {
    double done;
    uint32_t bytes;
  };
  /// How far the current copy has been asked for.
  struct Progress {
    uint32_t burst = 0;
    uint32_t offset = 0;
    double next_request = 0;
    double port_cycles = 0;
    uint32_t latency = 0;
    /// Summed over its slices.
    double queued = 0, round_trips = 0;
    bool waited_for_hbm = false;
  };

  Cycle schedule(const isa::Instruction& instruction, Timing& timing) override;
  void execute(Slot& slot) override;
  void see_old_values(const isa::Instruction& instruction, Handshakes& handshakes);
  void warn_of_unwritten(const isa::Instruction& instruction, uint32_t first);

  void wait_for_window();
  void request_slice(const isa::Dma& copy);
  Cycle finish(const isa::Dma& copy, Timing& timing);

  // From the chip, for this launch and direction.
  uint64_t window_ = 0;
  double cycles_per_byte_ = 0;

  bool is_asking_ = false;
  Progress progress_;
  Fifo<Outstanding> outstanding_;
  uint64_t outstanding_bytes_ = 0;
  /// When the port has carried all that was asked for.
  double port_free_ = 0;
};

}  // namespace aivsim::models
