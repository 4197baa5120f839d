// A launch's instructions, kept so that advice can edit them and the chip can time them again.
#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include "sim/checker/order/record.h"

namespace aivsim::checker {

using models::Cycle;

/// What one site did on Scalar between two other instructions. Its one access, if it has any, spans all.
struct ScalarRun {
  uint64_t times = 1;
  InstructionId last = isa::no_instruction;
  /// How many accesses went to the element of the one before, to its neighbour, and as far on as that one had gone.
  uint64_t same = 0, adjacent = 0, strided = 0;

  void operator+=(const ScalarRun& other) {
    for (const auto count : {&ScalarRun::times, &ScalarRun::same, &ScalarRun::adjacent, &ScalarRun::strided})
      this->*count += other.*count;
  }
};

struct Action {
  /// A write-back of Scalar's cache is a store for the race check alone, with the id of the instruction before it.
  enum class Kind : uint8_t { instruction, buffer_change, write_back, nothing };

  /// Its id stays that of the launch, so an edited script's ids may repeat or be out of order.
  isa::Instruction instruction;
  /// Scalar's own time before it.
  Cycle lead = 0;
  /// For Scalar's work, its time. Else as in the launch: how long a sync held its pipe, or work occupied it.
  Cycle cycles = 0;
  Kind kind = Kind::instruction;
  isa::BufferChange change = isa::BufferChange::created;
  isa::BufferId buffer = isa::no_buffer;

  bool is(isa::Form form) const { return kind == Kind::instruction && instruction.form == form; }
  bool is(isa::BufferChange which) const { return kind == Kind::buffer_change && change == which; }
  bool is_sync() const { return kind == Kind::instruction && instruction.is_sync(); }
  bool is_work() const { return kind == Kind::instruction && !instruction.accesses.empty(); }
  bool is_pipe_all() const { return is(isa::Form::barrier) && instruction.pipe == Pipe::scalar; }
  isa::Flag flag() const { return isa::Flag::from_index(instruction.flag); }

  template <typename Body>
  const Body* as() const {
    return kind == Kind::instruction ? instruction.as<Body>() : nullptr;
  }
  const ScalarRun* scalar_run() const {
    const bool is_run = is(isa::Form::scalar_access) || is(isa::Form::scalar_code);
    return is_run ? static_cast<const ScalarRun*>(instruction.body) : nullptr;
  }
};

struct BlockScript {
  Place place;
  std::vector<Action> actions;
  /// By id, which leaves some unused.
  std::vector<isa::Buffer> buffers;

  /// Where the last buffer ends.
  uint32_t ub_bytes() const;
  /// For each set and wait, the index of the one that it pairs with; else `none`.
  std::vector<size_t> flag_partners() const;
  /// By Flag::index.
  std::vector<bool> used_flags() const;

  static constexpr size_t none = SIZE_MAX;
};

class Script {
 public:
  Script() : arenas_{std::make_shared<Arena>()} {}
  Script(Script&&) = default;
  Script& operator=(Script&&) = default;
  ~Script() = default;

  /// To be edited. It shares the bodies and accesses that exist.
  Script copy() const { return copy_of(blocks); }
  /// Only the longest block, in which it is cheap to look for races.
  Script sample() const;

  /// These last as long as this script or a copy of it.
  template <typename Value>
  std::span<Value> keep(std::span<const Value> values) {
    auto* kept = static_cast<Value*>(arenas_.back()->allocate(values.size_bytes(), alignof(Value)));
    return {kept, std::uninitialized_copy(values.begin(), values.end(), kept)};
  }
  template <typename Value>
  Value& keep_one(const Value& value) {
    return keep(std::span(&value, 1)).front();
  }

  /// Moves each operand in UB by `shift(address)` bytes.
  void move_in_ub(Action& action, const std::function<uint32_t(uint32_t)>& shift);

  /// For a script that is only the start of a launch.
  void drop_unanswered_waits();

  const BlockScript& longest() const { return blocks[longest_block]; }

  /// By index.
  std::vector<BlockScript> blocks;
  size_t longest_block = 0;

 private:
  using Arena = std::pmr::monotonic_buffer_resource;

  Script copy_of(std::vector<BlockScript> chosen) const;

  std::vector<std::shared_ptr<Arena>> arenas_;
};

}  // namespace aivsim::checker
