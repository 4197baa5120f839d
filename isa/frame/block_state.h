// What the lowerings remember while one block runs.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "aivsim/pipe.h"
#include "aivsim/system.h"
#include "isa/port.h"

namespace aivsim::frame {

using AscendC::TBufState;

struct BufferRecord {
  isa::Buffer buffer;
  QueueId queue = QueueId::none;
  TBufState state = TBufState::FREE;
  /// The call that gave it this state.
  isa::SiteId changed_at = isa::no_site;
  /// Set by FreeTensor, and not yet waited for.
  std::optional<isa::Flag> pending_free;
  /// A queue of depth 0 gives each buffer its flags for good.
  isa::Flag own_ready, own_free;
  AscendC::TTagType tag = -1;

  UbRef ref() const { return {buffer.address, buffer.bytes, buffer.id}; }
};

struct QueueRecord {
  struct Entry {
    BufferId buffer;
    isa::Flag ready;
  };

  QueueType type;
  /// As announced; a pool of the kernel's own adds the buffers one by one.
  uint8_t slots = 0;
  std::vector<BufferId> buffers;
  uint32_t cursor = 0;
  /// Oldest first. Each holds an event id, so there are few.
  std::vector<Entry> waiting;
};

struct ArenaRecord {
  bool is_pool = false;
  bool open = true;
  /// The Reset that made a pool forget where it lies.
  isa::SiteId reset_at = isa::no_site;
  uint32_t start = 0;
  uint32_t end = isa::ub_capacity;
  uint32_t next = 0;
  uint32_t most_buffers = 0;
  std::vector<BufferId> buffers;
  std::vector<BufferId> regions;
  isa::SiteId site = isa::no_site;
};

/// One block's copy of the `__BLOCK_LOCAL__` variables.
struct BlockLocals;

struct BlockState {
  std::vector<BufferRecord> buffers;
  std::vector<QueueRecord> queues;
  std::vector<ArenaRecord> arenas;
  /// Buffers without an owner, by address, size and kind, so that a loop finds its own again.
  std::map<std::tuple<uint32_t, uint32_t, isa::BufferKind>, BufferId> loose_buffers;
  uint32_t loose_end = 0;
  /// What a TBuf without memory hands out.
  BufferId missing_buffer = isa::no_buffer;
  /// By name, line and size.
  std::map<std::tuple<std::string_view, int, uint64_t>, UbRef> ub_arrays;

  AscendC::TPipe* pipe = nullptr;
  ArenaId pipe_arena = ArenaId::none;
  /// For each event, a bit for each id that is taken.
  std::array<std::array<uint16_t, isa::pipe_count>, isa::pipe_count> taken_ids{};
  /// For each pair of pipes, a bit once its ids have run out.
  uint16_t exhausted_pairs = 0;

  std::optional<KernelMetaType> kernel_type;
  bool kernel_type_is_for_key = false;
  isa::SiteId kernel_type_site = isa::no_site;
  uint8_t* workspace = nullptr;
  /// How often this block has signalled through each GM mailbox.
  std::map<uint64_t, uint32_t> signals;
  /// The mode of scalar stores, which SetStoreAtomicConfig sets.
  uint16_t store_atomic_type = 0;
  /// What intrinsics wrote to registers that only they read.
  uint64_t control_bits = 0, ffts_base = 0;
  std::array<uint32_t, 64> address_registers{};
  /// The 32 bits with which this block last filled GM.
  std::optional<uint64_t> last_fill_bits;
  std::shared_ptr<BlockLocals> locals;

  BufferRecord* find(BufferId id) { return id - 1 < buffers.size() ? &buffers[id - 1] : nullptr; }
  QueueRecord* find(QueueId id) { return find_in(queues, id); }
  ArenaRecord* find(ArenaId id) { return find_in(arenas, id); }

 private:
  template <typename Record, typename Id>
  static Record* find_in(std::vector<Record>& records, Id id) {
    const uint32_t index = static_cast<uint32_t>(id) - 1;
    return index < records.size() ? &records[index] : nullptr;
  }
};

[[gnu::cold, gnu::noinline]] inline void make_block_state(isa::Port& port) {
  port.block_state = std::make_shared<BlockState>();
}

inline BlockState& block_state(isa::Port& port = isa::port()) {
  if (port.block_state == nullptr) make_block_state(port);
  return *port.block_state;
}

}  // namespace aivsim::frame
