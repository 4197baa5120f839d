#include "isa/frame/buffers.h"

#include <algorithm>

#include "isa/frame/events.h"
#include "isa/frame/findings.h"
#include "isa/frame/system.h"

namespace aivsim::frame {
namespace {

/// PopStackBuffer leaves the last 128 bytes to the system.
constexpr uint32_t stack_buffer_end = isa::ub_capacity - 128;

UbRef loose_buffer(isa::BufferKind kind, TPosition pos, uint32_t address, uint64_t bytes) {
  const char* position = position_name(pos);
  require_room(address, bytes);
  BlockState& state = block_state();
  const auto length = static_cast<uint32_t>(bytes);
  BufferId& id = state.loose_buffers[{address, length, kind}];
  if (id == isa::no_buffer) {
    id = create_buffer(state, {.kind = kind, .address = address, .bytes = length, .position = position}).buffer.id;
    if (kind != isa::BufferKind::scratch) state.loose_end = std::max(state.loose_end, address + length);
  }
  return {address, length, id};
}

}  // namespace

const char* position_name(TPosition pos) {
  static constexpr auto names =
      std::to_array<const char*>({"GM", "A1", "A2", "B1", "B2", "C1", "C2", "CO1", "CO2", "VECIN", "VECOUT", "VECCALC",
                                  "SPM", "TSCM", "C2PIPE2GM", "C2PIPE2LOCAL", "MAX"});
  const char* name = names[std::min(static_cast<size_t>(pos), names.size() - 1)];
  if (is_in_ub(pos)) return name;
  if (pos == TPosition::GM || pos >= TPosition::MAX) {
    stop({Code::bad_argument, fmt::format("TPosition::{} is no place for a local buffer", name),
          "use VECIN, VECOUT or VECCALC"});
  }
  refuse(fmt::format("TPosition::{} is memory of the Cube core, which is not simulated", name));
}

void require_room(uint64_t address, uint64_t bytes) {
  if (address + bytes <= isa::ub_capacity) return;
  stop({Code::ub_overflow,
        fmt::format("{} asks for {} bytes from UB address {}, which is {} more than the {} bytes of UB", api_name(),
                    bytes, address, address + bytes - isa::ub_capacity, isa::ub_capacity),
        "use smaller tiles or fewer buffers, or let stages that never overlap share one buffer"});
}

BufferRecord& create_buffer(BlockState& state, isa::Buffer buffer) {
  refuse_cube_kernel();
  require_room(buffer.address, buffer.bytes);
  buffer.id = static_cast<BufferId>(state.buffers.size() + 1);
  buffer.site = port().site();
  port().note(buffer);
  return state.buffers.emplace_back(BufferRecord{.buffer = buffer, .changed_at = buffer.site});
}

UbRef place_tensor(TPosition pos, uint32_t address, uint64_t bytes, Loc loc) {
  const ApiCall call("LocalTensor", loc, CallKind::free);
  return loose_buffer(isa::BufferKind::placed, pos, address, bytes);
}

UbRef missing_buffer(TPosition pos, Loc loc) {
  const ApiCall call("Get", loc, CallKind::free);
  const UbRef empty = loose_buffer(isa::BufferKind::plain, pos, 0, 0);
  block_state().missing_buffer = empty.buffer;
  return empty;
}

UbRef allocate_unrounded(TPosition pos, uint32_t address, uint64_t bytes, Loc loc) {
  const ApiCall call("Alloc", loc, CallKind::free);
  return loose_buffer(isa::BufferKind::plain, pos, address, bytes);
}

UbRef free_rest_of_ub(TPosition pos, Loc loc) {
  const ApiCall call("PopStackBuffer", loc, CallKind::free);
  BlockState& state = block_state();
  check_has_pipe(state, "the free rest of UB");
  const ArenaRecord* pipe = state.find(state.pipe_arena);
  const uint32_t used = pipe != nullptr ? pipe->next : isa::round_up(state.loose_end, isa::block_bytes);
  const uint32_t start = std::min(used, stack_buffer_end);
  return loose_buffer(isa::BufferKind::scratch, pos, start, stack_buffer_end - start);
}

UbRef whole_buffer(BufferId buffer) {
  const BufferRecord* record = block_state().find(buffer);
  return record != nullptr ? record->ref() : UbRef{};
}

AscendC::TTagType& user_tag(BufferId buffer, Loc loc) {
  const ApiCall call("UserTag", loc, CallKind::free);
  if (BufferRecord* record = block_state().find(buffer)) return record->tag;
  stop({Code::bad_argument, "a tag belongs to a buffer, and this LocalTensor was never given one",
        "assign it from AllocTensor, DeQue or Get first"});
}

}  // namespace aivsim::frame
