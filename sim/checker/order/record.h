// A block's program as the race detector reads it, and what the detector finds. Nothing here knows time.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <span>

#include "models/events/observer.h"

namespace aivsim::checker {

using isa::InstructionId;
using isa::Pipe;
using isa::SiteId;
using models::Place;

/// One step of a block, in program order.
struct Record {
  enum class Kind : uint8_t {
    begin_block,
    work,
    set,
    wait,
    barrier,
    signal_cores,
    wait_cores,
    fill_line,
    evict_line,
    handshake
  };

  Kind kind = Kind::work;
  Pipe pipe = Pipe::scalar;
  isa::Origin origin = isa::Origin::user;
  /// Of a set or a wait: Flag::index.
  uint8_t flag = 0;
  /// Of work.
  bool cached = false;
  bool exact = true;
  /// Of a copy that clears or fills GM: four bytes of it.
  std::optional<uint32_t> pattern;
  /// Of a line that leaves the cache.
  bool written_back = false;
  models::HandshakeEvent::Kind step = models::HandshakeEvent::Kind::stored;
  isa::Channel::Kind channel = isa::Channel::Kind::flag;
  SiteId site = isa::no_site;
  uint32_t turn = 0;
  uint32_t members = 0;
  /// None unless the record is an instruction.
  InstructionId id = isa::no_instruction;
  /// The block's index, the channel's key, or the address of a line or a flag.
  uint64_t key = 0;
  /// The instruction that a step of a handshake belongs to.
  InstructionId subject = isa::no_instruction;
};

inline Record record_of(const isa::Instruction& instruction) {
  Record record{.pipe = instruction.pipe,
                .origin = instruction.origin,
                .site = instruction.site,
                .turn = instruction.turn,
                .id = instruction.id};
  const auto meet = [&](Record::Kind kind, const isa::Channel& channel) {
    record.kind = kind;
    record.channel = channel.kind;
    record.members = channel.members;
    record.key = channel.key;
  };
  if (instruction.is_flag()) {
    record.kind = instruction.form == isa::Form::set_flag ? Record::Kind::set : Record::Kind::wait;
    record.flag = instruction.flag;
  } else if (instruction.as<isa::Barrier>()) {
    record.kind = Record::Kind::barrier;
  } else if (const auto* signal = instruction.as<isa::SignalCores>()) {
    meet(Record::Kind::signal_cores, signal->channel);
  } else if (const auto* arrival = instruction.as<isa::WaitCores>()) {
    meet(Record::Kind::wait_cores, arrival->channel);
  } else {
    const auto* scalar = instruction.as<isa::ScalarAccess>();
    record.cached = scalar != nullptr && scalar->cached;
    record.exact = instruction.exact;
  }
  return record;
}

inline Record record_of(models::CacheEvent event) {
  const bool fill = event.kind == models::CacheEvent::Kind::fill;
  return {.kind = fill ? Record::Kind::fill_line : Record::Kind::evict_line,
          .written_back = event.kind == models::CacheEvent::Kind::write_back,
          .key = event.line};
}

inline Record record_of(const models::HandshakeEvent& event) {
  return {.kind = Record::Kind::handshake,
          .step = event.kind,
          .site = event.site,
          .key = event.address,
          .subject = event.instruction};
}

/// The accesses that can race: a software barrier's polling races by design.
inline std::span<const isa::Access> racing_accesses(const isa::Instruction& instruction) {
  const auto* copy = instruction.as<isa::Dma>();
  return copy != nullptr && copy->polling ? std::span<const isa::Access>() : instruction.accesses;
}

/// A lane is work whose end a sync can vouch for, up to some instruction. Each pipe is one, and Scalar's is its stores.
/// The fifth is Scalar's progress through the program, which covers its loads.
inline constexpr size_t progress_lane = isa::pipe_count;
inline constexpr size_t lane_count = isa::pipe_count + 1;

/// For each lane of one block, the instruction up to which all its work is known to have ended.
struct Clock : std::array<InstructionId, lane_count> {
  Clock() : array{} {}

  void join(const Clock& other) {
    for (size_t lane = 0; lane < lane_count; ++lane) (*this)[lane] = std::max((*this)[lane], other[lane]);
  }
};

/// Who made an access.
struct Touch {
  InstructionId id = isa::no_instruction;
  /// The access's first byte.
  uint64_t start = 0;
  SiteId site = isa::no_site;
  /// As Instruction::turn.
  uint32_t turn = 0;
  isa::BufferId buffer = isa::no_buffer;
  Pipe pipe = Pipe::scalar;
  isa::AccessKind kind = isa::AccessKind::read;
  isa::DType type = isa::DType::u8;
  uint8_t operand = 0;

  bool writes() const { return kind != isa::AccessKind::read; }
  size_t lane() const { return pipe == Pipe::scalar && !writes() ? progress_lane : isa::index_of(pipe); }
};

inline Touch touch_of(InstructionId id, SiteId site, Pipe pipe, const isa::Access& access, uint32_t turn = 0) {
  return {id, access.bytes.address, site, turn, access.buffer, pipe, access.kind, access.type, access.operand};
}

/// An instruction that touches memory, with all that has ended before it starts.
struct Step {
  Place place;
  const Record& record;
  std::span<const isa::Access> accesses;
  const Clock& clock;
  /// An earlier instruction is still held by a wait whose set comes later in the program.
  bool overtakes = false;

  Touch touch(const isa::Access& access) const {
    return touch_of(record.id, record.site, record.pipe, access, record.turn);
  }
};

/// Two accesses whose outcome depends on timing or on the data cache.
struct Hazard {
  struct Side {
    Place place;
    Touch touch;
  };
  isa::Code code = isa::Code::read_after_write;
  isa::Space space = isa::Space::ub;
  Side at;
  Side other;
  /// The first bytes at stake.
  uint64_t begin = 0;
  uint64_t end = 0;
  /// The racing site whose sync would order these two as well, if there is one.
  SiteId follows = isa::no_site;

  bool is_race_within_block() const { return isa::is_race_within_block(code); }
};

/// The code of a race within a block, which follows program order.
inline isa::Code race_code(const Touch& earlier, const Touch& later) {
  if (!later.writes()) return isa::Code::read_after_write;
  return earlier.writes() ? isa::Code::write_after_write : isa::Code::write_after_read;
}

/// Receives all hazards that were found for one instruction.
using HazardSink = std::function<void(std::span<const Hazard>)>;

}  // namespace aivsim::checker
