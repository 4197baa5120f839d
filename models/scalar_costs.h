// What Scalar's own work costs. A kernel's C++ runs natively and is not counted, so each call and each access carries
// an allowance for the code around it.
#pragma once

#include <utility>

#include "isa/access.h"
#include "models/chip_parameters.h"

namespace aivsim::models {

class ScalarCosts {
 public:
  explicit ScalarCosts(const ChipParameters::Scalar& cycles) : cycles_(cycles) {}

  void begin_block() {
    by_kind_ = {cycles_.call, cycles_.queue_call, cycles_.buffer_call, cycles_.buffer_call, 0, cycles_.call};
    has_pipe_ = false;
    end_of_loads();
  }

  uint32_t of_call(isa::CallKind kind, bool is_outermost) {
    if (is_outermost) operands_due_ = has_pipe_;
    if (kind != isa::CallKind::free) end_of_loads();
    if (kind == isa::CallKind::pipe_setup) has_pipe_ = true;
    return by_kind_[static_cast<size_t>(kind)];
  }

  /// Fixed addresses are folded into an instruction. Those of a TPipe are loaded and packed anew in each call.
  uint32_t of_operands() { return std::exchange(operands_due_, false) ? cycles_.pipe_operands : 0; }

  /// Loads from different buffers in a row are taken for the operands of one expression, and share their latency.
  uint32_t of_access(const isa::Access& access) {
    if (access.writes()) {
      end_of_loads();
      return cycles_.store;
    }
    const bool overlaps = first_load_ != isa::no_buffer && access.buffer != first_load_ && access.buffer != last_load_;
    last_load_ = access.buffer;
    if (overlaps) return cycles_.next_load;
    first_load_ = access.buffer;
    return cycles_.load;
  }

 private:
  void end_of_loads() { first_load_ = isa::no_buffer; }

  const ChipParameters::Scalar& cycles_;
  /// In the order of CallKind.
  std::array<uint32_t, 6> by_kind_{};
  bool has_pipe_ = false;
  bool operands_due_ = false;
  isa::BufferId first_load_ = isa::no_buffer;
  isa::BufferId last_load_ = isa::no_buffer;
};

}  // namespace aivsim::models
