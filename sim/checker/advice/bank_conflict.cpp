// bank-conflict: pads UB as the kernel could, so that whatever lies after the padding moves too.
#include <fmt/format.h>

#include <map>
#include <set>

#include "models/bank_conflicts.h"
#include "sim/checker/advice/trials.h"

namespace aivsim::checker {
namespace {

using isa::VectorInstruction;
using isa::VectorOperand;

constexpr uint32_t bank_period = 512, bank_bytes = 64 << 10;
constexpr std::array operand_members{&VectorInstruction::dst, &VectorInstruction::src0, &VectorInstruction::src1};

/// The instructions of one site that walk the same blocks.
struct Walk {
  const Action* action;
  /// The first repeats, which stand for `weight` times as many.
  VectorInstruction start;
  double weight = 0;
};

struct Padding {
  enum class Kind : uint8_t { after_buffers, before_tensor, between_rows };
  Kind kind;
  /// That of the buffers, or of the instruction.
  SiteId site;
  /// Of the instruction.
  unsigned operand = 0;
  /// Where it goes in the longest block; 0 if that is more than one place.
  uint32_t address = 0;
  uint32_t bytes = 0;
};

/// One block's UB after some paddings.
class PaddedLayout {
 public:
  PaddedLayout(const BlockScript& block, const std::vector<Padding>& paddings) {
    for (const Padding& padding : paddings) {
      if (padding.kind == Padding::Kind::between_rows) wider_rows_.push_back(padding);
      if (padding.kind == Padding::Kind::before_tensor) gaps_.emplace_back(padding.address, padding.bytes);
      if (padding.kind != Padding::Kind::after_buffers) continue;
      for (const isa::Buffer& buffer : block.buffers) {
        if (buffer.site == padding.site) gaps_.emplace_back(buffer.address + buffer.bytes, padding.bytes);
      }
    }
  }

  uint32_t shift(uint32_t address) const {
    uint32_t bytes = 0;
    for (const auto& [start, length] : gaps_) bytes += address >= start ? length : 0;
    return bytes;
  }
  bool widens(SiteId site) const { return std::ranges::find(wider_rows_, site, &Padding::site) != wider_rows_.end(); }
  /// A tensor that stands twice in the call changes in both places.
  VectorInstruction widened(const VectorInstruction& instruction, SiteId site) const {
    VectorInstruction changed = instruction;
    for (const Padding& rows : wider_rows_) {
      for (const auto member : operand_members) {
        const uint32_t chosen = (instruction.*operand_members[rows.operand]).tensor.address;
        if (rows.site == site && (instruction.*member).tensor.address == chosen) ++(changed.*member).block_stride;
      }
    }
    return changed;
  }

 private:
  std::vector<std::pair<uint32_t, uint32_t>> gaps_;
  std::vector<Padding> wider_rows_;
};

models::VectorWork work_of(const Walk& walk, const PaddedLayout& layout, const models::ChipParameters& chip) {
  VectorInstruction moved = layout.widened(walk.start, walk.action->instruction.site);
  for (const auto member : operand_members)
    (moved.*member).tensor.address += layout.shift((moved.*member).tensor.address);
  return models::vector_work(moved, models::bank_use(moved), chip);
}

double lost_cycles(const Walk& walk, const PaddedLayout& layout, const models::ChipParameters& chip) {
  return walk.weight * static_cast<double>(work_of(walk, layout, chip).lost_to_conflicts);
}

/// Those with most repeats. Walks that lie alike in the banks count as one.
std::vector<Walk> main_walks(const BlockScript& block) {
  constexpr uint32_t most_repeats = 16;
  constexpr size_t most_walks = 64;
  std::map<std::array<uint32_t, 5>, Walk> by_shape;
  for (const Action& action : block.actions) {
    const auto* vector = action.as<VectorInstruction>();
    if (vector == nullptr || vector->repeats == 0) continue;
    std::array<uint32_t, 5> shape{action.instruction.site, vector->repeats};
    for (size_t operand = 0; operand < operand_members.size(); ++operand) {
      const isa::UbRef& tensor = (*vector.*operand_members[operand]).tensor;
      shape[2 + operand] = tensor.buffer << 16 | tensor.address / bank_bytes << 12 | tensor.address % bank_period;
    }
    Walk& walk = by_shape.try_emplace(shape, Walk{&action, *vector}).first->second;
    walk.start.repeats = std::min(vector->repeats, most_repeats);
    walk.weight += static_cast<double>(vector->repeats) / walk.start.repeats;
  }
  std::vector<Walk> walks;
  walks.reserve(by_shape.size());
  for (const auto& [shape, walk] : by_shape) walks.push_back(walk);
  std::ranges::stable_sort(walks, std::greater(), [](const Walk& walk) { return walk.weight * walk.start.repeats; });
  walks.resize(std::min(walks.size(), most_walks));
  return walks;
}

bool is_inside_an_access(const BlockScript& block, uint32_t address) {
  return std::ranges::any_of(block.actions, [&](const Action& action) {
    return std::ranges::any_of(action.instruction.accesses, [&](const isa::Access& access) {
      return access.space == isa::Space::ub && access.bytes.address < address && address < access.bytes.end();
    });
  });
}

bool comes_from_a_pipe(const isa::Buffer& buffer) {
  return std::string_view(isa::site_of(buffer.site).api) == "InitBuffer";
}

/// The places where padding would part the operands of a conflict, without its size.
std::vector<Padding> places_to_pad(const BlockScript& block, const std::vector<Walk>& walks,
                                   const models::ChipParameters& chip) {
  std::vector<Padding> places;
  std::set<SiteId> queues, strided;
  std::set<uint32_t> starts;
  const PaddedLayout as_it_is(block, {});
  for (const Walk& walk : walks) {
    if (lost_cycles(walk, as_it_is, chip) == 0) continue;
    const SiteId site = walk.action->instruction.site;
    // A high-level API lays out its own scratch, and chooses its own strides.
    const bool is_users = isa::site_of(site).kind != isa::CallKind::composite;
    for (unsigned index = operand_members.size(); index-- > 0;) {
      const VectorOperand& operand = walk.start.*operand_members[index];
      if (operand.blocks == 0 || operand.tensor.buffer == isa::no_buffer ||
          operand.tensor.buffer >= block.buffers.size())
        continue;
      const isa::Buffer& buffer = block.buffers[operand.tensor.buffer];
      const uint32_t address = operand.tensor.address;
      if (comes_from_a_pipe(buffer) && queues.insert(buffer.site).second) {
        places.push_back(
            {Padding::Kind::after_buffers, buffer.site, 0, buffer.slots == 1 ? buffer.address + buffer.bytes : 0});
      }
      const bool is_own_start = !comes_from_a_pipe(buffer) || (address != buffer.address && buffer.slots == 1);
      if (is_users && is_own_start && starts.insert(address).second && !is_inside_an_access(block, address)) {
        places.push_back({Padding::Kind::before_tensor, site, index, address});
      }
      if (is_users && operand.block_stride > 1 && strided.insert(site * 4 + index).second) {
        places.push_back({Padding::Kind::between_rows, site, index});
      }
    }
  }
  return places;
}

/// Into each other bank group, and to the start of the next bank.
std::vector<uint32_t> sizes_for(const Padding& place, const PaddedLayout& layout) {
  if (place.kind == Padding::Kind::between_rows) return {isa::block_bytes};
  std::vector<uint32_t> sizes;
  for (uint32_t bytes = isa::block_bytes; bytes < bank_period; bytes += isa::block_bytes) sizes.push_back(bytes);
  if (place.address != 0) sizes.push_back(bank_bytes - (place.address + layout.shift(place.address)) % bank_bytes);
  return sizes;
}

/// Adds one padding after another for as long as that helps.
std::vector<Padding> best_paddings(const BlockScript& block, const std::vector<Walk>& walks, double least_cycles,
                                   const models::ChipParameters& chip) {
  constexpr size_t most_paddings = 4, most_places = 24;
  const auto lost_with = [&](const std::vector<Padding>& paddings) {
    const PaddedLayout layout(block, paddings);
    if (block.ub_bytes() + layout.shift(block.ub_bytes()) > isa::ub_capacity) return HUGE_VAL;
    double lost = 0;
    for (const Walk& walk : walks) lost += lost_cycles(walk, layout, chip);
    return lost;
  };
  std::vector<Padding> best;
  double least_lost = lost_with(best);
  if (least_lost < least_cycles) return {};
  std::vector<Padding> places = places_to_pad(block, walks, chip);
  places.resize(std::min(places.size(), most_places));
  while (best.size() < most_paddings) {
    std::vector<Padding> tried = best;
    tried.emplace_back();
    const PaddedLayout layout(block, best);
    auto chosen = places.end();
    least_lost -= least_cycles / 4;
    for (auto place = places.begin(); place != places.end(); ++place) {
      for (const uint32_t bytes : sizes_for(*place, layout)) {
        tried.back() = *place;
        tried.back().bytes = bytes;
        const double lost = lost_with(tried);
        if (lost >= least_lost) continue;
        least_lost = lost;
        best = tried;
        chosen = place;
      }
    }
    if (chosen == places.end()) break;
    places.erase(chosen);
  }
  return best;
}

Script with_paddings(const Script& script, const std::vector<Padding>& paddings) {
  Script edited = script.copy();
  for (BlockScript& block : edited.blocks) {
    const PaddedLayout layout(block, paddings);
    const std::function shift = [&](uint32_t address) { return layout.shift(address); };
    for (Action& action : block.actions) {
      const auto* vector = action.as<VectorInstruction>();
      if (vector != nullptr && layout.widens(action.instruction.site)) {
        action.instruction.body = &edited.keep_one(layout.widened(*vector, action.instruction.site));
      }
      edited.move_in_ub(action, shift);
    }
  }
  return edited;
}

std::string operand_name(SiteId site, unsigned operand) {
  const std::string text = tensor_text(site, operand);
  return text.empty() ? std::array{"the destination", "the first source", "the second source"}[operand]
                      : "`" + text + "`";
}

std::string padding_help(const BlockScript& block, const Padding& padding, Finding& finding) {
  const SourceLine source = line_of(padding.site);
  if (padding.kind == Padding::Kind::after_buffers) {
    isa::Buffer buffer = *std::ranges::find(block.buffers, padding.site, &isa::Buffer::site);
    buffer.slots = 1;
    finding.related.push_back({source, fmt::format("add {} bytes here", padding.bytes)});
    return fmt::format("add {} bytes to the size of `{}` in InitBuffer, which moves the buffers after it",
                       padding.bytes, buffer_name(buffer));
  }
  const std::string name = operand_name(padding.site, padding.operand) +
                           (source == finding.at.source ? "" : " of " + line_phrase(source, finding.at.source));
  if (padding.kind == Padding::Kind::between_rows) {
    return fmt::format("pad the rows of {} by 32 bytes, so that its block stride grows by 1", name);
  }
  const auto home = std::ranges::find_if(block.buffers, [&](const isa::Buffer& buffer) {
    return comes_from_a_pipe(buffer) && buffer.address < padding.address &&
           padding.address < buffer.address + buffer.bytes;
  });
  return fmt::format(
      "start {}, and all that lies after it, {} bytes later in UB{}", name, padding.bytes,
      home == block.buffers.end() ? "" : fmt::format(", and enlarge `{}` by as much", buffer_name(*home)));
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

void advise_on_bank_conflicts(Trials& trials) {
  const BlockScript& block = trials.script().longest();
  const models::ChipParameters& chip = trials.chip();
  const std::vector<Walk> walks = main_walks(block);
  const size_t blocks_per_core = std::max<size_t>(1, trials.script().blocks.size() / trials.recording().loads.size());
  const double least_cycles =
      Trials::least_share * static_cast<double>(trials.cycles()) / static_cast<double>(blocks_per_core);
  const std::vector<Padding> paddings = best_paddings(block, walks, least_cycles, chip);
  if (paddings.empty()) return;
  const Saving saving = trials.saving_of(with_paddings(trials.script(), paddings));
  if (!Trials::is_worth(saving)) return;

  const PaddedLayout before(block, {}), after(block, paddings);
  const Walk& worst = *std::ranges::max_element(
      walks, {}, [&](const Walk& walk) { return lost_cycles(walk, before, chip) - lost_cycles(walk, after, chip); });
  const models::VectorWork work = work_of(worst, before, chip);
  Finding& finding = trials.offer(isa::Code::bank_conflict, occurrence_of(block, *worst.action), saving);
  finding.message = fmt::format("V spends {}% of this instruction's repeats on UB bank conflicts",
                                100 * work.lost_to_conflicts / work.cycles);
  finding.at.label = addresses_of(worst.start, worst.action->instruction.site);
  finding.notes.emplace_back(
      "UB has 16 bank groups, so blocks that lie a multiple of 512 bytes apart take turns; a read also waits for a "
      "write to its group in the same 64 KB");
  for (const Padding& padding : paddings)
    finding.help += (finding.help.empty() ? "" : "; and ") + padding_help(block, padding, finding);
}

const Advice bank_conflict_advice(advise_on_bank_conflicts);

}  // namespace
}  // namespace aivsim::checker
