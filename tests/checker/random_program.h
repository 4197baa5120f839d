// Seeded random kernels over a few hundred bytes of UB and GM, so that their accesses often meet.
#pragma once

#include <bitset>
#include <random>
#include <vector>

#include "models/chip.h"
#include "sim/checker/finding.h"

namespace aivsim::test {

inline constexpr uint32_t memory_words = 384;
using Words = std::bitset<memory_words>;

/// One API call on int32_t. Offsets, lengths and strides count 32-byte blocks in UB, and words in GM.
struct Call {
  enum class Kind {
    load,
    store,
    atomic_store,
    add,
    get_ub,
    set_ub,
    get_gm,
    set_gm,
    clean_cache,
    set_flag,
    wait_flag,
    barrier,
    signal_cores,
    wait_cores,
  };
  struct Operand {
    uint32_t offset = 0;
    uint32_t block_stride = 1;
    uint32_t repeat_stride = 0;
  };

  Kind kind = Kind::barrier;
  /// Findings name a call by this.
  int line = 0;
  isa::Pipe pipe = isa::Pipe::scalar;
  isa::Flag flag;

  /// A copy has `repeats` bursts of `length` words, with a gap after each. Scalar accesses have only an offset.
  Operand ub, source, gm;
  uint32_t repeats = 1;
  uint32_t length = 1;
  uint64_t mask = 0;
};

/// The words that a call touches, worked out lane by lane.
struct Touched {
  Words ub_read, ub_written, gm_read, gm_written, gm_added;
};
Touched touched_by(const Call& call);

using Block = std::vector<Call>;
using Program = std::vector<Block>;

struct ProgramShape {
  uint32_t blocks = 1;
  uint32_t calls = 24;
  /// Waits may be issued before their sets, and so may never end.
  bool early_waits = false;
  bool scalar_gm = false;
  /// Each block is one loop, whose rounds move through GM.
  uint32_t rounds = 1;
};
Program random_program(uint64_t seed, const ProgramShape& shape);

struct Outcome {
  std::vector<Finding> findings;
  /// GM, then each block's UB.
  std::vector<int32_t> memory;

  bool has(isa::Code code) const;
};
Outcome run_program(const Program& program, const models::RunOptions& options, const std::string& chip = "910B2");

}  // namespace aivsim::test
