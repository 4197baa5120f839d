// The Scalar unit: the thread in which a core's kernel runs.
#pragma once

#include "models/auto_sync.h"
#include "models/code_schedule.h"
#include "models/gm_socket.h"
#include "models/host/kernel_guard.h"
#include "models/scalar_costs.h"
#include "models/vector_pipe.h"

namespace aivsim::models {

/// It runs ahead of simulated time on a clock of its own, and yields only when it needs something that is not known
/// yet. scalar.cpp runs blocks and keeps time, scalar_issue.cpp feeds the pipes, scalar_memory.cpp has its own
/// loads and stores, and scalar_code.cpp charges the C++ between them.
class ScalarUnit final : public isa::Port, private Waiter, public sc_core::sc_module {
 public:
  /// What leads to one of the other three pipes.
  struct PipePorts {
    sc_core::sc_port<InstructionSink> queue;
    sc_core::sc_port<PipeStatus> status;

    explicit PipePorts(const std::string& name)
        : queue((name + "_queue").c_str()), status((name + "_status").c_str()) {}
  };

  sc_core::sc_port<CycleClock> clock{"clock"};
  PipePorts mte2{"mte2"}, vector{"vector"}, mte3{"mte3"};
  sc_core::sc_port<VectorRegisters> vector_registers{"vector_registers"};
  sc_core::sc_port<FlagAccess> flags{"flags"};
  sc_core::sc_port<BufferAccess> ub{"ub"};
  sc_core::sc_port<CrossCoreAccess> other_cores{"other_cores"};
  GmSocket<ScalarUnit> gm{"gm"};
  sc_core::sc_port<GmContents> gm_contents{"gm_contents"};

  ScalarUnit(const sc_core::sc_module_name& name, Launch& launch, Probe& probe, SlotPool& slots);

  void power_on();
  /// The thread then runs this core's blocks.
  void begin_launch();
  /// Whether a block began and has not ended.
  bool is_in_block() const { return in_block_; }
  /// What it waits for, once nothing more will happen.
  const isa::Instruction* stuck_at() const { return waiting_ ? waiting_->instruction : nullptr; }
  Cycle cycle() const { return cycle_; }
  /// Accounts for the unfinished block until `end`, and lets the thread leave it.
  void cut_off(Cycle end);
  /// For Chip::replay.
  void issue_again(Cycle lead, const isa::Instruction& recorded);

  void enter_call(const char* name, isa::Loc loc, isa::CallKind kind, void* frame) override;
  void run_code() override;
  void write_registers(uint32_t count) override { cycle_ += Cycle{count} * parameters().register_write; }
  uint64_t system_ticks() override;
  void note(const isa::Buffer& made) override {
    probe_.log.buffer_made(probe_.place, made, cycle_);
    for (ValueWatcher* watcher : launch_.value_watchers) watcher->on_new_buffer(probe_.place, made);
  }
  void note(isa::BufferChange change, isa::BufferId buffer) override {
    probe_.log.buffer(probe_.place, {change, buffer, site_, cycle_});
  }
  void report(isa::Diagnostic diagnostic) override;
  [[noreturn]] void stop(isa::Diagnostic diagnostic) override;
  [[noreturn]] void refuse(std::string reason) override;

  void issue(const isa::Dma& copy) override;
  void issue(const isa::VectorInstruction& instruction) override;
  void issue(isa::SetFlag set, isa::Origin origin) override;
  void issue(isa::WaitFlag wait, isa::Origin origin) override;
  void issue(isa::Barrier barrier, isa::Origin origin) override;
  void issue(const isa::SignalCores& signal, isa::Origin origin) override;
  void issue(const isa::WaitCores& wait, isa::Origin origin) override;
  const isa::VectorResults& vector_results() override;

  void load(isa::UbRef from, isa::DType type, void* value, uint32_t bytes, bool* defined) override;
  void store(isa::UbRef to, isa::DType type, const void* value, uint32_t bytes, bool defined) override;
  void load(isa::GmRef from, isa::DType type, void* value, uint32_t bytes, bool cached) override;
  void store(isa::GmRef to, isa::DType type, const void* value, uint32_t bytes, bool cached) override;
  void clean_cache(const void* pointer) override;
  void preload_cache(const void* pointer) override;
  uint8_t* expose(isa::UbRef tensor) override;
  const isa::UbMemory& settled_ub() override;
  bool is_gm(const void* pointer) override { return gm_contents->space().contains(pointer); }
  uint64_t gm_address(const void* pointer, uint64_t bytes) override;

 private:
  SC_HAS_PROCESS(ScalarUnit);
  struct Waiting {
    const isa::Instruction* instruction;
    StallCause cause;
  };

  const ChipParameters::Scalar& parameters() const { return launch_.chip.scalar; }
  PipePorts& pipe(isa::Pipe which) { return *pipes_[isa::index_of(which) - 1]; }

  /// The SC_THREAD.
  void run_launches();
  void run_block(uint32_t block);
  void close_block();
  void set_running(bool running);
  void enter_any_call(const char* name, isa::Loc loc, isa::CallKind kind, void* frame);
  void open_call(isa::SiteId site, isa::CallKind kind);
  void fetch_pipe();
  [[noreturn]] void stop_at_limit();
  /// `access` is where the call is that follows, if that is a load or a store.
  void charge_code(const isa::Loc* access);
  void show_code(isa::SiteId site, Cycle start, Cycle end);
  void on_news() override { alarm_.set(); }
  /// These three leave the kernel if the launch has ended meanwhile.
  void sleep();
  void sleep_on(const isa::Instruction& instruction, StallCause cause);
  void catch_up();
  void stall_until(Cycle cycle, InstructionRef released_by, const isa::Instruction& instruction, StallCause cause);

  /// It has no id until it is announced.
  isa::InstructionHead draft(isa::Form form, isa::Pipe pipe, isa::Origin origin = isa::Origin::user) const {
    return {.site = site_,
            .turn = turn_,
            .form = form,
            .pipe = pipe,
            .origin = origin == isa::Origin::user ? users_origin_ : origin};
  }
  /// Checks its bounds and issues the syncs that the compiler would put before it. Returns false if it overruns GM.
  bool prepare(const isa::Instruction& instruction);
  void insert_syncs(const isa::Instruction& instruction);
  bool check_bounds(const isa::Access& access, isa::Pipe pipe);
  /// Tells the watch for polling loops that the block has done something other than wait.
  void move_on() {
    if (handshakes_ != nullptr) handshakes_->move_on(probe_, last_id_);
  }
  void check_watches(const isa::Instruction& instruction);
  /// Ends the launch, unless the device would go on.
  void report_outside(const isa::Access& access, isa::Pipe pipe);
  isa::InstructionHead announce_sync(isa::Form form, isa::Pipe pipe, isa::Origin origin, uint32_t flag = 0);
  template <typename Body>
  void announce(isa::Instruction& instruction, const Body& body) {
    instruction.id = ++last_id_;
    auto_sync_.note_work(instruction);
    probe_.log.issue(probe_.place, instruction, body);
  }
  template <typename Body>
  void issue_work(Slot& slot, const Body& body);
  void dispatch(const isa::InstructionHead& instruction, Slot* slot);
  void wait_for_room(const isa::Instruction& instruction);
  /// Ends an instruction that ran on Scalar from `start` until now.
  void retire(const isa::Instruction& instruction, Cycle start, InstructionRef released_by = {});
  void fire_from_scalar(const isa::Instruction& instruction);
  void wait_on_scalar(const isa::Instruction& wait);
  void wait_for_all_pipes(const isa::Instruction& barrier);

  /// The instruction is a view of `access`.
  isa::Instruction begin_access(const isa::Access& access, bool cached);
  void end_access(isa::Instruction& instruction);
  void show_value(const isa::Instruction& access, const void* value) {
    for (ValueWatcher* watcher : launch_.value_watchers) watcher->on_scalar_value(probe_.place, access, value);
  }
  void load_through_cache(const isa::Instruction& instruction, uint64_t address, std::span<uint8_t> value);
  /// Returns whether the read must see other values than GM's, and then has put them into `value`.
  bool sees_old_value(const isa::Instruction& instruction, uint64_t address, std::span<uint8_t> value);
  CacheLine& cached_line(const isa::Instruction* waiter, uint64_t address);
  Cycle ask_gm(uint64_t address, bool write);
  /// Returns when the line has reached GM.
  Cycle evict(CacheLine& line);

  Launch& launch_;
  Probe& probe_;
  SlotPool& slots_;
  Alarm alarm_;
  const std::array<PipePorts*, 3> pipes_{&mte2, &vector, &mte3};

  Cycle cycle_ = 0;
  isa::InstructionId last_id_ = 0;
  isa::SiteTrail trail_;
  /// The block's calls so far, by site, and that count for the open call.
  std::vector<uint32_t> turns_;
  uint32_t turn_ = 0;
  /// What Origin::user becomes in the open call.
  isa::Origin users_origin_ = isa::Origin::user;
  bool fetched_pipe_ = false;
  bool in_block_ = false;
  std::optional<Waiting> waiting_;
  ScalarCosts costs_;
  /// The cycles of C++ just before now that no instruction shows yet.
  Cycle lead_in_ = 0;
  std::vector<LineCycles> code_lines_;

  KernelGuard guard_;
  AutoSync auto_sync_;
  DataCache cache_;
  Handshakes* handshakes_ = nullptr;
  std::vector<Slot*> unmoved_;
};

}  // namespace aivsim::models
