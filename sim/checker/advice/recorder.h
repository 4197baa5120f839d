// Writes a launch's script.
#pragma once

#include <deque>

#include "models/gm_space.h"
#include "sim/checker/advice/script.h"

namespace aivsim::checker {

struct Recording {
  struct CoreLoad {
    /// The cycles that its work needs whatever other cores do.
    Cycle load = 0;
    Cycle first_start = ~Cycle{0};
  };

  models::LaunchInfo info;
  models::LaunchResult result;
  Script script;
  /// Else the script holds only the start of a long launch.
  bool is_whole = true;
  /// Blocks wait by polling GM, which the script holds as work of a fixed length.
  bool polls = false;
  /// Of all the launch.
  std::vector<CoreLoad> loads;
};

class Recorder final : public models::Observer {
 public:
  /// About 250 MB.
  static constexpr size_t default_actions = 1'000'000;

  explicit Recorder(const models::GmSpace& gm, size_t most_actions = default_actions)
      : gm_(gm), most_actions_(most_actions) {}

  void on_launch_begin(const models::LaunchInfo& info) override;
  void on_block_begin(Place place, Cycle cycle) override;
  void on_issue(Place place, const isa::Instruction& instruction) override;
  void on_buffer_made(Place place, const isa::Buffer& buffer, Cycle) override;
  void on_buffer(Place place, const models::BufferEvent& event) override;
  void on_cache(Place place, models::CacheEvent event) override;
  void on_resolve(Place place, const isa::Instruction& instruction) override;
  void on_handshake(Place, const models::HandshakeEvent& event) override;
  void on_timing(Place place, const isa::Instruction& instruction, const models::Timing& timing) override;
  void on_stall(Place place, const isa::Instruction& instruction, const models::Stall& stall) override;
  void on_block_end(Place place, Cycle cycle, bool) override;
  void on_launch_end(const models::LaunchResult& result) override;

  Recording take() { return std::move(recording_); }

 private:
  /// On Scalar's clock.
  struct Times {
    Cycle begin = 0;
    Cycle held = 0;
  };
  struct OpenRun {
    size_t action;
    ScalarRun* run;
    isa::Access* access;
    uint64_t address = 0;
    uint64_t step = 0;
  };
  struct Core {
    bool is_recording = false;
    Cycle block_begin = 0;
    /// As far as it is known.
    Cycle now = 0;
    InstructionId last_id = isa::no_instruction;
    std::vector<Times> times;
    /// The actions whose timing is still to come.
    std::array<std::deque<size_t>, isa::pipe_count> untimed;
    /// Scalar's work since the last other instruction.
    std::vector<OpenRun> runs;
    /// The lines that it has last written back in that time.
    isa::Footprint* written_back = nullptr;
  };

  BlockScript& block_at(Place place) { return recording_.script.blocks[place.block]; }
  Action& add(Place place, const Action& action);
  std::span<isa::Access> keep_accesses(Place place, const isa::Instruction& instruction);
  void add_scalar_work(Place place, const isa::Instruction& instruction, const models::Timing& timing);
  bool continues(const OpenRun& open, const Action& action, const isa::Instruction& instruction) const;

  const models::GmSpace& gm_;
  size_t most_actions_;
  Recording recording_;
  std::vector<Core> cores_;
  size_t actions_ = 0;
  /// Once there are too many actions, each core is recorded up to this cycle.
  Cycle cut_at_ = 0;
  Cycle longest_ = 0;
};

}  // namespace aivsim::checker
