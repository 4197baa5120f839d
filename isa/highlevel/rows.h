// Reductions of a matrix, and the space in which a composition works through one a few rows at a time.
#pragma once

#include "isa/highlevel/ops.h"
#include "isa/highlevel/scratch.h"

namespace aivsim::highlevel {

/// How rows are reduced. Each API takes the way that has about the device's time.
enum class Folding : uint8_t {
  each_row,
  by_strips,
  from_a_copy,   ///< by strips, of which the first is copied
  accumulating,  ///< as from a copy, but a row at a time
};

// These two put one value for each row into `dst`, side by side.

/// Rows longer than a repeat need a block of `work`; where it has none, they are overwritten.
void reduce_each_row(Fold fold, const Tile& dst, const Tile& src, const Tile& work);
/// Folds the rows to one repeat each, in `work` or, where that is `src`, in place. `dst` is aligned.
void reduce_by_strips(Fold fold, const Tile& dst, const Tile& src, const Tile& work, Folding how = Folding::by_strips);

/// One value for each column into the row `dst`. It is quicker if `work`, which may be `src`, holds half the rows.
void reduce_columns(Fold fold, const Tile& dst, const Tile& src, const Tile& work);

/// `src` itself if it holds floats, else its copy in `slot`.
Tile in_float(const Tile& src, const Tile& slot);

// A statistic is a tile of 8 columns: each row's float fills a block, so that `spread` applies it to the whole row.

/// How a value comes to fill its block. Each API takes the way that has the device's syncs and about its time.
enum class Spreading : uint8_t {
  at_once,
  row_by_row,
  by_scalar,
  by_scalar_in_turns,  ///< Scalar and Vector wait for each other at every row
};

/// From values that lie side by side, elsewhere. Vector does so in `work`; halves that do not fit it go by Scalar.
void load_statistic(const Tile& statistic, const Tile& values, Spreading how, const Tile& work);
/// To values that lie side by side. Halves go through `slot`, which has a block for each row.
void store_statistic(const Tile& values, const Tile& statistic, const Tile& slot);

struct RowPlan {
  uint32_t matrices = 0;
  uint32_t statistics = 0;
  /// Further floats for each row. With fewer than a repeat, only `each_row` keeps the rows that it reduces.
  uint32_t work = 8;
  Folding folding = Folding::each_row;
  Spreading spreading = Spreading::at_once;
  /// The rows that the tiling takes at a time, or 0, and the temporary space that the device needs for each.
  uint32_t pass_rows = 0;
  uint32_t device_row_bytes = 0;
};

class RowSpace {
 public:
  RowSpace(const Operand& tmp, TmpSize size, uint32_t rows, uint32_t pitch, const RowPlan& plan);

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
  /// Statistics within the work space, which last until the next reduction.
  Tile spare(uint32_t index) const { return work_.reshaped(1, 8).row_range(index * batch_.rows, batch_.rows); }
  /// Where a result in floats is built: its own rows, if that is their type.
  Tile result(const Operand& dst, uint32_t index) const {
    return dst.type == DType::f32 ? rows_of(dst) : matrix(index);
  }

  /// Reduces the first `columns` of each row.
  void reduce(Fold fold, const Tile& statistic, const Tile& src, uint32_t columns) const;
  void load(const Tile& statistic, const Tile& values) const {
    load_statistic(statistic, values, plan_.spreading, work_);
  }

 private:
  RowPlan plan_;
  uint32_t rows_, pitch_;
  uint32_t batch_rows_ = 0;
  Piece batch_{};
  std::array<Tile, 3> matrices_;
  std::array<Tile, 6> statistics_;
  Tile work_;
};

}  // namespace aivsim::highlevel
