// What MTE2, Vector and MTE3 have in common: syncs, and work in flight.
#pragma once

#include "models/clock.h"
#include "models/cross_core.h"
#include "models/event_flags.h"
#include "models/events/probe.h"
#include "models/instruction_queue.h"
#include "models/launch.h"
#include "models/ub.h"

namespace aivsim::models {

/// What Scalar can learn of a pipe.
class PipeStatus : public virtual sc_core::sc_interface {
 public:
  /// When all that was issued has ended. If that is not known yet, `waiter` hears when it is.
  virtual std::optional<Moment> drained(Waiter& waiter) = 0;
  /// Whether any value may still move at or before `cycle`.
  virtual bool may_move_by(Cycle cycle) const = 0;
  virtual size_t in_flight() const = 0;

  // For debugging aids, which see values early:
  virtual void list_unmoved(std::vector<Slot*>& slots) const = 0;
  /// Does nothing if they have moved already.
  virtual void move_values(Slot& slot) = 0;
};

/// Loosely timed: news from its queue or a flag lets it work out times at once, ahead of simulated time. Its process
/// wakes for what must happen in order of time, which is moving values and asking GM for more.
class Pipe : public PipeStatus, private Waiter, public sc_core::sc_module {
 public:
  sc_core::sc_port<CycleClock> clock{"clock"};
  sc_core::sc_port<InstructionSource> queue{"queue"};
  sc_core::sc_port<FlagAccess> flags{"flags"};
  sc_core::sc_port<BufferAccess> ub{"ub"};
  sc_core::sc_port<CrossCoreAccess> other_cores{"other_cores"};

  virtual void begin_launch();
  /// The wait that holds it, once nothing more will happen.
  const isa::InstructionHead* stuck_at() const;
  /// Accounts for that wait until `end`.
  void cut_off(Cycle end);

  std::optional<Moment> drained(Waiter& waiter) final;
  bool may_move_by(Cycle cycle) const final {
    return !is_idle() || (!in_flight_.empty() && in_flight_.front()->moves_at <= cycle);
  }
  size_t in_flight() const final { return in_flight_.size(); }
  void list_unmoved(std::vector<Slot*>& slots) const final;
  void move_values(Slot& slot) final;

 protected:
  Pipe(const sc_core::sc_module_name& name, isa::Pipe which, Launch& launch, Probe& probe, SlotPool& slots);

  /// Completes `timing`, in which `start` is set, and returns when the next instruction may start. Or sets the alarm
  /// and returns `never`, to be asked again then.
  virtual Cycle schedule(const isa::Instruction& instruction, Timing& timing) = 0;
  virtual void execute(Slot& slot) = 0;

  const isa::Pipe which_;
  Launch& launch_;
  Probe& probe_;
  Alarm alarm_;

 private:
  SC_HAS_PROCESS(Pipe);

  bool is_idle() const { return starting_ == nullptr && queue->peek() == nullptr; }

  void end_of_elaboration() final { queue->attach(*this); }
  /// The SC_METHOD.
  void step();
  void do_what_is_due();
  void on_news() final {
    if (starting_ == nullptr) advance();
  }
  void advance();
  /// A set or a signal leaves at once, and fires when earlier work has ended.
  event::SyncTiming leave_to_fire(const Queued& sync);
  void run_set(const Queued& set);
  void run_signal(const Queued& signal);
  /// Holds the pipe until `release`.
  void run_wait(const Queued& wait, Moment release, StallCause cause);
  void start_work(const Queued& work);
  /// False if the work's end is not known yet.
  bool schedule_work();
  void put_in_flight(Slot& slot);
  void execute_watched(Slot& slot);

  Cycle start_of(const Queued& queued) const { return std::max(queued.cycle, free_.cycle); }
  isa::InstructionId ahead_of(const Queued& queued) const {
    return free_.cycle > queued.cycle ? free_.cause : isa::no_instruction;
  }

  SlotPool& slots_;
  Waiter* awaits_drain_ = nullptr;
  /// When the next instruction may start, and when all earlier work has ended.
  Moment free_;
  Moment done_;
  /// Work that has left the queue, but whose end is not known yet; and its times so far.
  Slot* starting_ = nullptr;
  Timing timing_;
  /// By the time at which their values move.
  Fifo<Slot*> in_flight_;
};

}  // namespace aivsim::models
