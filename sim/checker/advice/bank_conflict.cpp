#include <fmt/core.h>

#include "models/bank_conflicts.h"
#include "sim/checker/advice/profile.h"

namespace aivsim::checker {
namespace {

using isa::VectorInstruction;
using isa::VectorOperand;

constexpr std::array operand_members{&VectorInstruction::dst, &VectorInstruction::src0, &VectorInstruction::src1};

struct Layout {
  VectorInstruction instruction;
  /// How it differs from the kernel's.
  std::string change;
};

uint64_t lost_cycles(const VectorInstruction& instruction, const models::ChipParameters& chip) {
  return models::vector_work(instruction, models::bank_use(instruction), chip).lost_to_conflicts;
}

std::string operand_name(SiteId site, unsigned operand) {
  const std::string text = tensor_text(site, operand);
  return text.empty() ? std::array{"the destination", "the first source", "the second source"}[operand]
                      : "`" + text + "`";
}

/// The layouts that differ in one tensor's address or block stride, the smaller changes first.
std::vector<Layout> neighbours_of(const VectorInstruction& original, SiteId site) {
  constexpr uint32_t bank_groups = 16;
  std::vector<Layout> layouts;
  const auto vary = [&](const auto& change, const std::string& before, const std::string& after) {
    for (unsigned operand = operand_members.size(); operand-- > 0;) {
      const VectorOperand& chosen = original.*operand_members[operand];
      if (chosen.blocks == 0) continue;
      Layout layout{original, fmt::format("{}{}{}", before, operand_name(site, operand), after)};
      // A tensor that stands twice in the call changes in both places.
      for (const auto member : operand_members) {
        if ((original.*member).tensor.address == chosen.tensor.address) change(layout.instruction.*member);
      }
      layouts.push_back(std::move(layout));
    }
  };
  for (uint32_t blocks = 1; blocks < bank_groups; ++blocks) {
    const uint32_t bytes = blocks * isa::block_bytes;
    vary([&](VectorOperand& operand) { operand.tensor.address += bytes; }, "start ",
         fmt::format(" {} bytes later in UB, e.g. by enlarging the buffer before it", bytes));
  }
  vary([](VectorOperand& operand) { operand.block_stride += operand.block_stride > 1 ? 1 : 0; }, "pad the rows of ",
       " by 32 bytes, so that its block stride grows by 1");
  return layouts;
}

/// Changes one tensor after another for as long as that helps.
std::string better_layout(const SiteProfile& site, const models::ChipParameters& chip) {
  VectorInstruction current = *site.sample.as<VectorInstruction>();
  const uint64_t lost_before = lost_cycles(current, chip);
  uint64_t lost = lost_before;
  std::string changes;
  for (size_t round = 0; round < operand_members.size() && lost > 0; ++round) {
    const std::vector<Layout> layouts = neighbours_of(current, site.sample.site);
    const auto best =
        std::ranges::min_element(layouts, {}, [&](auto& each) { return lost_cycles(each.instruction, chip); });
    if (best == layouts.end() || lost_cycles(best->instruction, chip) >= lost) break;
    current = best->instruction;
    lost = lost_cycles(current, chip);
    changes += (changes.empty() ? "" : ", and ") + best->change;
  }
  if (changes.empty()) return {};
  return fmt::format("{}; the instruction then loses {} instead of {}", changes, counted(lost, "cycle"), lost_before);
}

std::string addresses_of(const VectorInstruction& instruction, SiteId site) {
  std::string text;
  for (unsigned operand = 0; operand < operand_members.size(); ++operand) {
    const VectorOperand& each = instruction.*operand_members[operand];
    if (each.blocks == 0) continue;
    text += fmt::format("{}{} at {:#x}", text.empty() ? "" : ", ", operand_name(site, operand), each.tensor.address);
    if (each.block_stride != 1) text += fmt::format(" with block stride {}", each.block_stride);
  }
  return text;
}

void advise_on_bank_conflicts(const Profile& profile, Context& context) {
  const models::ChipParameters& chip = context.chip;
  constexpr double least_share = 0.01;
  const CoreProfile& core = profile.slowest();
  for (const auto& entry : core.sites) {
    const SiteProfile& site = entry.second;
    if (site.bank_conflicts == 0 || site.bank_conflicts < least_share * core.cycles) continue;
    // A high-level API lays out its own scratch.
    if (isa::site_of(site.sample.site).kind == isa::CallKind::composite) continue;
    const std::string help = better_layout(site, chip);
    if (help.empty()) continue;
    context.log.add(isa::Code::bank_conflict, site.occurrence(), [&](Finding& finding) {
      finding.message =
          fmt::format("V spends {} of this line's {} cycles on UB bank conflicts", site.bank_conflicts, site.busy);
      finding.at.label = addresses_of(*site.sample.as<VectorInstruction>(), site.sample.site);
      finding.notes.emplace_back("UB has 16 bank groups, so blocks that lie a multiple of 512 bytes apart take turns");
      if (core.busy[isa::index_of(Pipe::vector)] < std::ranges::max(core.busy)) {
        finding.notes.emplace_back("V is not the busiest pipe, so the kernel may gain less than that");
      }
      finding.help = help;
      finding.cycles_at_stake = site.bank_conflicts;
    });
  }
}

const ProfileAdvice bank_conflict_advice(advise_on_bank_conflicts);

}  // namespace
}  // namespace aivsim::checker
