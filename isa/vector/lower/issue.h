// What every lowering does: build an instruction, set the mask for it, check it and issue it.
#pragma once

#include "isa/frame/events.h"
#include "isa/frame/findings.h"
#include "isa/vector/operations.h"

namespace aivsim::vec {

using frame::api_name;
using frame::hand_over_by_pipe;
using frame::stop;
using isa::Code;
using isa::port;
using isa::VectorInstruction;
using isa::VectorOperand;

inline constexpr uint32_t most_repeats = 255;
inline constexpr uint32_t blocks_per_repeat = isa::repeat_bytes / isa::block_bytes;

constexpr uint32_t lanes_of(DType type) { return isa::repeat_bytes * 8 / isa::bits_of(type); }
constexpr uint64_t divide_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit; }

/// The same tensor, further on by some bytes.
UbRef advanced(UbRef tensor, uint64_t bytes);
/// Where APIs keep their own scratch values.
UbRef reserved_tail();

/// Its operands are walked by their strides, and the widest decides the number of lanes.
VectorInstruction make_instruction(Opcode code, const Operand& dst, const Operand& src0 = {}, const Operand& src1 = {});
/// An operand that the instruction addresses in a way of its own.
VectorOperand unstrided(UbRef tensor, DType type);

/// The first `count` lanes, as the contiguous form of `mask` means it.
void set_leading_mask(uint64_t count);
/// Writes the registers that `extent` asks for, and gives the instruction a copy of them and its number of repeats.
void begin_extent(VectorInstruction& instruction, const Extent& extent);
/// A form with a count leaves normal mode and a full mask.
void end_extent(const Extent& extent);
/// Reports a number of repeats that the field cannot hold, and wraps it as the device does.
uint32_t checked_repeats(int64_t repeats, uint32_t most = most_repeats);
/// Reports a negative count, and gives 0 for it.
uint64_t checked_count(int64_t count);

/// Ends the launch unless the tensor has memory and starts on a multiple of `bytes`.
void require_alignment(UbRef tensor, DType type, const char* role, uint32_t bytes = isa::block_bytes);
/// The same for each operand that is walked by strides, unless the instruction has no repeats.
void require_alignment(const VectorInstruction& instruction);
/// Ends the program with exit status 2 if A2 lacks the operation for these types.
void require_types(const VectorInstruction& instruction);

/// The checks of a lane-wise instruction, and the instruction itself, within its extent.
void issue_lanewise(VectorInstruction instruction, const Extent& extent);
/// One step of an API that has set the mask itself.
void issue_step(VectorInstruction instruction, uint32_t repeats = 1);
/// One that the mask does not concern.
void issue_unmasked(VectorInstruction instruction, uint32_t repeats);

/// An element that Scalar moves for an API. It draws no warning, but passes on whether it is defined.
struct Value {
  uint64_t bits = 0;
  bool defined = true;
};
Value load_value(UbRef tensor, DType type, uint64_t index = 0);
void store_value(UbRef tensor, DType type, uint64_t index, Value value);

/// The PipeBarrier<PIPE_V> that APIs hide between their instructions.
inline void barrier() { port().issue(isa::Barrier{isa::Pipe::vector}, isa::Origin::library); }

}  // namespace aivsim::vec
