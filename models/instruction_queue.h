// The bounded queue between Scalar and a pipe.
#pragma once

#include <bit>
#include <systemc>
#include <utility>

#include "models/moment.h"
#include "models/slot_pool.h"

namespace aivsim::models {

struct Queued {
  isa::InstructionHead instruction;
  /// Null for an instruction without a body.
  Slot* slot = nullptr;
  /// When it was issued; and once it has left, when it did.
  Cycle cycle = 0;
};

/// Scalar's end.
class InstructionSink : public virtual sc_core::sc_interface {
 public:
  /// When there is room for one more. Unknown while that depends on an instruction that cannot start yet.
  virtual std::optional<Moment> room() const = 0;
  /// `waiter` hears once, when `room` is next known.
  virtual void await_room(Waiter& waiter) = 0;
  virtual void push(const isa::InstructionHead& instruction, Slot* slot, Cycle issued) = 0;
};

/// The pipe's end.
class InstructionSource : public virtual sc_core::sc_interface {
 public:
  /// `pipe` hears of each instruction that finds the queue empty.
  virtual void attach(Waiter& pipe) = 0;
  /// Null beyond the last.
  virtual const Queued* peek(size_t index = 0) const = 0;
  /// The oldest leaves in `cycle`.
  virtual void pop(Cycle cycle) = 0;
};

class InstructionQueue final : public InstructionSink, public InstructionSource, public sc_core::sc_prim_channel {
 public:
  explicit InstructionQueue(const char* name) : sc_prim_channel(name) {}

  void begin_launch(uint32_t depth) {
    depth_ = depth;
    ring_.assign(std::bit_ceil(depth), {});
    mask_ = ring_.size() - 1;
    pushed_ = left_ = 0;
    scalar_ = nullptr;
  }

  std::optional<Moment> room() const override {
    if (pushed_ - left_ == depth_) return std::nullopt;
    const Queued& last_holder = ring_[(pushed_ - depth_) & mask_];
    return Moment{last_holder.cycle, last_holder.instruction.id};
  }
  void await_room(Waiter& waiter) override { scalar_ = &waiter; }
  void push(const isa::InstructionHead& instruction, Slot* slot, Cycle issued) override {
    Queued& queued = ring_[pushed_++ & mask_];
    queued.instruction = instruction;
    queued.slot = slot;
    queued.cycle = issued;
    if (pushed_ - left_ == 1) pipe_->on_news();
  }

  void attach(Waiter& pipe) override { pipe_ = &pipe; }
  const Queued* peek(size_t index) const override {
    return index < pushed_ - left_ ? &ring_[(left_ + index) & mask_] : nullptr;
  }
  void pop(Cycle cycle) override {
    ring_[left_++ & mask_].cycle = cycle;
    prefetch(&ring_[(left_ + 4) & mask_], 1);
    if (const Slot* coming = ring_[(left_ + 2) & mask_].slot) prefetch(coming, 3 * size_t{host_line_bytes});
    if (scalar_ != nullptr) std::exchange(scalar_, nullptr)->on_news();
  }

 private:
  /// An instruction that has left stays until another needs its place.
  std::vector<Queued> ring_;
  uint64_t mask_ = 0;
  uint64_t depth_ = 1;
  uint64_t pushed_ = 0;
  uint64_t left_ = 0;
  Waiter* pipe_ = nullptr;
  Waiter* scalar_ = nullptr;
};

}  // namespace aivsim::models
