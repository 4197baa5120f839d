// What MTE2, Vector and MTE3 have in common: a bounded queue, syncs, and work in flight.
#pragma once

#include "models/core_context.h"

namespace aivsim::models {

/// A pipe works out each instruction's times as soon as they follow from what is known, ahead of simulated time. Its
/// method process runs only to move values and to ask shared memory, both of which must happen in order of time.
class Pipe : public sc_core::sc_module, private FlagWaiter {
 public:
  void begin_launch(uint32_t queue_depth);

  /// When the queue has room for one more. Null while that depends on an instruction that cannot start yet.
  const Moment* room() const {
    static constexpr Moment at_once;
    if (pushed_ < depth_) return &at_once;
    if (left_ + depth_ <= pushed_) return nullptr;
    return &departures_[(pushed_ - depth_) % max_queue_depth];
  }
  void push(Slot& slot);
  /// When all that was pushed has ended, if that is known yet.
  std::optional<Moment> drained() const;
  /// Notifies `event` once, when `room` or `drained` next has news.
  void notify_on_progress(sc_core::sc_event& event) { listener_ = &event; }

  /// Whether any value may still move at or before `cycle`.
  bool may_move_by(Cycle cycle) const {
    return !queue_.empty() || (!in_flight_.empty() && in_flight_.front()->moves_at <= cycle);
  }
  size_t in_flight() const { return in_flight_.size(); }
  void list_unmoved(std::vector<Slot*>& slots) const;
  /// Does nothing if they have moved already.
  void move_values(Slot& slot);

  /// The wait that holds it, once nothing more will happen.
  const Slot* stuck_at() const { return queue_.empty() ? nullptr : queue_.front(); }
  /// Accounts for that wait until `end`.
  void cut_off(Cycle end);

 protected:
  static constexpr Cycle never = ~Cycle{0};

  Pipe(const sc_core::sc_module_name& name, isa::Pipe which, CoreContext& core);

  /// Completes `timing`, in which `start` is set, and returns when the next instruction may start. Or calls `wake_at`
  /// and returns `never`, to be asked again then.
  virtual Cycle schedule(const isa::Instruction& instruction, Timing& timing) = 0;
  virtual void execute(isa::Instruction& instruction) = 0;
  virtual void reset() {}

  void wake_at(Cycle cycle);
  CoreContext& core() { return core_; }

 private:
  SC_HAS_PROCESS(Pipe);

  void on_flag() override { advance(); }
  void on_timer();
  void advance();
  /// Each returns false if the queue's head must wait.
  bool run_work(Slot& slot);
  bool run_wait(Slot& slot, isa::Flag flag);
  void run_barrier(Slot& slot);
  void run_set(Slot& slot);

  Timing timing_at_head(const Slot& slot) const;
  void leave_queue(const Slot& slot, Cycle cycle);
  void finish(Slot& slot, const Timing& timing, Cycle free);
  void put_in_flight(Slot& slot);

  isa::Pipe which_;
  CoreContext& core_;
  sc_core::sc_event timer_;
  sc_core::sc_event* listener_ = nullptr;
  Cycle timer_at_ = never;

  Fifo<Slot*> queue_;
  /// By the time at which their values move.
  Fifo<Slot*> in_flight_;
  uint32_t depth_ = 1;
  uint64_t pushed_ = 0;
  uint64_t left_ = 0;
  std::array<Moment, max_queue_depth> departures_{};
  /// The head's times so far, if it has left the queue but its end is not known yet.
  std::optional<Timing> starting_;
  /// When the next instruction may start, and when all earlier work has ended.
  Moment free_;
  Moment done_;
};

}  // namespace aivsim::models
