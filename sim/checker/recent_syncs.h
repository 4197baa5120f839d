// Each core's last hand-written syncs, among which a race finds the one that was meant to prevent it.
#pragma once

#include <vector>

#include "models/chip_parameters.h"
#include "sim/checker/order/record.h"

namespace aivsim::checker {

struct WrittenSync {
  InstructionId id = isa::no_instruction;
  SiteId site = isa::no_site;
  Record::Kind kind = Record::Kind::work;
  /// A barrier or a signal to other cores has its pipe at both ends.
  isa::Flag flag;
};

class RecentSyncs final : public models::Observer {
 public:
  void on_block_begin(Place place, models::Cycle) override { cores_[place.core] = {.block = place.block}; }
  [[gnu::always_inline]] void on_issue(Place place, const isa::Instruction& instruction) override {
    if (instruction.origin != isa::Origin::user) return;
    const auto add = [&](Record::Kind kind, isa::Flag flag) {
      Core& core = cores_[place.core];
      core.ring[core.count++ % kept] = {instruction.id, instruction.site, kind, flag};
    };
    if (const auto* set = instruction.as<isa::SetFlag>()) add(Record::Kind::set, set->flag);
    if (const auto* wait = instruction.as<isa::WaitFlag>()) add(Record::Kind::wait, wait->flag);
    if (instruction.as<isa::Barrier>()) add(Record::Kind::barrier, {instruction.pipe, instruction.pipe});
    if (instruction.as<isa::SignalCores>()) add(Record::Kind::signal_cores, {instruction.pipe, instruction.pipe});
  }

  /// Those before instruction `id`, newest first. None once the core has gone on to another block.
  std::vector<WrittenSync> before(Place place, InstructionId id) const {
    const Core& core = cores_[place.core];
    std::vector<WrittenSync> syncs;
    for (uint64_t age = 1; core.block == place.block && age <= std::min(core.count, kept); ++age) {
      if (const WrittenSync& sync = core.ring[(core.count - age) % kept]; sync.id < id) syncs.push_back(sync);
    }
    return syncs;
  }

 private:
  static constexpr uint64_t kept = 32;
  struct Core {
    uint32_t block = 0;
    uint64_t count = 0;
    std::array<WrittenSync, kept> ring;
  };
  std::array<Core, models::max_cores> cores_;
};

}  // namespace aivsim::checker
