// Where the models write what happens. It passes the events on to the observers, in order and in batches.
#pragma once

#include <exception>
#include <new>
#include <span>
#include <utility>

#include "models/events/event_batch.h"
#include "models/host/observer_thread.h"

namespace aivsim::models {

class EventLog {
 public:
  void begin_launch(const LaunchInfo& info, std::span<Observer* const> observers);
  /// The observers have seen all of the launch when this returns. Throws what one of them threw.
  void end_launch(const LaunchResult& result);

  /// For an instruction without a body.
  [[gnu::always_inline]] void issue(Place place, const isa::InstructionHead& sync) {
    add(event::Kind::sync_issue, place, sync);
  }
  [[gnu::always_inline]] void timing(Place place, const event::SyncTiming& timing) {
    add(event::Kind::sync_timing, place, timing);
  }

  template <typename Body>
  void issue(Place place, const isa::Instruction& instruction, const Body& body) {
    add(event::Kind::issue, place, instruction, body, event::Untimed{});
  }
  void timing(Place place, const isa::Instruction& instruction, const Timing& timing) {
    add(event::Kind::timing, place, instruction, timing);
  }
  void stall(Place place, const isa::Instruction& instruction, const Stall& stall) {
    add(event::Kind::stall, place, instruction, stall);
  }
  void resolve(Place place, const isa::Instruction& instruction) {
    add(event::Kind::resolve, place, instruction, event::Untimed{});
  }

  [[gnu::always_inline]] void buffer(Place place, const BufferEvent& change) {
    add(event::Kind::buffer, place, change);
  }
  void buffer_made(Place place, const isa::Buffer& buffer, Cycle cycle) {
    add(event::Kind::buffer_made, place, event::BufferMade{buffer, cycle});
  }
  void cache(Place place, CacheEvent change) { add(event::Kind::cache, place, change); }
  void handshake(Place place, const HandshakeEvent& step) { add(event::Kind::handshake, place, step); }
  void diagnostic(Place place, isa::Diagnostic diagnostic);
  void block_begin(Place place, Cycle cycle) { add(event::Kind::block_begin, place, cycle); }
  void block_end(Place place, Cycle cycle, bool completed);

 private:
  static constexpr size_t spare_bytes = 128;

  /// Returns where its payload goes.
  [[gnu::always_inline]] std::byte* start_record(event::Kind kind, Place place, size_t bytes) {
    std::byte* const at = std::exchange(end_, end_ + bytes);
    new (at) event::Head{kind, static_cast<uint8_t>(place.core), static_cast<uint16_t>(place.block),
                         static_cast<uint32_t>(bytes)};
    return at + sizeof(event::Head);
  }

  /// There is always room for a record of a fixed size, so the rare call comes last, where it costs no registers.
  template <typename Payload>
  [[gnu::always_inline]] void add(event::Kind kind, Place place, const Payload& payload) {
    constexpr size_t bytes = sizeof(event::Record<Payload>);
    static_assert(bytes <= spare_bytes);
    prefetch<bytes>();
    new (start_record(kind, place, bytes)) Payload(payload);
    if (end_ > limit_) pass_on();
  }

  template <typename Body, typename Times>
  [[gnu::always_inline]] void add(event::Kind kind, Place place, const isa::Instruction& instruction, const Body& body,
                                  const Times& times) {
    using Payload = event::WithInstruction<Times>;
    constexpr size_t body_bytes = std::is_empty_v<Body> ? 0 : isa::round_up(sizeof(Body), alignof(event::Head));
    constexpr size_t fixed_bytes = sizeof(event::Record<Payload>) + body_bytes;
    const std::span accesses = instruction.accesses;
    const size_t bytes = fixed_bytes + accesses.size_bytes();
    if (bytes > static_cast<size_t>(limit_ - end_)) pass_on(bytes);
    prefetch<fixed_bytes + (body_bytes == 0 ? 0 : 2 * host_line_bytes)>();
    std::byte* at = start_record(kind, place, bytes);
    new (at) Payload{instruction, accesses.size(), times};
    at += sizeof(Payload);
    for (const isa::Access& access : accesses) {
      new (at) isa::Access(access);
      at += sizeof access;
    }
    if constexpr (body_bytes != 0) new (at) Body(body);
  }

  template <size_t bytes>
  [[gnu::always_inline]] void prefetch() const {
    for (size_t line = 0; line < bytes; line += host_line_bytes) {
      __builtin_prefetch(end_ + EventBatch::prefetch_bytes + line, 1);
    }
  }

  template <typename Times>
  void add(event::Kind kind, Place place, const isa::Instruction& instruction, const Times& times) {
    if (!instruction.has_body()) return add(kind, place, instruction, std::monostate{}, times);
    instruction.visit_body([&](const auto& body) { add(kind, place, instruction, body, times); });
  }

  /// Goes on with an empty batch, which has room for at least `bytes`.
  [[gnu::cold]] void pass_on(size_t bytes = 0);
  void start_batch(size_t bytes);
  void show(const EventBatch& batch);

  std::byte* end_ = nullptr;
  /// The batch has `spare_bytes` beyond this, and `end_` is beyond it only while a record is added.
  std::byte* limit_ = nullptr;
  EventBatch* filling_ = nullptr;
  uint64_t bytes_shown_ = 0;

  alignas(host_line_bytes) std::vector<Observer*> observers_;
  std::exception_ptr failure_;
  ObserverThread thread_{[this](const EventBatch& batch) { show(batch); }};
};

}  // namespace aivsim::models
