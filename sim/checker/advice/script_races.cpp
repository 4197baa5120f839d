#include "sim/checker/advice/script_races.h"

#include <utility>

#include "sim/checker/order/race_detector.h"

namespace aivsim::checker {
namespace {

/// The compare mask is a register. UB's last byte stands in for it, which at worst keeps a sync that could go.
std::optional<isa::Access> mask_register_access(const isa::VectorInstruction& instruction) {
  const std::string_view name = isa::name_of(instruction);
  const bool writes = name == "set_cmpmask" || (name.starts_with("vcmp") && !name.starts_with("vcmpv"));
  if (!writes && name != "get_cmpmask" && name != "vsel") return std::nullopt;
  return isa::Access{isa::Footprint::of(isa::ub_capacity - 1, 1), isa::Space::ub,
                     writes ? isa::AccessKind::write : isa::AccessKind::read};
}

bool leaves_result_for_scalar(const isa::VectorInstruction& instruction) {
  using enum isa::CostClass;
  const isa::CostClass kind = isa::cost_class_of(instruction);
  return kind == repeat_sum || kind == repeat_extreme || kind == gather_mask || kind == sort;
}

/// Numbers the actions anew, so that a hazard's ids lead back to them.
class ScriptCheck {
 public:
  ScriptCheck(const Script& script, bool with_auto_sync) : script_(script), with_auto_sync_(with_auto_sync) {
    InstructionId next = 1;
    for (const BlockScript& block : script.blocks)
      first_ids_.push_back(std::exchange(next, next + block.actions.size()));
  }

  const Action& action_of(const Hazard::Side& side) const {
    return script_.blocks[side.place.block].actions[side.touch.id - first_ids_[side.place.block]];
  }

  /// `sink` returns false once it has heard enough.
  void run(const std::function<bool(std::span<const Hazard>)>& sink) {
    bool goes_on = true;
    RaceDetector detector([&](std::span<const Hazard> hazards) { goes_on = goes_on && sink(hazards); });
    for (size_t index = 0; index < script_.blocks.size(); ++index) {
      const BlockScript& block = script_.blocks[index];
      detector.add(block.place.core, {.kind = Record::Kind::begin_block, .key = index});
      for (size_t at = 0; at < block.actions.size() && goes_on; ++at) {
        add(detector, block.place.core, block.actions[at], first_ids_[index] + at);
      }
      if (!goes_on) return;
    }
    detector.finish();
  }

 private:
  void add(RaceDetector& detector, uint32_t core, const Action& action, InstructionId id) {
    if (!action.is_sync() && !action.is_work() && action.kind != Action::Kind::write_back) return;
    isa::Instruction instruction = action.instruction;
    if (instruction.origin == isa::Origin::auto_sync && !with_auto_sync_) return;
    instruction.id = id;
    instruction.exact = true;
    if (instruction.is_flag() && detector.add_flag(core, instruction)) return;
    if (instruction.form == isa::Form::scalar_access) {
      // The script has no cache, so an access to GM counts as going past it, and a read as fetching its whole line.
      static constexpr isa::ScalarAccess uncached;
      instruction.body = &uncached;
      isa::Access access = instruction.accesses.front();
      if (access.space == isa::Space::gm && !access.writes()) {
        const uint64_t begin = access.bytes.address / isa::cache_line_bytes * isa::cache_line_bytes;
        access.bytes =
            isa::Footprint::of(begin, isa::round_up<uint64_t>(access.bytes.end() - begin, isa::cache_line_bytes));
      }
      accesses_.assign(1, access);
      instruction.accesses = accesses_;
    }
    const auto* vector = action.as<isa::VectorInstruction>();
    if (const auto mask = vector != nullptr ? mask_register_access(*vector) : std::nullopt) {
      accesses_.assign(instruction.accesses.begin(), instruction.accesses.end());
      accesses_.push_back(*mask);
      instruction.accesses = accesses_;
    }
    detector.add(core, record_of(instruction), racing_accesses(instruction));
  }

  const Script& script_;
  bool with_auto_sync_;
  std::vector<InstructionId> first_ids_;
  std::vector<isa::Access> accesses_;
};

size_t count_races(const Script& script, bool with_auto_sync, size_t limit = SIZE_MAX) {
  size_t count = 0;
  ScriptCheck(script, with_auto_sync).run([&](std::span<const Hazard> hazards) {
    return (count += hazards.size()) <= limit;
  });
  return count;
}

}  // namespace

RaceCounts RaceCounts::of(const Script& script) { return {count_races(script, true), count_races(script, false)}; }

bool RaceCounts::allow(const Script& edited) const {
  return count_races(edited, true, with_auto_sync) <= with_auto_sync && count_races(edited, false, without) <= without;
}

std::optional<Race> first_race(const Script& script, const std::function<bool(const Race&)>& matters) {
  const auto rank = [](const Race& race) { return std::pair(race.earlier.pipe != race.later.pipe, race.earlier.id); };
  std::optional<Race> found;
  ScriptCheck check(script, false);
  check.run([&](std::span<const Hazard> hazards) {
    for (const Hazard& hazard : hazards) {
      if (!hazard.is_race_within_block()) continue;
      const Race race{hazard.at.place.block, check.action_of(hazard.other).instruction,
                      check.action_of(hazard.at).instruction};
      if (matters(race) && (!found || rank(race) > rank(*found))) found = race;
    }
    return !found;
  });
  return found;
}

std::vector<SiteId> register_guards(const Script& script) {
  std::vector<SiteId> sites;
  for (const BlockScript& block : script.blocks) {
    bool has_result = false;
    for (const Action& action : block.actions) {
      const isa::Instruction& instruction = action.instruction;
      if (const auto* vector = action.as<isa::VectorInstruction>()) {
        has_result = leaves_result_for_scalar(*vector);
      } else if (action.is_sync() && instruction.pipe == Pipe::scalar && instruction.origin == isa::Origin::user &&
                 std::exchange(has_result, false) && std::ranges::find(sites, instruction.site) == sites.end()) {
        sites.push_back(instruction.site);
      }
    }
  }
  return sites;
}

}  // namespace aivsim::checker
