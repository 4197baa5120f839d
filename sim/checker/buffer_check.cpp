// out-of-bounds within UB, padding-access, use after free, and queue-leftover.
#include <fmt/core.h>

#include <bitset>
#include <cctype>

#include "sim/checker/check.h"
#include "sim/checker/extent.h"

namespace aivsim::checker {
namespace {

bool touches(const isa::Access& access, const BufferState& state) {
  return state.is_live() && state.buffer.bytes != 0 &&
         isa::overlap(access.bytes, isa::Footprint::of(state.buffer.address, state.buffer.bytes));
}

/// Whether FreeTensor's place makes no difference to this access: its flag never covers Scalar's, and V takes its own
/// instructions in order. A clash with the last or the next user is a race like any other.
bool is_indifferent_to_free(const isa::Instruction& instruction, const isa::Buffer& buffer) {
  return instruction.pipe == isa::Pipe::scalar ||
         (instruction.pipe == isa::Pipe::vector && buffer.filler == isa::Pipe::vector);
}

/// A bit for each 32-byte block in the last 8 KB of UB.
using TailBlocks = std::bitset<(isa::ub_capacity - isa::ub_reserved_tail) / isa::block_bytes>;

TailBlocks tail_blocks_of(const isa::Footprint& bytes) {
  const auto from = [](uint64_t address) {
    return ~TailBlocks() << (std::max<uint64_t>(address, isa::ub_reserved_tail) - isa::ub_reserved_tail) /
                                isa::block_bytes;
  };
  return from(bytes.address) & ~from(bytes.end() + isa::block_bytes - 1);
}

class BufferCheck final : public Check {
 public:
  using Check::Check;

  void on_work(Place place, const isa::Instruction& instruction) override {
    for (const isa::Access& access : instruction.accesses) {
      if (!is_plainly_sound(place, access)) return check(place, instruction);
    }
  }
  void on_resolve(Place place, const isa::Instruction& instruction) override { check_bounds(place, instruction); }
  void on_buffer(Place place, const models::BufferEvent& event) override {
    if (event.change == isa::BufferChange::retired)
      check_leftover(place, context_.buffers.find(place.core, event.buffer));
  }
  void on_block_end(Place place, models::Cycle, bool completed) override;

 private:
  bool is_plainly_sound(Place place, const isa::Access& access) const;
  void check(Place place, const isa::Instruction& instruction);
  void check_bounds(Place place, const isa::Instruction& instruction);
  void check_padding(Place place, const isa::Instruction& instruction, const isa::Access& access);
  /// These two return whether they raised a finding.
  bool check_buffer(Place place, const isa::Instruction& instruction, const isa::Access& access);
  bool check_reserved_tail(Place place, const isa::Instruction& instruction, const isa::Access& access);
  void check_leftover(Place place, const BufferState* state);

  /// Null if the access stays inside.
  const BufferState* overrun_buffer(Place place, const isa::Access& access) const;
  void word_overruns(Place place, const isa::Instruction& instruction, Finding& finding) const;
  void word_overrun(Place place, const isa::Instruction& instruction, const isa::Access& access,
                    Finding& finding) const;
  TouchWords words_for(Place place, const isa::Instruction& instruction, const isa::Access& access) const;

  /// What the running block has written there itself. Many buffers only end in the tail, and leave it unused.
  std::array<TailBlocks, models::max_cores> filled_tails_;
};

bool BufferCheck::is_plainly_sound(Place place, const isa::Access& access) const {
  if (access.space == isa::Space::gm) {
    const models::GmAllocation* allocation = context_.gm.find(access.bytes.address);
    return allocation != nullptr && access.bytes.end() <= allocation->end();
  }
  const BufferState* state = context_.buffers.find(place.core, access.buffer);
  return state != nullptr && state->last_change != isa::BufferChange::freed &&
         access.bytes.address >= state->buffer.address &&
         access.bytes.end() <= std::min<uint64_t>(state->end(), isa::ub_reserved_tail);
}

[[gnu::noinline]] void BufferCheck::check(Place place, const isa::Instruction& instruction) {
  if (instruction.exact) check_bounds(place, instruction);
  for (const isa::Access& access : instruction.accesses) {
    const BufferState* state = context_.buffers.find(place.core, access.buffer);
    if (state == nullptr || state->last_change != isa::BufferChange::freed) continue;
    if (is_indifferent_to_free(instruction, state->buffer)) continue;
    context_.log.add(isa::Code::queue_misuse, occurrence_of(place, instruction), {place, state->changed_at},
                     isa::no_site, [&](Finding& finding) {
                       const TouchWords words = words_for(place, instruction, access);
                       finding.message =
                           fmt::format("{} is used after FreeTensor gave it back to its queue", words.subject);
                       finding.at.label = words.label;
                       finding.other = place_of({place, state->changed_at}, "freed here");
                       finding.related = {origin_of(state->buffer)};
                       finding.notes.emplace_back(
                           "the buffer's next user waits only for the work that was issued before FreeTensor");
                       finding.help = "move FreeTensor after the tensor's last use";
                     });
    return;
  }
}

void BufferCheck::check_bounds(Place place, const isa::Instruction& instruction) {
  bool outside = false;
  for (const isa::Access& access : instruction.accesses) {
    if (access.space == isa::Space::gm) {
      check_padding(place, instruction, access);
      continue;
    }
    const bool is_own = access.buffer != isa::no_buffer;
    if (is_own && access.writes()) filled_tails_[place.core] |= tail_blocks_of(access.bytes);
    if (!outside)
      outside = is_own ? check_buffer(place, instruction, access) : check_reserved_tail(place, instruction, access);
  }
}

TouchWords BufferCheck::words_for(Place place, const isa::Instruction& instruction, const isa::Access& access) const {
  const Touch touch = touch_of(instruction.id, instruction.site, instruction.pipe, access);
  return context_.words_for(place, access.space, touch, access.bytes.address, access.bytes.end());
}

void BufferCheck::check_padding(Place place, const isa::Instruction& instruction, const isa::Access& access) {
  const models::GmAllocation* allocation = context_.gm.find(access.bytes.address);
  if (allocation == nullptr || access.bytes.end() <= allocation->end() || access.bytes.end() > allocation->padded_end())
    return;
  context_.log.add(isa::Code::padding_access, occurrence_of(place, instruction), [&](Finding& finding) {
    finding.message = fmt::format("{} goes {} past the end of {}, into its padding", actor(instruction.pipe),
                                  counted(access.bytes.end() - allocation->end(), "byte"), allocation->title());
    finding.at.label = words_for(place, instruction, access).label;
    finding.notes.push_back(
        fmt::format("aclrtMalloc pads these {} to {}, so nothing else is hit; a tensor that is a "
                    "slice of a larger one has no such padding",
                    counted(allocation->users_bytes(), "byte"), allocation->padded_end() - allocation->users_start()));
    const bool rounds_up = std::string_view(isa::site_of(instruction.site).api) == "DataCopy";
    finding.help = rounds_up ? "copy the last tile with DataCopyPad, which takes its length in bytes"
                             : "check the offset and the length, or allocate more";
    point_at_workspace_size(*allocation, finding);
  });
}

const BufferState* BufferCheck::overrun_buffer(Place place, const isa::Access& access) const {
  const BufferState* state = context_.buffers.find(place.core, access.buffer);
  if (state == nullptr) return nullptr;
  // No tensor can start in the rest of a buffer's last block, and copies fill it.
  const uint32_t end = isa::round_up(state->end(), isa::block_bytes);
  return access.bytes.address >= state->buffer.address && access.bytes.end() <= end ? nullptr : state;
}

bool BufferCheck::check_buffer(Place place, const isa::Instruction& instruction, const isa::Access& access) {
  if (overrun_buffer(place, access) == nullptr) return false;
  context_.log.add(isa::Code::out_of_bounds, occurrence_of(place, instruction),
                   [&](Finding& finding) { word_overruns(place, instruction, finding); });
  return true;
}

void BufferCheck::word_overruns(Place place, const isa::Instruction& instruction, Finding& finding) const {
  // For each buffer, the access that goes farthest.
  std::vector<isa::Access> overruns;
  for (const isa::Access& access : instruction.accesses) {
    if (overrun_buffer(place, access) == nullptr) continue;
    const auto same = std::ranges::find(overruns, access.buffer, &isa::Access::buffer);
    if (same == overruns.end()) {
      overruns.push_back(access);
    } else if (access.bytes.end() > same->bytes.end()) {
      *same = access;
    }
  }
  for (const isa::Access& access : overruns) word_overrun(place, instruction, access, finding);
  finding.notes.emplace_back("the device does not check the ends of buffers");

  const auto* copy = instruction.as<isa::Dma>();
  const bool would_fit_packed = copy != nullptr && copy->bursts > 1 && copy->burst_bytes % isa::block_bytes != 0 &&
                                copy->ub_pitch == isa::round_up(copy->burst_bytes, isa::block_bytes) &&
                                copy->ub.address + copy->bytes() <= overrun_buffer(place, overruns.front())->end();
  finding.help =
      would_fit_packed
          ? isa::narrow_bursts_help(*copy)
          : fmt::format("check the offset and the count, or enlarge {}; InitBuffer takes bytes, not elements",
                        overruns.size() == 1 ? "the buffer" : "each of these buffers");
}

void BufferCheck::word_overrun(Place place, const isa::Instruction& instruction, const isa::Access& access,
                               Finding& finding) const {
  const BufferState& state = *overrun_buffer(place, access);
  const isa::Buffer& buffer = state.buffer;
  const std::string distance = access.bytes.address < buffer.address
                                   ? counted(buffer.address - access.bytes.address, "byte") + " before the start"
                                   : counted(access.bytes.end() - state.end(), "byte") + " past the end";
  const bool is_first = finding.message.empty();
  finding.message += fmt::format("{} {} {} of `{}`", is_first ? actor(instruction.pipe) : ", and",
                                 access.writes() ? "writes" : "reads", distance, buffer_name(buffer));
  finding.at.label += (is_first ? "" : "; ") + words_for(place, instruction, access).label;
  // One operand may run into the buffer that another overruns.
  const auto show = [&](RelatedLine line) {
    if (std::ranges::find(finding.related, line) == finding.related.end()) finding.related.push_back(std::move(line));
  };
  show(origin_of(buffer));
  for (const BufferState& neighbour : context_.buffers.of(place.core)) {
    const bool aliases = neighbour.buffer.address < state.end() && buffer.address < neighbour.end();
    if (aliases || !touches(access, neighbour)) continue;
    finding.message += fmt::format(", into `{}`", buffer_name(neighbour.buffer));
    show(origin_of(neighbour.buffer));
    break;
  }
  const std::string extent = extent_in_ub(instruction, access);
  finding.notes.push_back(fmt::format(
      "`{}` holds {} of {}{}", buffer_name(buffer), counted(buffer.bytes * 8 / isa::bits_of(access.type), "element"),
      isa::name_of(access.type), extent.empty() ? "" : fmt::format(", or {} bytes; {}", buffer.bytes, extent)));
}

bool BufferCheck::check_reserved_tail(Place place, const isa::Instruction& instruction, const isa::Access& access) {
  if (!access.writes() || access.bytes.address < isa::ub_reserved_tail) return false;
  // The intrinsics, whose names are in lower case, go where the kernel's own pointers say.
  const char* api = isa::site_of(instruction.site).api;
  if (std::isupper(static_cast<unsigned char>(*api)) == 0) return false;
  if ((filled_tails_[place.core] & tail_blocks_of(access.bytes)).none()) return false;
  const auto& buffers = context_.buffers.of(place.core);
  const auto victim = std::ranges::find_if(buffers, [&](const BufferState& state) { return touches(access, state); });
  if (victim == buffers.end()) return false;
  context_.log.add(isa::Code::out_of_bounds, occurrence_of(place, instruction), [&](Finding& finding) {
    finding.message =
        fmt::format("{} overwrites `{}`, which lies in the last 8 KB of UB", api, buffer_name(victim->buffer));
    finding.at.label = words_for(place, instruction, access).label;
    finding.related = {origin_of(victim->buffer)};
    finding.notes.push_back(fmt::format("{} uses UB from {:#x} on as scratch, and InitBuffer does not keep that free",
                                        api, isa::ub_reserved_tail));
    finding.help = fmt::format("keep all buffers within the first {} bytes of UB", isa::ub_reserved_tail);
  });
  return true;
}

void BufferCheck::on_block_end(Place place, models::Cycle, bool completed) {
  filled_tails_[place.core].reset();
  if (!completed) return;
  for (const BufferState& state : context_.buffers.of(place.core)) check_leftover(place, &state);
}

void BufferCheck::check_leftover(Place place, const BufferState* state) {
  if (state == nullptr || state->enqueued_at == isa::no_site) return;
  context_.log.add(isa::Code::queue_leftover, {place, state->enqueued_at}, [&](Finding& finding) {
    finding.message = fmt::format("`{}` is enqueued and never dequeued", buffer_name(state->buffer));
    finding.at.label = "no DeQue follows";
    finding.related = {origin_of(state->buffer)};
    finding.notes.emplace_back("EnQue sets a flag that only DeQue clears, so on the device it outlives the kernel");
    finding.help = "give each EnQue its DeQue, or drop the EnQue";
  });
}

const Registration<BufferCheck> buffer_registration;

}  // namespace
}  // namespace aivsim::checker
