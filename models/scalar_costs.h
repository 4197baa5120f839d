// What Scalar pays for the API's own code, which is not compiled for the device here, and for each access as it runs.
#pragma once

#include <utility>

#include "isa/access.h"
#include "models/load_window.h"

namespace aivsim::models {

class ScalarCosts {
 public:
  explicit ScalarCosts(const ChipParameters::Scalar& cycles) : cycles_(cycles) {}

  void begin_block() {
    by_kind_ = {cycles_.call, cycles_.queue_call, cycles_.buffer_call, cycles_.buffer_call, 0, cycles_.call};
    has_pipe_ = false;
    ub_free_ = store_lands_ = misses_ = 0;
    miss_ends_ = {};
    loads_ = {};
  }

  uint32_t of_call(isa::CallKind kind, bool is_outermost) {
    if (is_outermost || kind == isa::CallKind::composite) operands_due_ = has_pipe_;
    if (is_outermost) in_library_ = kind != isa::CallKind::free;
    if (kind == isa::CallKind::pipe_setup) has_pipe_ = true;
    return by_kind_[static_cast<size_t>(kind)];
  }

  /// Fixed addresses are folded into an instruction. Those of a TPipe are loaded and packed anew in each call.
  uint32_t of_operands() { return std::exchange(operands_due_, false) ? cycles_.pipe_operands : 0; }

  void expect_load(LoadOverlap overlap) { loads_.expect(overlap); }

  /// The wait for a line that GM sends in `latency`. Only a few can be on their way. A store waits just to ask.
  uint64_t of_miss(uint64_t now, uint64_t latency, bool is_store) {
    uint64_t& end = miss_ends_[misses_++ % cycles_.misses_in_flight];
    const uint64_t free = end, delay = latency + cycles_.miss_latency;
    end = std::max(is_store ? now : loads_.issued(now), free) + delay;
    return is_store ? std::max(now, free) - now : loads_.wait_for(now, free, delay);
  }

  /// The kernel's schedule has paid for a hit in the data cache. An API's access has no schedule.
  uint64_t of_access(const isa::Access& access, uint64_t now) {
    const uint64_t own = in_library_ && !access.writes() ? cycles_.code.cache_latency : access_cycles;
    const uint64_t wait = access.space == isa::Space::ub ? wait_for_ub(access, now) : 0;
    loads_.end_access();
    return own + wait;
  }

 private:
  /// A store holds the way to UB, and a load of the same 32 bytes also waits for it to land.
  uint64_t wait_for_ub(const isa::Access& access, uint64_t now) {
    const uint64_t block = access.bytes.address / isa::block_bytes;
    if (!access.writes()) {
      const uint32_t delay = cycles_.load_latency - std::min(cycles_.load_latency, cycles_.code.cache_latency);
      return loads_.wait_for(now, block == stored_block_ ? store_lands_ : ub_free_, delay);
    }
    const uint64_t start = std::max(now, ub_free_);
    stored_block_ = block;
    ub_free_ = start + cycles_.store_issue;
    store_lands_ = ub_free_ + cycles_.store_latency;
    return start - now;
  }

  const ChipParameters::Scalar& cycles_;
  /// In the order of CallKind.
  std::array<uint32_t, 6> by_kind_{};
  bool has_pipe_ = false;
  bool operands_due_ = false;
  bool in_library_ = false;
  LoadWindow loads_;
  std::array<uint64_t, max_misses_in_flight> miss_ends_{};
  uint64_t misses_ = 0;
  uint64_t stored_block_ = 0;
  uint64_t ub_free_ = 0;
  uint64_t store_lands_ = 0;
};

}  // namespace aivsim::models
