// TPipe and TBufPool.
#include <algorithm>

#include "isa/frame/buffers.h"
#include "isa/frame/events.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

constexpr uint32_t most_buffers_of_pipe = 64;

ArenaId add_arena(BlockState& state, ArenaRecord arena) {
  arena.next = arena.start;
  arena.site = port().site();
  state.arenas.push_back(std::move(arena));
  return static_cast<ArenaId>(state.arenas.size());
}

ArenaRecord& arena_in_use(BlockState& state, ArenaId id) {
  ArenaRecord* arena = state.find(id);
  if (arena == nullptr) {
    stop({Code::bad_argument, fmt::format("{} uses a TBufPool that has no memory", api_name()),
          "call InitBufPool for the pool first"});
  }
  // A pool that lies at address 0 loses nothing by forgetting that.
  if (arena->reset_at != isa::no_site && arena->start != 0) {
    port().report({Code::bad_argument,
                   fmt::format("{} uses a TBufPool that the Reset at {} has moved from UB address {} to 0", api_name(),
                               line_of(arena->reset_at), arena->start),
                   "Reset makes a pool forget its place; keep using its old buffers, or give it a place again with "
                   "InitBufPool"});
  }
  return *arena;
}

/// Moves the bump pointer over `count` buffers, and returns the address of the first.
uint32_t carve(ArenaRecord& arena, uint64_t bytes, uint32_t count = 1) {
  const uint32_t address = arena.next;
  const uint64_t total = bytes * count;
  if (arena.is_pool && address + total > arena.end) {
    stop({Code::ub_overflow,
          fmt::format("{} asks for {} bytes, and the pool from {} has {} of its {} left", api_name(), total,
                      line_of(arena.site), arena.end - address, arena.end - arena.start),
          "make the pool larger, or Reset it before the next stage"});
  }
  require_room(address, total);
  arena.next = static_cast<uint32_t>(address + total);
  return address;
}

UbRef adopt(ArenaRecord& arena, const BufferRecord& record) {
  arena.buffers.push_back(record.buffer.id);
  if (arena.buffers.size() == arena.most_buffers + 1) {
    port().report({Code::bad_argument,
                   fmt::format("a {} holds at most {} buffers, and this is one more",
                               arena.is_pool ? "TBufPool of this type" : "TPipe", arena.most_buffers),
                   arena.is_pool ? "raise the pool's second template argument, up to 16"
                                 : "take several tensors from one TBuf with GetWithOffset"});
  }
  return record.ref();
}

uint64_t whole_blocks(uint32_t bytes) { return isa::round_up<uint64_t>(bytes, isa::block_bytes); }

BufferRecord& create_plain(BlockState& state, TPosition pos, uint32_t address, uint64_t bytes) {
  return create_buffer(state,
                       {.address = address, .bytes = static_cast<uint32_t>(bytes), .position = position_name(pos)});
}

/// Waits for what FreeTensor has set, and gives the bytes back. The ids stay taken, as on the device.
void empty_arena(BlockState& state, ArenaRecord& arena, isa::Origin origin) {
  for (const BufferId id : arena.buffers) {
    BufferRecord& record = *state.find(id);
    if (record.pending_free) await_pooled(*record.pending_free, origin);
    record.pending_free.reset();
  }
  for (const auto* ids : {&arena.buffers, &arena.regions}) {
    for (const BufferId id : *ids) port().note(isa::BufferChange::retired, id);
  }
  arena.buffers.clear();
  arena.regions.clear();
  arena.next = arena.start;
}

/// Ids that the kernel took itself matter only once they clash, which is found there.
bool queues_hold_flags(BlockState& state, const ArenaRecord& arena) {
  return std::ranges::any_of(arena.buffers, [&](BufferId id) {
    const BufferRecord& record = *state.find(id);
    return record.pending_free || record.state == TBufState::ENQUE;
  });
}

}  // namespace

ArenaId open_pipe(AscendC::TPipe* pipe, Loc loc) {
  // Host code may build a kernel's class, as it may with the device compiler.
  if (isa::running_port == nullptr) return ArenaId::none;
  const ApiCall call("TPipe", loc, CallKind::pipe_setup);
  BlockState& state = block_state();
  if (ArenaRecord* earlier = state.find(state.pipe_arena);
      earlier != nullptr && earlier->open && queues_hold_flags(state, *earlier)) {
    port().report({Code::bad_argument,
                   fmt::format("the TPipe from {} is still alive, and this one gives out its event ids again",
                               line_of(earlier->site)),
                   "call Destroy on the first, or share one TPipe and Reset it"});
    empty_arena(state, *earlier, isa::Origin::queue);
  }
  init_soc_state(loc);
  state.taken_ids = {};
  state.pipe = pipe;
  return state.pipe_arena = add_arena(state, {.most_buffers = most_buffers_of_pipe});
}

void close_pipe(ArenaId pipe, bool barrier, const char* api, Loc loc) {
  if (isa::running_port == nullptr) return;
  BlockState& state = block_state();
  ArenaRecord* arena = state.find(pipe);
  if (arena == nullptr || !arena->open) return;
  const ApiCall call(api, loc);
  arena->open = false;
  empty_arena(state, *arena, isa::Origin::drain);
  if (barrier) port().issue(isa::Barrier{isa::Pipe::scalar}, isa::Origin::drain);
}

void reset_pipe(ArenaId pipe, Loc loc) {
  const ApiCall call("Reset", loc, CallKind::buffer);
  BlockState& state = block_state();
  ArenaRecord& arena = arena_in_use(state, pipe);
  empty_arena(state, arena, isa::Origin::queue);
  arena.open = true;
  init_soc_state(loc);
  state.taken_ids = {};
}

AscendC::TPipe* current_pipe() { return block_state().pipe; }

ArenaId open_pool(ArenaId parent, bool shares_parent, TPosition pos, uint32_t bytes, uint32_t most_buffers, Loc loc) {
  const ApiCall call("InitBufPool", loc, CallKind::buffer);
  BlockState& state = block_state();
  const char* position = position_name(pos);
  ArenaRecord& outer = arena_in_use(state, parent);
  const uint64_t length = whole_blocks(bytes);
  uint32_t start = outer.start;
  if (shares_parent) {
    require_room(start, length);
    check_at_most("the length of a pool that shares another's bytes", length, outer.end - outer.start,
                  "let the smaller pool share the larger one");
  } else {
    start = carve(outer, length);
    const isa::Buffer region{
        .kind = isa::BufferKind::pool, .address = start, .bytes = static_cast<uint32_t>(length), .position = position};
    outer.regions.push_back(create_buffer(state, region).buffer.id);
  }
  const auto end = static_cast<uint32_t>(start + length);
  return add_arena(state, {.is_pool = true, .start = start, .end = end, .most_buffers = most_buffers});
}

void reset_pool(ArenaId pool, const char* api, Loc loc) {
  if (isa::running_port == nullptr) return;
  BlockState& state = block_state();
  ArenaRecord* arena = state.find(pool);
  if (arena == nullptr) return;
  const ApiCall call(api, loc);
  empty_arena(state, *arena, api[0] == '~' ? isa::Origin::drain : isa::Origin::queue);
  arena->reset_at = port().site();
}

uint32_t next_address(ArenaId arena) { return arena_in_use(block_state(), arena).next; }

void set_next_address(ArenaId arena, uint32_t address) { arena_in_use(block_state(), arena).next = address; }

QueueId init_queue(ArenaId arena, QueueType type, uint8_t buffers, uint32_t bytes, Loc loc) {
  const ApiCall call("InitBuffer", loc, CallKind::buffer);
  BlockState& state = block_state();
  ArenaRecord& owner = arena_in_use(state, arena);
  if (owner.is_pool && type.depth == 0) {
    port().report({Code::bad_event_id, "a TBufPool gives a queue of depth 0 no event ids",
                   "call InitBuffer on the TPipe, or give the queue a depth"});
  }
  const QueueId queue = open_queue(type, buffers, loc);
  const uint64_t length = whole_blocks(bytes);
  const uint32_t first = carve(owner, length, buffers);
  for (uint32_t slot = 0; slot < buffers; ++slot) {
    adopt(owner,
          add_to_queue(state, queue, static_cast<uint32_t>(first + slot * length), static_cast<uint32_t>(length)));
  }
  return queue;
}

UbRef init_plain_buffer(ArenaId arena, TPosition pos, uint32_t bytes, Loc loc) {
  const ApiCall call("InitBuffer", loc, CallKind::buffer);
  BlockState& state = block_state();
  position_name(pos);
  ArenaRecord& owner = arena_in_use(state, arena);
  return adopt(owner, create_plain(state, pos, carve(owner, whole_blocks(bytes)), whole_blocks(bytes)));
}

UbRef add_buffer_at(ArenaId arena, QueueId queue, TPosition pos, uint32_t address, uint32_t bytes, Loc loc) {
  const ApiCall call("InitBuffer", loc, CallKind::buffer);
  BlockState& state = block_state();
  ArenaRecord& owner = arena_in_use(state, arena);
  const uint64_t length = whole_blocks(bytes);
  require_room(address, length);
  if (queue == QueueId::none) return adopt(owner, create_plain(state, pos, address, length));
  return adopt(owner, add_to_queue(state, queue, address, static_cast<uint32_t>(length)));
}

}  // namespace aivsim::frame
