#include "models/unwritten_gm.h"

#include <fmt/core.h>

#include <algorithm>

namespace aivsim::models {
namespace {

std::string bytes_phrase(ByteRange run, const GmSpace& gm) {
  const GmAllocation& allocation = *gm.find(run.begin);
  return fmt::format("bytes [{}..{}) of {}, which nobody has written",
                     static_cast<int64_t>(run.begin - allocation.users_start()),
                     static_cast<int64_t>(run.end - allocation.users_start()), allocation.title());
}

/// Leaves out the allocation's padding, onto which a rounded-up copy may add.
std::optional<ByteRange> first_unwritten_data(const isa::Footprint& bytes, const GmSpace& gm) {
  const GmAllocation* allocation = gm.find(bytes.address);
  for (uint32_t index = 0; allocation != nullptr && index < bytes.count; ++index) {
    const uint64_t begin = bytes.piece(index);
    const auto runs = unwritten_runs(gm, {begin, std::min(begin + bytes.length, allocation->end())});
    if (!runs.empty()) return runs.front();
  }
  return std::nullopt;
}

[[gnu::cold]] void warn(const Probe& probe, const isa::Instruction& instruction, const isa::Access& access,
                        std::string message, const char* help) {
  probe.tell_diagnostic({isa::Code::uninitialized, std::move(message), help, instruction.site, instruction.pipe,
                         instruction.turn, access});
}

void mark_written(const isa::Footprint& bytes, GmSpace& gm) {
  for (uint32_t index = 0; index < bytes.count; ++index)
    gm.mark_written({bytes.piece(index), bytes.piece(index) + bytes.length});
}

bool is_surely_written(const isa::Footprint& bytes, const GmSpace& gm) {
  return gm.is_surely_written({bytes.address, bytes.end()});
}

constexpr const char* clear_help =
    "aclrtMalloc does not clear memory: use aclrtMemset before the launch, or write it in the kernel and then sync";

}  // namespace

// The model does not see every store, such as a library's memcpy. So a word that has lost its first contents is
// written.
std::vector<ByteRange> unwritten_runs(const GmSpace& gm, ByteRange range) {
  constexpr uint64_t word = 4;
  std::vector<ByteRange> runs;
  for (ByteRange gap = gm.first_unwritten(range); !gap.empty(); gap = gm.first_unwritten({gap.end, range.end})) {
    const GmAllocation* allocation = gm.find(gap.begin);
    if (allocation == nullptr) break;
    for (uint64_t begin = gap.begin, end = 0; begin < std::min(gap.end, allocation->padded_end()); begin = end) {
      end = std::min(gap.end, begin / word * word + word);
      bool is_fresh = true;
      for (uint64_t at = begin; at < end; ++at) {
        is_fresh &= *gm.pointer_to(at) == (allocation->traits.zeroed && at < allocation->end() ? 0 : isa::poison_byte);
      }
      if (!is_fresh) continue;
      if (runs.empty() || runs.back().end != begin) runs.push_back({begin, begin});
      runs.back().end = end;
    }
  }
  return runs;
}

void track_scalar_access(const Probe& probe, const isa::Instruction& instruction, GmSpace& gm) {
  const isa::Access& access = instruction.accesses.front();
  gm.open(access.bytes);
  if (is_surely_written(access.bytes, gm)) return;
  if (access.writes()) return mark_written(access.bytes, gm);
  if (const auto run = first_unwritten_data(access.bytes, gm)) {
    warn(probe, instruction, access, "Scalar reads " + bytes_phrase(*run, gm), clear_help);
  }
}

void track_store(const Probe& probe, const isa::Instruction& instruction, GmSpace& gm) {
  const isa::Access& access = instruction.accesses.front();
  gm.open(access.bytes);
  if (is_surely_written(access.bytes, gm)) return;
  if (const auto run = access.kind == isa::AccessKind::atomic ? first_unwritten_data(access.bytes, gm) : std::nullopt) {
    warn(probe, instruction, access, "this atomic copy combines its values with " + bytes_phrase(*run, gm), clear_help);
  }
  mark_written(access.bytes, gm);
}

void track_load(Probe& probe, const isa::Instruction& instruction, const GmSpace& gm, isa::UbMemory& ub) {
  const isa::Access& access = instruction.accesses.back();
  if (is_surely_written(access.bytes, gm)) return;
  const isa::Dma& copy = *instruction.as<isa::Dma>();
  if (copy.polling) {
    if (const auto run = first_unwritten_data(access.bytes, gm)) {
      warn(probe, instruction, access, "this sync counts on zeros in " + bytes_phrase(*run, gm), clear_help);
    }
    return;
  }
  for (uint32_t burst = 0; burst < copy.bursts; ++burst) {
    const uint64_t begin = access.bytes.address + burst * copy.gm_pitch;
    for (const ByteRange run : unwritten_runs(gm, {begin, begin + copy.burst_bytes})) {
      const uint64_t target = copy.ub.address + burst * copy.ub_pitch + copy.left_pad + run.begin - begin;
      ub.set_defined(target, run.size(), false);
      isa::UnwrittenBytes origin{instruction.site, instruction.pipe, access};
      origin.access.bytes = isa::Footprint::of(run.begin, run.size());
      probe.unwritten.mark(isa::Footprint::of(target, run.size()), origin);
    }
  }
}

}  // namespace aivsim::models
