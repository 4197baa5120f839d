// The record that travels from Scalar through a pipe, and that observers see.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "isa/dma.h"
#include "isa/site.h"
#include "isa/sync.h"
#include "isa/vector/instruction.h"

namespace aivsim::isa {

/// Program order on one core within one launch, counting from 1.
using InstructionId = uint64_t;
inline constexpr InstructionId no_instruction = 0;

/// GetValue or SetValue. Its one access says where.
struct ScalarAccess {
  /// Whether it goes through the data cache, as GM accesses usually do.
  bool cached = false;
};

struct Instruction {
  InstructionId id = no_instruction;
  SiteId site = no_site;
  /// Which of the block's calls from that site issued it, counting from 1.
  uint32_t turn = 0;
  Pipe pipe = Pipe::scalar;
  Origin origin = Origin::user;
  /// False while `accesses` is only a bound, until the instruction has run.
  bool exact = true;
  std::variant<Barrier, SetFlag, WaitFlag, SignalCores, WaitCores, ScalarAccess, Dma, VectorInstruction> body;
  std::vector<Access> accesses;

  template <typename Body>
  const Body* as() const {
    return std::get_if<Body>(&body);
  }
  bool is_sync() const { return !as<Dma>() && !as<VectorInstruction>() && !as<ScalarAccess>(); }
};

/// As in HardEvent: "MTE2_V".
std::string event_name(Pipe from, Pipe to);

/// The device's name for it: "vadd", "copy_gm_to_ubuf", "set_flag".
std::string_view mnemonic_of(const Instruction& instruction);

}  // namespace aivsim::isa
