// What Scalar pays for the API's own code, which is not compiled for the device here, and for each access as it runs.
#pragma once

#include <utility>

#include "isa/access.h"
#include "models/code_schedule.h"

namespace aivsim::models {

class ScalarCosts {
 public:
  explicit ScalarCosts(const ChipParameters::Scalar& cycles) : cycles_(cycles) {}

  void begin_block() {
    by_kind_ = {cycles_.call, cycles_.queue_call, cycles_.buffer_call, cycles_.buffer_call, 0, cycles_.call};
    has_pipe_ = false;
    store_lands_ = 0;
  }

  uint32_t of_call(isa::CallKind kind, bool is_outermost) {
    if (is_outermost || kind == isa::CallKind::composite) operands_due_ = has_pipe_;
    if (is_outermost) in_library_ = kind != isa::CallKind::free;
    if (kind == isa::CallKind::pipe_setup) has_pipe_ = true;
    return by_kind_[static_cast<size_t>(kind)];
  }

  /// Fixed addresses are folded into an instruction. Those of a TPipe are loaded and packed anew in each call.
  uint32_t of_operands() { return std::exchange(operands_due_, false) ? cycles_.pipe_operands : 0; }

  /// The kernel's schedule has paid for most of its own access, from `start` until `now`. An API's access has no
  /// schedule, and takes its whole time. A load waits for a store to the same 32 bytes to land.
  uint64_t of_access(const isa::Access& access, uint64_t start, uint64_t now) {
    const ChipParameters::Scalar::Code& code = cycles_.code;
    const std::pair block{access.space, access.bytes.address / isa::block_bytes};
    if (access.writes()) {
      const uint32_t cycles = in_library_ ? code.store_issue : access_cycles;
      stored_block_ = block;
      store_lands_ = now + cycles + code.store_latency;
      return cycles;
    }
    const uint64_t wait = block == stored_block_ && store_lands_ > start ? store_lands_ - start : 0;
    return wait + (in_library_ ? code.load_latency : access_cycles);
  }

 private:
  const ChipParameters::Scalar& cycles_;
  /// In the order of CallKind.
  std::array<uint32_t, 6> by_kind_{};
  bool has_pipe_ = false;
  bool operands_due_ = false;
  bool in_library_ = false;
  std::pair<isa::Space, uint64_t> stored_block_{};
  uint64_t store_lands_ = 0;
};

}  // namespace aivsim::models
