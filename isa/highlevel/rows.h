// Reductions of a matrix, and the space in which a composition works through one a few rows at a time.
#pragma once

#include "isa/highlevel/ops.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {

/// One value for each row into `dst`, side by side. Rows longer than a repeat need a block of `work`; where it has
/// none, they are overwritten.
void reduce_rows(Fold fold, const Tile& dst, const Tile& src, const Tile& work);
/// One value for each column into the row `dst`. It is quicker if `work`, which may be `src`, holds half the rows.
void reduce_columns(Fold fold, const Tile& dst, const Tile& src, const Tile& work);

/// `src` itself if it holds floats, else its copy in `slot`.
Tile in_float(const Tile& src, const Tile& slot);

// A statistic is a tile of 8 columns: each row's float fills a block, so that `spread` applies it to the whole row.

/// From values that lie side by side.
void load_statistic(const Tile& statistic, const Tile& values);
/// To values that lie side by side. Halves go through `slot`, which has a block for each row.
void store_statistic(const Tile& values, const Tile& statistic, const Tile& slot);

struct RowNeeds {
  uint32_t matrices;
  uint32_t statistics;
  /// It reduces nothing that it needs again, so partial results may go there.
  bool spends_reduced_rows = false;
};

class RowSpace {
 public:
  RowSpace(const Operand& tmp, TmpSize size, uint32_t rows, uint32_t pitch, RowNeeds needs);

  /// Calls `visit()` for each batch of rows: never, after a finding, if not even one row fits.
  template <typename Visit>
  void for_each_batch(const Visit& visit) {
    for_each_piece(rows_, pitch_, {0, 0, batch_rows_, pitch_}, [&](Piece piece) {
      batch_ = piece;
      visit();
    });
  }

  Piece batch() const { return batch_; }
  /// This batch's rows of a whole matrix, and its part of a vector with one value for each row.
  Tile rows_of(const Operand& matrix) const { return matrix_of(matrix, rows_, pitch_).part(batch_); }
  Tile values_of(const Operand& vector) const { return vector_of(vector, rows_).column_range(batch_.row, batch_.rows); }

  /// Temporaries of floats, the size of this batch.
  Tile matrix(uint32_t index) const { return matrices_[index].row_range(0, batch_.rows); }
  Tile statistic(uint32_t index) const { return statistics_[index].row_range(0, batch_.rows); }
  /// Where a result in floats is built: its own rows, if that is their type.
  Tile result(const Operand& dst, uint32_t index) const {
    return dst.type == DType::f32 ? rows_of(dst) : matrix(index);
  }

  /// Reduces the first `columns` of each row.
  void reduce(Fold fold, const Tile& statistic, const Tile& src, uint32_t columns) const;

 private:
  uint32_t rows_, pitch_;
  uint32_t batch_rows_ = 0;
  Piece batch_{};
  std::array<Tile, 3> matrices_;
  std::array<Tile, 6> statistics_;
  Tile packed_, work_;
};

}  // namespace aivsim::highlevel
