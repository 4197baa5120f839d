// What MTE2, Vector and MTE3 have in common: a bounded queue, syncs, and work in flight.
#pragma once

#include "models/core_context.h"

namespace aivsim::models {

/// A pipe works out each instruction's times as soon as they follow from what is known, ahead of simulated time. The
/// agenda wakes it only to move values and to ask shared memory, both of which must happen in order of time.
class Pipe : protected Timed, private FlagWaiter, public sc_core::sc_module {
 public:
  void begin_launch(uint32_t queue_depth);

  /// When the queue has room for one more. Unknown while that depends on an instruction that cannot start yet.
  std::optional<Moment> room() const {
    if (pushed_ - left_ == depth_) return std::nullopt;
    const Queued& last_holder = queue_[(pushed_ - depth_) & mask_];
    return Moment{last_holder.cycle, last_holder.instruction.id};
  }
  /// `slot` is null for an instruction without a body.
  [[gnu::always_inline]] void push(const isa::InstructionHead& instruction, Slot* slot, Cycle issued) {
    const bool was_idle = is_idle();
    Queued& queued = queue_[pushed_++ & mask_];
    queued.instruction = instruction;
    queued.slot = slot;
    queued.cycle = issued;
    if (was_idle) advance();
  }
  /// When all that was pushed has ended, if that is known yet.
  std::optional<Moment> drained() const;
  /// Wakes it once, when `room` or `drained` next has news.
  void wake_on_progress(Timed& scalar) { listener_ = &scalar; }

  /// Whether any value may still move at or before `cycle`.
  bool may_move_by(Cycle cycle) const {
    return !is_idle() || (!in_flight_.empty() && in_flight_.front()->moves_at <= cycle);
  }
  size_t in_flight() const { return in_flight_.size(); }
  void list_unmoved(std::vector<Slot*>& slots) const;
  /// Does nothing if they have moved already.
  void move_values(Slot& slot);

  /// The wait that holds it, once nothing more will happen.
  const isa::InstructionHead* stuck_at() const { return pushed_ == left_ ? nullptr : &head().instruction; }
  /// Accounts for that wait until `end`.
  void cut_off(Cycle end);

 protected:
  static constexpr Cycle never = Agenda::never;

  Pipe(const sc_core::sc_module_name& name, isa::Pipe which, CoreContext& core);

  /// Completes `timing`, in which `start` is set, and returns when the next instruction may start. Or calls `wake_at`
  /// and returns `never`, to be asked again then.
  virtual Cycle schedule(const isa::Instruction& instruction, Timing& timing) = 0;
  virtual void execute(Slot& slot) = 0;
  virtual void reset() {}

  isa::Pipe which() const { return which_; }
  CoreContext& core() { return core_; }
  LaunchContext& launch() { return launch_; }

 private:
  struct Queued {
    isa::InstructionHead instruction;
    Slot* slot = nullptr;
    /// When it was issued; and once it has left, when it did.
    Cycle cycle = 0;
  };

  bool is_idle() const { return pushed_ == left_ && starting_ == nullptr; }
  const Queued& head() const { return queue_[left_ & mask_]; }

  void on_flag() override { advance(); }
  void on_time() override;
  void advance();
  /// A set or a signal leaves at once, and fires when earlier work has ended.
  event::SyncTiming leave_to_fire(Queued& sync);
  void run_set(Queued& set);
  void run_signal(Queued& signal);
  /// Holds the pipe until `release`.
  void run_wait(Queued& wait, Moment release, StallCause cause);
  void start_work(Queued& work);
  /// False if the work's end is not known yet.
  bool schedule_work();

  Cycle start_of(const Queued& queued) const { return std::max(queued.cycle, free_.cycle); }
  isa::InstructionId ahead_of(const Queued& queued) const {
    return free_.cycle > queued.cycle ? free_.cause : isa::no_instruction;
  }
  void leave_queue(Queued& queued, Cycle cycle);
  void put_in_flight(Slot& slot);

  CoreContext& core_;
  LaunchContext& launch_;
  Timed* listener_ = nullptr;

  /// A ring, in which an instruction that has left stays until another needs its place.
  std::vector<Queued> queue_;
  uint64_t mask_ = 0;
  uint64_t depth_ = 1;
  uint64_t pushed_ = 0;
  uint64_t left_ = 0;
  /// When the next instruction may start, and when all earlier work has ended.
  Moment free_;
  Moment done_;
  /// Work that has left the queue, but whose end is not known yet; and its times so far.
  Slot* starting_ = nullptr;
  Timing timing_;
  /// By the time at which their values move.
  Fifo<Slot*> in_flight_;
  isa::Pipe which_;
};

}  // namespace aivsim::models
