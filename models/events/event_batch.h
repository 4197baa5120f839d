// The model's events as bytes, to be replayed to observers later and in the same order.
#pragma once

#include <vector>

#include "models/events/observer.h"
#include "models/host/memory_hints.h"

namespace aivsim::models {

/// The records in a batch. They are small, because on many hosts moving them to another thread is what costs most.
namespace event {

enum class Kind : uint8_t {
  sync_issue,
  sync_timing,
  buffer,
  issue,
  timing,
  stall,
  resolve,
  buffer_made,
  cache,
  handshake,
  diagnostic,
  block_begin,
  block_end
};

struct alignas(8) Head {
  Kind kind;
  uint8_t core;
  uint16_t block;
  /// To the next record.
  uint32_t bytes;
};

template <typename Payload>
struct Record {
  Head head;
  Payload payload;
};

/// The times of a flag or a barrier on a pipe, which only its own core can have released.
struct SyncTiming {
  isa::InstructionHead instruction;
  Cycle issued, start, end;
  isa::InstructionId behind, released_by;
};

/// The accesses follow, and then the body.
template <typename Times>
struct WithInstruction {
  isa::InstructionHead instruction;
  size_t accesses;
  [[no_unique_address]] Times times;

  isa::Instruction view() const {
    const auto* first = reinterpret_cast<const isa::Access*>(this + 1);
    return {instruction, first + accesses, {first, accesses}};
  }
};
struct Untimed {};

struct BufferMade {
  isa::Buffer buffer;
  Cycle cycle;
};

struct BlockEnd {
  Cycle cycle;
  bool completed;
};

}  // namespace event

/// EventLog fills it.
class EventBatch {
 public:
  template <typename Listener>
  [[gnu::always_inline]] void replay(Listener& listener) const {
    const std::byte* const end = bytes_.data() + size_;
    for (const std::byte* at = bytes_.data(); at != end;) {
      const auto& head = *reinterpret_cast<const event::Head*>(at);
      at += head.bytes;
      tell(listener, head);
    }
  }

 private:
  friend class EventLog;
  /// How far ahead of a record the host is asked for memory, to write and to read.
  static constexpr size_t prefetch_bytes = 2048;

  template <typename Payload>
  static const Payload& payload_of(const event::Head& head) {
    for (size_t line = 0; line < sizeof(event::Record<Payload>); line += host_line_bytes) {
      __builtin_prefetch(reinterpret_cast<const char*>(&head) + prefetch_bytes + line);
    }
    return reinterpret_cast<const event::Record<Payload>&>(head).payload;
  }

  template <typename Listener>
  [[gnu::always_inline]] void tell(Listener& listener, const event::Head& head) const {
    using namespace event;
    const Place place{head.core, head.block};
    switch (head.kind) {
      case Kind::sync_issue:
        return listener.on_issue(place, {payload_of<isa::InstructionHead>(head)});
      case Kind::sync_timing: {
        const auto& sync = payload_of<SyncTiming>(head);
        return listener.on_timing(place, {sync.instruction},
                                  {sync.issued, sync.start, sync.end, sync.behind, {place.core, sync.released_by}});
      }
      case Kind::buffer:
        return listener.on_buffer(place, payload_of<BufferEvent>(head));
      case Kind::issue:
        return listener.on_issue(place, payload_of<WithInstruction<Untimed>>(head).view());
      case Kind::timing: {
        const auto& timed = payload_of<WithInstruction<Timing>>(head);
        return listener.on_timing(place, timed.view(), timed.times);
      }
      case Kind::stall: {
        const auto& stalled = payload_of<WithInstruction<Stall>>(head);
        return listener.on_stall(place, stalled.view(), stalled.times);
      }
      case Kind::resolve:
        return listener.on_resolve(place, payload_of<WithInstruction<Untimed>>(head).view());
      case Kind::buffer_made: {
        const auto& made = payload_of<BufferMade>(head);
        return listener.on_buffer_made(place, made.buffer, made.cycle);
      }
      case Kind::cache:
        return listener.on_cache(place, payload_of<CacheEvent>(head));
      case Kind::handshake:
        return listener.on_handshake(place, payload_of<HandshakeEvent>(head));
      case Kind::diagnostic:
        return listener.on_diagnostic(place, diagnostics_[payload_of<size_t>(head)]);
      case Kind::block_begin:
        return listener.on_block_begin(place, payload_of<Cycle>(head));
      case Kind::block_end: {
        const auto& ended = payload_of<BlockEnd>(head);
        return listener.on_block_end(place, ended.cycle, ended.completed);
      }
    }
  }

  std::vector<std::byte> bytes_;
  size_t size_ = 0;
  std::vector<isa::Diagnostic> diagnostics_;
};

}  // namespace aivsim::models
