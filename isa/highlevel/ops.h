// The basic API on tiles. The destination gives the shape, and a barrier follows each operation.
#pragma once

#include <array>
#include <span>

#include "isa/highlevel/tile.h"

namespace aivsim::highlevel {

enum class MaskAfter : uint8_t {
  reset,      ///< the normal mode with every lane on
  as_before,  ///< for APIs that do not touch it on the device
};

/// Open for the length of a composition: operations leave the mask as they please, and this puts it right.
class MaskScope {
 public:
  explicit MaskScope(MaskAfter after = MaskAfter::reset);
  MaskScope(const MaskScope&) = delete;
  MaskScope& operator=(const MaskScope&) = delete;
  ~MaskScope();

  /// For an API that leaves the normal mode with only these of the first 64 lanes on.
  void leave_lanes(uint64_t lanes) { mask_ = {lanes, 0}; }

 private:
  bool counter_mode_ = false;
  std::array<uint64_t, 2> mask_{~uint64_t{0}, ~uint64_t{0}};
};

enum class Rounding : uint8_t { plain, nearest, down, up, toward_zero };
enum class Fold : uint8_t { sum, max, min, product, any_bit, every_bit };

/// GatherMask's fixed patterns.
enum class Keep : uint8_t { even = 1, odd = 2, first_of_four = 3, all = 7 };

namespace op {

void add(const Tile& dst, const Tile& a, const Tile& b);
void sub(const Tile& dst, const Tile& a, const Tile& b);
void mul(const Tile& dst, const Tile& a, const Tile& b);
void div(const Tile& dst, const Tile& a, const Tile& b);
void max(const Tile& dst, const Tile& a, const Tile& b);
void min(const Tile& dst, const Tile& a, const Tile& b);
void combine(Fold fold, const Tile& dst, const Tile& a, const Tile& b);
/// Sum, maximum or minimum of `total`, which is one repeat, and each whole repeat of the row `src`.
void accumulate(Fold fold, const Tile& total, const Tile& src);

void add(const Tile& dst, const Tile& src, double scalar);
void mul(const Tile& dst, const Tile& src, double scalar);
void max(const Tile& dst, const Tile& src, double scalar);
void min(const Tile& dst, const Tile& src, double scalar);
void clamp(const Tile& dst, const Tile& src, double low, double high);
/// dst += src * scalar, where dst is float.
void axpy(const Tile& dst, const Tile& src, double scalar);

void exp(const Tile& dst, const Tile& src);
void ln(const Tile& dst, const Tile& src);
void sqrt(const Tile& dst, const Tile& src);
void abs(const Tile& dst, const Tile& src);
void estimate_reciprocal(const Tile& dst, const Tile& src);

/// On the bits of any type of 16 or 32 bits.
void bit_and(const Tile& dst, const Tile& a, const Tile& b);
void bit_or(const Tile& dst, const Tile& a, const Tile& b);
void bit_not(const Tile& dst, const Tile& src);
void copy(const Tile& dst, const Tile& src);
/// On the bits of any type of 32 bits.
void shift_left(const Tile& dst, const Tile& src, uint32_t bits);
void shift_right(const Tile& dst, const Tile& src, uint32_t bits);
/// Of 16 or 32 bits: sets every bit where the sign bit is set, and clears the others.
void sign_mask(const Tile& dst, const Tile& src);

void fill(const Tile& dst, double value);
/// Leaves NaN in a source that the device works in, so that a later use of it shows.
void spend(const Tile& source);
/// Fills a range of columns that need not start on a block.
void fill_columns(const Tile& dst, uint32_t first, uint32_t count, double value);
/// `plain` rounds to nearest, and between equal types copies. From float to float, the others round to integers.
void cast(const Tile& dst, const Tile& src, Rounding rounding = Rounding::plain);

/// Sum, maximum or minimum of each row of at most one repeat. `dst` is a column, and need not be aligned.
void reduce_short_rows(Fold fold, const Tile& dst, const Tile& src);
/// The same for each repeat of one row.
void reduce_repeats(Fold fold, const Tile& dst, const Tile& src);
/// The same for each block of dense floats.
void reduce_blocks(Fold fold, const Tile& dst, const Tile& src);
/// The same for rows of 64 floats, whose results lie side by side.
void reduce_strip_blocks(Fold fold, const Tile& dst, const Tile& src);
/// Each of the values fills a block. It writes 8 blocks at a time.
void fill_blocks(const Tile& dst, const Tile& values);
/// Packs the kept elements of all rows side by side.
void compress(const Tile& dst, const Tile& src, Keep keep);
/// dst[i] is the element at `offsets[i]` bytes after element `base` of `src`.
void gather(const Tile& dst, const Tile& src, const Tile& offsets, uint32_t base);
/// One bit for each element of a dense tile: whether it is zero, or is not. It works on whole repeats.
void test_for_zero(const Tile& bits, const Tile& src, bool is_zero);
/// Where a row's bit is clear, the lane gets what fills the block `constants`.
void keep_by_bits(const Tile& dst, const Tile& src, const Tile& bits, const Tile& constants);

using BlockList = std::array<UbRef, 16>;
/// TransDataTo5HD once, without a barrier.
void transpose_blocks(DType type, const BlockList& dst, const BlockList& src);
/// Of rows that are whole blocks. The rows of `dst` are filled up to 16 elements where their pitch has room.
void transpose(const Tile& dst, const Tile& src);
void barrier();
/// As a GatherMask of whole repeats does.
void leave_mask_empty();

/// Sorts each 32 scores into records.
void sort_groups(UbRef records, const Tile& scores, UbRef indices, uint32_t groups);
/// Merges 2 to 4 sorted runs that follow each other; `repeats` such sets if the runs are 4 and equal.
void merge_runs(DType type, UbRef dst, UbRef src, std::span<const uint16_t> lengths, uint32_t repeats);

}  // namespace op
}  // namespace aivsim::highlevel
