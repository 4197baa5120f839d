// A launch, instruction by instruction, as the page and the trace draw it.
#pragma once

#include "sim/common/language.h"
#include "sim/report/path_tree.h"

namespace aivsim::report {

enum class Role : uint8_t { work, access, set, wait, barrier, signal, meet };

/// What the instructions from one call have in common.
struct Shape {
  isa::SiteId site = isa::no_site;
  isa::Pipe pipe = isa::Pipe::scalar;
  isa::Origin origin = isa::Origin::user;
  Role role = Role::work;
  std::string_view mnemonic;
  /// Of a set or a wait: its index.
  uint32_t flag = 0;
  /// A copy's bursts, a vector instruction's repeats, or the blocks that meet.
  uint32_t count = 0;
  /// Only for a copy.
  std::optional<uint32_t> burst_bytes;
  /// Where cores meet through a flag: its id.
  std::optional<uint64_t> channel_flag;

  static Shape of(const isa::Instruction& instruction);
  /// For a set or a wait: "MTE2_V".
  std::string event() const;
  /// "4 repeats", "1 burst of 1,024 bytes", "MTE2_V id 0"
  Bilingual detail() const;
  auto operator<=>(const Shape&) const = default;
};

/// All that one argument touches.
struct Operand {
  isa::Space space = isa::Space::ub;
  isa::AccessKind kind = isa::AccessKind::read;
  isa::DType type = isa::DType::u8;
  /// Its place in `buffers` or in `allocations`, or -1.
  int32_t owner = -1;
  /// From the start of UB, or of the GM allocation. Strides and masks may leave gaps in it.
  uint64_t from = 0;
  uint64_t to = 0;
  uint64_t bytes = 0;

  auto operator<=>(const Operand&) const = default;
};

struct TimelineInstruction {
  models::Place place;
  isa::InstructionId id = isa::no_instruction;
  uint32_t shape = 0;
  /// It waits for ever.
  bool blocked = false;
  models::Timing timing;
  std::vector<Operand> operands;
};

struct TimelineStall {
  uint32_t core = 0;
  isa::InstructionId id = isa::no_instruction;
  isa::SiteId site = isa::no_site;
  StallReason reason;
  Span span;
  models::InstructionRef released_by;
};

struct TimelineBlock {
  models::Place place;
  Span span;
};

struct BufferEvent {
  uint32_t core = 0;
  uint32_t buffer = 0;
  isa::BufferChange change = isa::BufferChange::created;
  Cycle time = 0;
};

struct CoreOverview {
  ActivityRows activity;
  std::vector<LineStall> longest_stalls;
};

struct LaunchTimeline {
  LaunchSummary summary;
  /// When it began, in the time of all launches.
  double start_us = 0;
  /// It holds all that is queued or under way in these cycles, on the cores of the window.
  Span kept;
  /// Whether the limit on instructions ended `kept`.
  bool full = false;

  std::vector<Shape> shapes;
  /// Equal buffers of all blocks stand here once.
  std::vector<isa::Buffer> buffers;
  std::vector<std::string> allocations;
  /// By core, then in program order.
  std::vector<TimelineInstruction> instructions;
  std::vector<TimelineStall> stalls;
  std::vector<TimelineBlock> blocks;
  /// Starts with the state that each buffer had when `kept` began.
  std::vector<BufferEvent> buffer_events;
  std::vector<PathStep> path;
  /// For every core, over the whole launch.
  std::vector<CoreOverview> overview;

  bool keeps(Span span) const { return kept.from < kept.to && span.to >= kept.from && span.from < kept.to; }
  /// Each ends `kept` early enough, and drops what then lies beyond it.
  void fit_instructions(size_t most);
  void fit_buffer_events(size_t most);

  const TimelineInstruction* find(models::InstructionRef wanted) const;
  /// "xLocal[0..256)"
  std::string describe(const Operand& operand) const;
};

}  // namespace aivsim::report
