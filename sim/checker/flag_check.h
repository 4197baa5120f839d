// flag-set-twice and flag-left-set, judged in program order.
#pragma once

#include <bitset>
#include <map>

#include "sim/checker/wording.h"

namespace aivsim::checker {

class FlagCheck final : public models::Observer {
 public:
  struct FlagState {
    /// Sets minus waits so far.
    int32_t open = 0;
    isa::Origin origin = isa::Origin::user;
    isa::SiteId set_at = isa::no_site;
    isa::InstructionId set = isa::no_instruction;
    uint32_t turn = 0;
  };
  struct LoneSet {
    isa::Flag flag;
    isa::SiteId site = isa::no_site;
  };

  explicit FlagCheck(Context& context) : context_(context) {}

  void on_launch_begin(const models::LaunchInfo&) override;
  void on_block_begin(Place place, models::Cycle) override;
  [[gnu::always_inline]] void on_issue(Place place, const isa::Instruction& instruction) override {
    if (instruction.form == isa::Form::set_flag) {
      FlagState& state = cores_[place.core].flags[instruction.flag];
      if (state.open > 0) report_set_twice(place, instruction, state);
      state = {state.open + 1, instruction.origin, instruction.site, instruction.id, instruction.turn};
    } else if (instruction.form == isa::Form::wait_flag) {
      FlagState& state = cores_[place.core].flags[instruction.flag];
      const bool in_one_step =
          --state.open == 0 && state.set + 1 == instruction.id && state.origin == isa::Origin::user;
      Use& use = uses_[instruction.flag];
      use = std::max(use, in_one_step ? Use::in_one_step : Use::held);
      has_queues_ = has_queues_ || instruction.origin == isa::Origin::queue;
    } else if (instruction.as<isa::SignalCores>() || instruction.as<isa::WaitCores>()) {
      count_cross_core(place, instruction);
    }
  }
  void on_block_end(Place place, models::Cycle, bool completed) override;

  /// In the core's last block.
  const FlagState& state_of(uint32_t core, isa::Flag flag) const { return cores_[core].flags[flag.index()]; }
  /// A flag of this event with which a set and its wait can be added anywhere in the launch.
  std::optional<isa::Flag> spare_flag(Pipe from, Pipe to) const;
  /// The launch's first hand-written set of this event that was reported to lack its wait.
  std::optional<LoneSet> lone_set(Pipe from, Pipe to) const;

 private:
  enum class Use : uint8_t { none, in_one_step, held };
  struct Core {
    std::array<FlagState, isa::flag_count> flags;
    std::bitset<isa::flag_count> set_twice;
    /// Sets minus waits, by flag id.
    std::map<uint64_t, int32_t> cross_core;
  };

  void report_set_twice(Place place, const isa::Instruction& set, const FlagState& earlier);
  void report_left_set(Place place, isa::Flag flag, const FlagState& state);
  void count_cross_core(Place place, const isa::Instruction& instruction);

  Context& context_;
  std::array<Core, models::max_cores> cores_;
  std::array<Use, isa::flag_count> uses_{};
  bool has_queues_ = false;
  std::map<std::pair<Pipe, Pipe>, LoneSet> lone_sets_;
};

/// "MTE2_V flag 0".
std::string flag_name(isa::Flag flag);
/// The flags that kernels can name.
std::span<const isa::Flag> public_flags();

}  // namespace aivsim::checker
