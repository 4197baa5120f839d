// An instruction of the Vector pipe.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "isa/access.h"
#include "isa/diagnostic.h"
#include "isa/unified_buffer.h"

namespace aivsim::isa {

/// Instructions that cost the same. A chip file gives each class its cycles.
enum class CostClass : uint8_t {
  copy,            ///< vcopy, vbrcb, UB to UB
  duplicate,       ///< vector_dup
  simple,          ///< vabs, vrelu, vmaxs, vmins, vrec, vrsqrt, vconv, vcmpvs, vnot, shifts
  arithmetic,      ///< vadd, vsub, vmul, vadds, vmuls, vlrelu, vaxpy, and their relu and conv forms
  compare,         ///< vmax, vmin, vcmp, vcmpv, vsel
  logic,           ///< vand, vor
  multiply_add,    ///< vmla, vmadd, vmaddrelu
  transcendental,  ///< vexp, vln, vsqrt, vdiv
  dequantize,      ///< vconv with a scale for each channel
  repeat_sum,      ///< vcadd
  repeat_extreme,  ///< vcmax, vcmin
  block_reduce,    ///< vcgadd, vcgmax, vcgmin
  pair_sum,        ///< vcpadd
  gather_mask,     ///< vreducev2
  gather,          ///< vgather
  gather_blocks,   ///< vgatherb
  sort,            ///< vbitsort, vmrgsort4; a repeat is 32 records
  transpose,       ///< a repeat is 256 bytes
  set_register,    ///< set_cmpmask, get_cmpmask
};
inline constexpr size_t cost_class_count = static_cast<size_t>(CostClass::set_register) + 1;

/// The sticky registers that Scalar sets. An instruction takes a copy as it is issued.
struct VectorControl {
  /// Lanes 0-63 and 64-127; in counter mode, the first word is the number of elements.
  std::array<uint64_t, 2> mask{~uint64_t{0}, ~uint64_t{0}};
  bool counter_mode = false;
  bool saturate_float = false;
  bool saturate_int = false;
  bool saturate_cast = true;
  uint64_t deq_scale = 0;
};

/// The registers that instructions write as they run.
struct VectorResults {
  std::array<uint64_t, 2> compare_mask{};
  uint64_t sum = 0;
  uint64_t extreme_value = 0;
  uint64_t extreme_index = 0;
  uint64_t kept = 0;
  std::array<uint16_t, 4> merged{};
  /// Whether they derive from UB that nobody wrote; for the compare mask, a bit for each byte.
  uint16_t compare_mask_undefined = 0;
  bool sum_undefined = false;
};

struct VectorOperand {
  UbRef tensor;
  DType type = DType::other;
  /// How many 32-byte blocks one repeat reads or writes. 0 for an operand that is absent or is not walked by these
  /// strides; only the others count towards bank conflicts.
  uint8_t blocks = 0;
  /// Start to start, in blocks.
  uint32_t block_stride = 1;
  uint32_t repeat_stride = 8;
};

/// The sixteen rows on each side of a transpose, as block numbers.
struct BlockLists {
  std::array<uint16_t, 16> dst, src;
};

/// The sorted lists of a merge. Their `bytes` are those of their records.
using MergeLists = std::array<UbRef, 4>;

struct VectorOp;

struct VectorInstruction {
  const VectorOp* op = nullptr;
  VectorOperand dst, src0, src1;
  /// The repeats that really run, also in counter mode. 0 writes nothing and still takes time.
  uint32_t repeats = 0;
  VectorControl control;
  /// How many elements a repeat has room for.
  uint8_t lanes = 0;
  /// The operation's variant: a RoundMode, CMPMODE, SELMODE or ReduceOrder, or its flags.
  uint8_t mode = 0;
  /// For the few operations whose counter applies to each row. `repeats` then covers all rows.
  uint16_t rows = 1;
  uint64_t scalar = 0;
  /// Further sources. One tensor holds a selection's bits, or a table of scales.
  std::variant<std::monostate, UbRef, BlockLists, MergeLists> more;
};

/// The mnemonic: "vadd".
std::string_view name_of(const VectorInstruction& instruction);
CostClass cost_class_of(const VectorInstruction& instruction);

/// Appends the bytes that it touches, exact under masks and strides. Returns false if they depend on values in UB, as
/// for a gather: the accesses are then a safe bound inside the operands' tensors, until `execute` has run.
bool add_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses);

/// Moves the values, and with them the knowledge of which bytes are undefined. Where `add_accesses` returned false,
/// it replaces `accesses` by the exact ones. A diagnostic ends the launch.
std::optional<Diagnostic> execute(const VectorInstruction& instruction, UbMemory& ub, VectorResults& results,
                                  std::vector<Access>& accesses);

}  // namespace aivsim::isa
