// Gives each instruction a vector clock of what has ended before it starts, and hands it to the checks of UB and GM.
#pragma once

#include <deque>
#include <memory>

#include "models/fifo.h"
#include "sim/checker/order/gm_check.h"
#include "sim/checker/order/ub_races.h"

namespace aivsim::checker {

class RaceDetector {
 public:
  explicit RaceDetector(HazardSink sink) : sink_(std::move(sink)) {}

  /// Each core's records come in program order, starting with `begin_block`. Cores may interleave in any way.
  void add(uint32_t core, const Record& record, std::span<const isa::Access> accesses = {});
  /// The same for a set or a wait, but much quicker. Returns false, without effect, if it needs `add` after all.
  bool add_flag(uint32_t core, const isa::InstructionHead& instruction);
  /// Gives a record that was not exact its accesses. The core's later records have waited for this.
  void resolve(uint32_t core, InstructionId id, std::span<const isa::Access> accesses);
  /// Reports the hazards on GM, and makes ready for the next launch.
  void finish();

 private:
  struct Held {
    Record record;
    std::vector<isa::Access> accesses;
    /// What Scalar knew as it issued the record.
    Clock issued;
  };

  struct Core {
    Place place;
    /// For each pipe, what has ended before its next instruction starts.
    std::array<Clock, isa::pipe_count> known;
    /// The clocks of each flag's sets that no wait has taken yet.
    std::array<models::Fifo<Clock>, isa::flag_count> sets;
    size_t open_sets = 0;
    /// Behind a wait whose set has not come yet.
    std::array<std::deque<Held>, isa::pipe_count> held;
    size_t held_count = 0;
    /// Behind a record that holds Scalar, or whose accesses are not known yet.
    std::deque<Held> backlog;
    UbRaces ub;
    Mends mends;
  };

  /// Both return false, without effect, if the record has to wait.
  bool issue(Core& core, const Record& record, std::span<const isa::Access> accesses);
  bool start(Core& core, const Record& record, std::span<const isa::Access> accesses, const Clock& issued);

  static void set_flag(Core& core, Pipe pipe, uint32_t flag, InstructionId id);
  static void take_flag(Core& core, Pipe pipe, uint32_t flag);
  void begin_block(Core& core, uint32_t block);
  void work(Core& core, const Record& record, std::span<const isa::Access> accesses, const Clock& clock);
  void release_held(Core& core);
  void release_backlogs();
  void lighten_gm_check();

  HazardSink sink_;
  std::vector<std::unique_ptr<Core>> cores_;
  size_t cores_in_use_ = 0;
  BlockOrder blocks_;
  bool signalled_ = false;
  GmCheck gm_{blocks_};
};

}  // namespace aivsim::checker
