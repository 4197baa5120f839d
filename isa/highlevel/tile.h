// A matrix in UB whose element type is known only at run time: what every composition works on.
#pragma once

#include <algorithm>

#include "aivsim/highlevel/operand.h"
#include "isa/machine.h"

namespace aivsim::highlevel {

constexpr uint32_t lanes_per_block(DType type) { return isa::block_bytes * 8 / isa::bits_of(type); }
constexpr uint32_t lanes_per_repeat(DType type) { return isa::repeat_bytes * 8 / isa::bits_of(type); }
constexpr uint32_t ceil_div(uint32_t value, uint32_t unit) { return value / unit + (value % unit != 0 ? 1 : 0); }
/// The elements that `count` take once they fill whole blocks.
constexpr uint32_t padded(uint32_t count, DType type) { return isa::round_up(count, lanes_per_block(type)); }

/// The integers in which an operation on bits treats elements of 16 or 32 bits.
constexpr DType signed_like(DType type) { return isa::bits_of(type) == 32 ? DType::s32 : DType::s16; }

struct Piece {
  uint32_t row, column, rows, columns;
};

/// How an operation goes through its destination. The result is the same, and the time is not.
enum class Walk : uint8_t {
  quickest,
  by_rows,
  by_blocks,  ///< an instruction for each column of blocks
};

struct Tile {
  /// From the first element to the end of its tensor.
  UbRef ref;
  DType type = DType::other;
  uint32_t rows = 0;
  uint32_t columns = 0;
  /// Elements from one row to the next; 0 repeats a row.
  uint32_t pitch = 0;
  /// Each row is a single block, read over and over.
  bool is_spread = false;
  Walk walk = Walk::quickest;

  UbRef at(uint32_t row, uint32_t column) const {
    const uint64_t index = uint64_t{row} * pitch + (is_spread ? 0 : column);
    const auto offset = static_cast<uint32_t>(index * isa::bits_of(type) / 8);
    return {ref.address + offset, ref.bytes - std::min(ref.bytes, offset), ref.buffer};
  }
  Tile part(Piece piece) const {
    return {at(piece.row, piece.column), type, piece.rows, piece.columns, pitch, is_spread};
  }
  Tile row_range(uint32_t first, uint32_t count) const { return part({first, 0, count, columns}); }
  Tile row(uint32_t index) const { return row_range(index, 1); }
  Tile column_range(uint32_t first, uint32_t count) const { return part({0, first, rows, count}); }
  /// The corner that has the size of `other`, a Tile or a Piece.
  template <typename Sized>
  Tile sized_as(const Sized& other) const {
    return part({0, 0, other.rows, other.columns});
  }
  /// The same bytes in another shape, without gaps.
  Tile reshaped(uint32_t new_rows, uint32_t new_columns) const {
    return {ref, type, new_rows, new_columns, new_columns};
  }
  /// Its first row, for any number of rows.
  Tile repeated() const { return {ref, type, rows, columns, 0, is_spread}; }
  /// Each row's first block, for any number of columns.
  Tile spread() const { return {ref, type, rows, columns, pitch, true}; }
  /// The same bytes as elements of another type.
  Tile as(DType other) const {
    const uint32_t from = isa::bits_of(type);
    const uint32_t to = isa::bits_of(other);
    return {ref, other, rows, ceil_div(columns * from, to), pitch * from / to, is_spread, walk};
  }
  Tile walked(Walk how) const { return {ref, type, rows, columns, pitch, is_spread, how}; }
  /// The same shape with rows in the same places, in a type that is no wider.
  Tile holding(DType narrower) const { return as(narrower).column_range(0, columns); }

  bool is_dense() const { return !is_spread && (rows == 1 || pitch == columns); }
  bool overlaps(const Tile& other) const {
    return columns != 0 && other.columns != 0 && ref.address < other.at(other.rows - 1, other.columns).address &&
           other.ref.address < at(rows - 1, columns).address;
  }
};

inline Tile matrix_of(const Operand& tensor, uint32_t rows, uint32_t columns, uint32_t pitch) {
  return {tensor.ref, tensor.type, rows, columns, pitch};
}
inline Tile matrix_of(const Operand& tensor, uint32_t rows, uint32_t columns) {
  return matrix_of(tensor, rows, columns, columns);
}
inline Tile vector_of(const Operand& tensor, uint32_t count) { return matrix_of(tensor, 1, count); }

/// Calls `visit(Piece)` for pieces that cover a matrix and are no larger than `largest`.
template <typename Visit>
void for_each_piece(uint32_t rows, uint32_t columns, Piece largest, const Visit& visit) {
  if (largest.rows == 0 || largest.columns == 0) return;
  for (uint32_t row = 0; row < rows; row += largest.rows) {
    for (uint32_t column = 0; column < columns; column += largest.columns) {
      visit(Piece{row, column, std::min(largest.rows, rows - row), std::min(largest.columns, columns - column)});
    }
  }
}

}  // namespace aivsim::highlevel
