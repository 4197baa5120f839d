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
  };

  explicit FlagCheck(Context& context) : context_(context) {}

  void on_launch_begin(const models::LaunchInfo&) override { used_.reset(); }
  void on_block_begin(Place place, models::Cycle) override;
  void on_issue(Place place, const isa::Instruction& instruction) override {
    if (const auto* set = instruction.as<isa::SetFlag>()) {
      FlagState& state = cores_[place.core].flags[set->flag.index()];
      if (state.open > 0) report_set_twice(place, instruction, state);
      state = {state.open + 1, instruction.origin, instruction.site, instruction.id};
      used_[set->flag.index()] = true;
    } else if (const auto* wait = instruction.as<isa::WaitFlag>()) {
      --cores_[place.core].flags[wait->flag.index()].open;
    } else if (instruction.as<isa::SignalCores>() || instruction.as<isa::WaitCores>()) {
      count_cross_core(place, instruction);
    }
  }
  void on_block_end(Place place, models::Cycle, bool completed) override;

  /// In the core's last block.
  const FlagState& state_of(uint32_t core, isa::Flag flag) const { return cores_[core].flags[flag.index()]; }
  /// A flag of this event that the launch has not used, and that kernels may use.
  std::optional<isa::Flag> unused_flag(Pipe from, Pipe to) const;

 private:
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
  std::bitset<isa::flag_count> used_;
};

/// "MTE2_V flag 0".
std::string flag_name(isa::Flag flag);
/// The flags that kernels can name.
std::span<const isa::Flag> public_flags();

}  // namespace aivsim::checker
