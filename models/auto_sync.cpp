#include "models/auto_sync.h"

#include <algorithm>
#include <tuple>

namespace aivsim::models {
namespace {

using isa::index_of;

/// Beyond this many unordered accesses of one pipe, the closest are joined, as a compiler that sees only tensors would.
constexpr size_t most_pending = 64;

isa::Footprint hull(const isa::Footprint& a, const isa::Footprint& b) {
  const uint64_t begin = std::min(a.address, b.address);
  return isa::Footprint::of(begin, std::max(a.end(), b.end()) - begin);
}

}  // namespace

void AutoSync::clear() {
  knowledge_ = {};
  last_work_ = {};
  for (auto& accesses : pending_) accesses.clear();
  for (FlagState& flag : flags_) {
    flag.sets.clear();
    flag.early_waits = 0;
  }
  unmatched_waits_ = last_late_set_ = 0;
}

isa::InstructionId AutoSync::known(isa::Pipe observer, isa::Pipe pipe) const {
  const isa::InstructionId own = knowledge_[index_of(observer)][index_of(pipe)];
  return pipe == isa::Pipe::scalar ? own : std::max(own, knowledge_[index_of(isa::Pipe::scalar)][index_of(pipe)]);
}

[[gnu::cold]] void AutoSync::match_early_wait(isa::Flag flag, isa::InstructionId set) {
  FlagState& state = flags_[flag.index()];
  --state.early_waits;
  --unmatched_waits_;
  last_late_set_ = set;
  learn(flag.to, state.sets.pop());
}

void AutoSync::note_barrier(isa::Pipe pipe, isa::InstructionId id) {
  knowledge_[index_of(pipe)][index_of(pipe)] = id;
  if (pipe != isa::Pipe::scalar) return;
  for (Knowledge& knowledge : knowledge_) knowledge.fill(id);
  for (auto& accesses : pending_) accesses.clear();
}

void AutoSync::note_work(const isa::Instruction& instruction) {
  const isa::Pipe pipe = instruction.pipe;
  const isa::InstructionId id = last_work_[index_of(pipe)] = instruction.id;
  for (const isa::Access& access : instruction.accesses) {
    // Streams through GM and element-by-element loops would otherwise fill the table.
    const bool may_extend = (access.space == isa::Space::gm || pipe == isa::Pipe::scalar) && access.bytes.count == 1;
    if (!(may_extend ? extend(pipe, access, id) : renew(pipe, access, id))) add(pipe, access, id);
  }
}

inline bool AutoSync::renew(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id) {
  std::vector<Pending>& pending = pending_[index_of(pipe)];
  for (auto newest = pending.rbegin(); newest != pending.rend(); ++newest) {
    Pending& earlier = *newest;
    if (earlier.bytes != access.bytes || earlier.space != access.space || earlier.writes != access.writes()) continue;
    earlier.id = id;
    return true;
  }
  return false;
}

inline bool AutoSync::extend(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id) {
  using enum isa::Pipe;
  const isa::InstructionId partly_ordered =
      pipe == scalar ? std::max({known(mte2, pipe), known(vector, pipe), known(mte3, pipe)}) : known(scalar, pipe);
  const isa::Footprint& bytes = access.bytes;
  std::vector<Pending>& pending = pending_[index_of(pipe)];
  for (auto newest = pending.rbegin(); newest != pending.rend(); ++newest) {
    Pending& earlier = *newest;
    if (earlier.space != access.space || earlier.writes != access.writes() || earlier.bytes.count != 1) continue;
    if (bytes.address > earlier.bytes.end() || earlier.bytes.address > bytes.end()) continue;
    if (earlier.id <= partly_ordered && earlier.bytes != bytes) continue;
    earlier.bytes = hull(earlier.bytes, bytes);
    earlier.id = id;
    return true;
  }
  return false;
}

[[gnu::noinline]] void AutoSync::add(isa::Pipe pipe, const isa::Access& access, isa::InstructionId id) {
  std::vector<Pending>& pending = pending_[index_of(pipe)];
  if (pending.size() == most_pending) make_room(pipe);
  pending.push_back({access.bytes, access.space, access.writes(), id});
}

void AutoSync::make_room(isa::Pipe pipe) {
  std::vector<Pending>& pending = pending_[index_of(pipe)];
  isa::InstructionId ordered_for_all = known(isa::Pipe::scalar, pipe);
  if (pipe == isa::Pipe::scalar) {
    ordered_for_all =
        std::min({known(isa::Pipe::mte2, pipe), known(isa::Pipe::vector, pipe), known(isa::Pipe::mte3, pipe)});
  }
  std::erase_if(pending, [&](const Pending& access) { return access.id <= ordered_for_all; });
  if (pending.size() <= most_pending / 2) return;

  const auto kind_of = [](const Pending& access) { return std::pair(access.space, access.writes); };
  std::sort(pending.begin(), pending.end(), [&](const Pending& a, const Pending& b) {
    return std::tuple(kind_of(a), a.bytes.address, a.id) < std::tuple(kind_of(b), b.bytes.address, b.id);
  });
  for (uint64_t gap = 0; pending.size() > most_pending / 2; gap = 4 * gap + isa::block_bytes) {
    size_t last = 0;
    for (size_t next = 1; next < pending.size(); ++next) {
      Pending& kept = pending[last];
      if (kind_of(kept) == kind_of(pending[next]) && pending[next].bytes.address <= kept.bytes.end() + gap) {
        kept.bytes = hull(kept.bytes, pending[next].bytes);
        kept.id = std::max(kept.id, pending[next].id);
      } else {
        pending[++last] = pending[next];
      }
    }
    pending.resize(last + 1);
  }
}

bool AutoSync::conflicts(const isa::Instruction& instruction, isa::Pipe earlier, isa::InstructionId ordered) const {
  for (const Pending& before : pending_[index_of(earlier)]) {
    if (before.id <= ordered) continue;
    for (const isa::Access& access : instruction.accesses) {
      if (before.space == access.space && (before.writes || access.writes()) &&
          isa::overlap(before.bytes, access.bytes)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace aivsim::models
