// The library functions that turn vector APIs into instructions. Each expects an open ApiCall.
#pragma once

#include "aivsim/bits.h"
#include "aivsim/types.h"
#include "aivsim/vector/params.h"

namespace aivsim::vec {

using isa::ApiCall;
using isa::bits_of_scalar;
using isa::DType;
using isa::Loc;
using isa::scalar_of_bits;
using isa::UbRef;

enum class Opcode : uint8_t {
#define AIVSIM_INSTRUCTION(mnemonic, ...) mnemonic,
#include "aivsim/vector/instruction_table.h"
};

/// A tensor with its strides, in blocks. The type `other` marks an operand that is absent.
struct Operand {
  UbRef tensor;
  DType type = DType::other;
  uint32_t block_stride = 1;
  uint32_t repeat_stride = 8;
};

/// Either kind of `mask` argument: a number of lanes, or an array of bits.
struct Mask {
  template <typename T, std::enable_if_t<std::is_convertible_v<T, uint64_t>, int> = 0>
  constexpr Mask(const T& number) : lanes(static_cast<uint64_t>(number)) {}
  constexpr Mask(const uint64_t* words) : bits(words) {}

  uint64_t lanes = 0;
  const uint64_t* bits = nullptr;
};

/// The elements that a call covers. A count makes every operand dense, whatever its strides say.
struct Extent {
  bool is_count;
  bool sets_mask;
  /// Elements or repeats. APIs take repeats wider than the device does, so that one that wraps can be reported.
  int64_t number;
  Mask mask;
};

constexpr Extent counted(int64_t count, bool sets_mask = true) { return {true, sets_mask, count, 0}; }
constexpr Extent repeated(Mask mask, int64_t repeats, bool sets_mask = true) {
  return {false, sets_mask, repeats, mask};
}
/// Repeats under whatever the mask register holds.
constexpr Extent inherited(int64_t repeats) { return repeated(0, repeats, false); }

void set_mask_mode(AscendC::MaskMode mode);
void set_mask_bits(uint64_t high, uint64_t low);
void reset_mask();
void set_mask_length(int64_t length, AscendC::MaskMode mode);
void set_saturation(AscendC::SaturationMode mode, bool enabled);
bool saturation(AscendC::SaturationMode mode);
/// For a call that compiles for A2 and does nothing there.
void report_ignored_call();

void binary(Opcode code, const Operand& dst, const Operand& src0, const Operand& src1, const Extent& extent);
/// Also for operations with a scalar, and for Duplicate, which has no `src`.
void unary(Opcode code, const Operand& dst, const Operand& src, const Extent& extent, uint64_t scalar = 0,
           bool round = false);

void cast(const Operand& dst, const Operand& src, AscendC::RoundMode mode, const Extent& extent);
uint64_t cast_scalar(float value, DType to, AscendC::RoundMode mode);
void cast_dequant(const Operand& dst, const Operand& src, bool per_lane, bool upper_half, const Extent& extent);
void add_deq_relu(const Operand& dst, const Operand& src0, const Operand& src1, const Extent& extent);
void set_deq_scale(uint64_t bits);
void set_deq_scale(float scale, int16_t offset, bool is_signed);
void set_deq_scale(UbRef table, const AscendC::VdeqInfo& info);

/// Compares with `scalar` if `src1` is absent.
void compare(UbRef dst, const Operand& src0, const Operand& src1, uint64_t scalar, AscendC::CMPMODE mode,
             const Extent& extent);
void compare_into_register(const Operand& src0, const Operand& src1, AscendC::CMPMODE mode, const Extent& extent);
void load_compare_mask(UbRef src);
void store_compare_mask(UbRef dst);
/// Chooses between `src0` and `scalar` if `src1` is absent.
void select(const Operand& dst, UbRef bits, const Operand& src0, const Operand& src1, uint64_t scalar,
            AscendC::SELMODE mode, const Extent& extent);
/// The instruction alone, after the kernel has loaded the compare mask itself. Only the scalar mode reads `bits`.
void select_by_register(const Operand& dst, UbRef bits, const Operand& src0, const Operand& src1, AscendC::SELMODE mode,
                        int64_t repeats);

/// One reducing instruction. The repeat stride of `dst` counts the results of one repeat.
void reduce(Opcode code, const Operand& dst, const Operand& src, const Extent& extent,
            AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_VALUE_INDEX);
/// Adds every repeat into the sum register, and writes no UB.
void sum_into_register(const Operand& src, const Extent& extent);
/// ReduceSum, ReduceMax or ReduceMin, named by the instruction for one repeat.
void reduce_all(Opcode code, UbRef dst, const Operand& src, UbRef scratch, const Extent& extent, bool with_index);
uint64_t sum_register();
/// The value in the low word, and its index in the high one.
uint64_t extreme_register();

void copy(const Operand& dst, const Operand& src, const Extent& extent);
void broadcast_to_blocks(const Operand& dst, UbRef src, int64_t repeats, bool may_overlap = false);
void create_index(const Operand& dst, uint64_t first, const Extent& extent);
void gather(const Operand& dst, UbRef src, UbRef offsets, uint32_t base, const Extent& extent);
void gather_blocks(const Operand& dst, UbRef src, UbRef offsets, int64_t repeats);
/// Takes `pattern` if `bits` is absent. Returns how many elements it kept.
uint64_t gather_mask(UbRef dst, const Operand& src, const Operand& bits, uint32_t pattern, bool by_count,
                     uint32_t count, int64_t repeats);
/// The instruction alone, under whatever the mask registers hold.
void compact(UbRef dst, const Operand& src, const Operand& bits, uint32_t pattern, int64_t repeats);
uint64_t kept_register();

struct Interpolation {
  UbRef dst, table, offsets, weights, scratch;
  Mask mask;
  uint32_t horizontal, vertical;
  bool weight_per_block;
  uint32_t dst_block_stride, dst_row_elements;
};
void interpolate(const Interpolation& call);

void transpose_square(UbRef dst, UbRef src, DType type);
/// Each list has 16 blocks.
void transpose_blocks(const UbRef* dst, const UbRef* src, DType type, const AscendC::TransDataTo5HDParams& params);
/// The two tensors hold the lists' addresses, and are overwritten.
void transpose_stored_blocks(UbRef dst, UbRef src, DType type, const AscendC::TransDataTo5HDParams& params);
void transpose_images(UbRef dst, UbRef src, UbRef scratch, DType type, const AscendC::TransposeParamsExt& params);

void sort32(UbRef dst, UbRef scores, UbRef indices, DType type, int64_t repeats);
void merge_sorted(UbRef dst, const UbRef (&lists)[4], DType type, const AscendC::MrgSort4Info& params);
/// Four counts of 16 bits, the first list's lowest.
uint64_t merged_register();

}  // namespace aivsim::vec
