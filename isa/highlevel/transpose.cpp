// Changes of axis order and of format. An NZ matrix is a series of strips, each of 16 columns and all rows.
#include "aivsim/highlevel/shape.h"
#include "isa/highlevel/ops.h"
#include "isa/highlevel/scalar_access.h"
#include "isa/highlevel/scratch.h"
#include "isa/highlevel/transpose_tiling.h"

namespace aivsim::highlevel {
namespace {

using AscendC::DataFormat;
using AscendC::TransposeType;

constexpr uint32_t side = Heads::side;

/// Fills strips of the destination from columns of an NZ source.
class StripMover {
 public:
  StripMover(const Operand& dst, const Operand& src, const Operand& tmp, uint32_t rows)
      : dst_(vector_of(dst, 0)), src_(vector_of(src, 0)), scratch_(tmp, {512, 512}), rows_(rows) {}

  /// The strip starts at element `start`. `source_of(lane)` is where each of its first `valid` columns starts; the
  /// others become zero.
  template <typename Source>
  void move(uint32_t start, uint32_t pitch, uint32_t valid, const Source& source_of) const {
    valid = std::min(valid, side);
    const Tile strip{dst_.at(0, start), dst_.type, rows_, valid, pitch};
    const uint32_t first = source_of(0);
    if (first % side == 0 && source_of(valid - 1) == first + valid - 1) {
      op::copy(strip, {src_.at(0, first), src_.type, rows_, valid, side});
    } else if (scratch_.has(4 * side)) {
      const Tile offsets = scratch_.rest(DType::s32);
      {
        const ScalarTurn scalar;
        for (uint32_t lane = 0; lane < valid; ++lane)
          scalar.write(offsets, 0, lane, source_of(lane) * isa::bytes_of(src_.type));
      }
      for (uint32_t row = 0; row < rows_; ++row) op::gather(strip.row(row), src_, offsets, row * side);
    }
    op::fill_columns(strip, valid, side - valid, 0);
  }

 private:
  Tile dst_, src_;
  mutable Scratch scratch_;
  uint32_t rows_;
};

/// For the four kinds whose result keeps the heads apart.
void move_heads(const StripMover& mover, TransposeType type, const Heads& heads, uint32_t batch) {
  const uint32_t padded_width = heads.strips() * side;
  const uint32_t head_size = heads.rows * padded_width;
  const uint32_t batch_start = batch * heads.count * head_size;
  for (uint32_t head = 0; head < heads.count; ++head) {
    for (uint32_t column = 0; column < heads.width; column += side) {
      const auto from_apart = [&](uint32_t lane) { return heads.apart(batch, head, column + lane); };
      const auto from_merged = [&](uint32_t lane) { return heads.merged(batch, head * heads.width + column + lane); };
      const uint32_t valid = heads.width - column;
      if (type == TransposeType::TRANSPOSE_NZ2ND_0213) {
        mover.move(batch_start + head * padded_width + column, heads.count * padded_width, valid, from_apart);
      } else if (type == TransposeType::TRANSPOSE_NZ2NZ_0213) {
        mover.move(batch_start + column * heads.count + head * side, heads.count * padded_width, valid, from_apart);
      } else if (type == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N) {
        mover.move(heads.apart(batch, head, column), side, valid, from_merged);
      } else {
        mover.move(batch_start + head * head_size + column, padded_width, valid, from_merged);
      }
    }
  }
}

void merge_heads(const StripMover& mover, bool to_nz, const Heads& heads, uint32_t batch) {
  const uint32_t pitch = heads.merged_strips() * side;
  for (uint32_t column = 0; column < heads.count * heads.width; column += side) {
    mover.move(to_nz ? heads.merged(batch, column) : batch * heads.rows * pitch + column, to_nz ? side : pitch,
               heads.count * heads.width - column, [&](uint32_t lane) {
                 return heads.apart(batch, (column + lane) / heads.width, (column + lane) % heads.width);
               });
  }
}

/// Transposes up to 16 rows of up to 16 columns. `spare` is a block of zeros for the missing rows, and after it blocks
/// for the missing columns.
void transpose_square(const Tile& dst, const Tile& src, const Tile& spare) {
  op::BlockList to;
  op::BlockList from;
  for (uint32_t i = 0; i < side; ++i) {
    from[i] = i < src.rows ? src.at(i, 0) : spare.ref;
    to[i] = i < dst.rows ? dst.at(i, 0) : spare.at(i, 0);
  }
  op::transpose_blocks(src.type, to, from);
  if (dst.rows < side) op::barrier();
}

}  // namespace

void transpose(Operand dst, Operand src, Operand tmp, TransposeType type, const ConfusionTransposeTiling& tiling) {
  if (!require(type >= TransposeType::TRANSPOSE_NZ2ND_0213 && type <= TransposeType::TRANSPOSE_ND2ND_ONLY,
               "A2 has the transpose types 1 to 7, and this is {}", static_cast<int>(type)))
    return;
  const MaskScope mask;
  const Heads heads = heads_of(type, tiling);
  if (!require(heads.batches != 0 && heads.count != 0 && heads.rows != 0 && heads.width != 0, "the tiling is empty"))
    return;
  require_fits_ub({heads.batches, heads.count, heads.rows, heads.width}, src.type);
  if (type == TransposeType::TRANSPOSE_ND2ND_ONLY) {
    const uint32_t rows = heads.rows;
    const uint32_t columns = heads.width;
    if (!require(rows % side == 0 && columns % side == 0, "the sides of [{}, {}] are not multiples of 16", rows,
                 columns))
      return;
    if (require_apart(matrix_of(dst, columns, rows), matrix_of(src, rows, columns)))
      op::transpose(matrix_of(dst, columns, rows), matrix_of(src, rows, columns));
    return;
  }
  const StripMover mover(dst, src, tmp, heads.rows);
  for (uint32_t batch = 0; batch < heads.batches; ++batch) {
    if (type < TransposeType::TRANSPOSE_NZ2ND_012_WITHOUT_N)
      move_heads(mover, type, heads, batch);
    else
      merge_heads(mover, type == TransposeType::TRANSPOSE_NZ2NZ_012_WITHOUT_N, heads, batch);
  }
}

void convert_format(Operand dst, Operand src, Operand tmp, AscendC::TransDataConfig formats, Volume volume) {
  const bool from_planes = formats.srcFormat == DataFormat::NCDHW;
  const bool fractal = (from_planes ? formats.dstFormat : formats.srcFormat) == DataFormat::FRACTAL_Z_3D;
  if (!require(is_convertible(formats), "A2 converts only between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D")) return;
  require_fits_ub({volume.batches, volume.channels, volume.depth, volume.area}, src.type);
  const MaskScope mask;
  if (volume.batches == 0 || volume.channels == 0 || volume.depth == 0 || volume.area == 0) return;
  Scratch scratch(tmp, tmp_size::convert_format(formats, volume));
  if (!scratch.has(512)) return;
  const Tile spare = scratch.take(DType::u16, side, side);
  op::fill(spare.row(0), 0);

  const uint32_t plane = isa::round_up(volume.area, side);
  const uint32_t groups = ceil_div(volume.channels, side);
  const uint32_t point_pitch = fractal ? isa::round_up(volume.batches, side) * side : side;
  const uint32_t batch_size = volume.depth * groups * volume.area * point_pitch;
  const Tile planes = vector_of(from_planes ? src : dst, 0).as(DType::u16);
  const Tile points = vector_of(from_planes ? dst : src, 0).as(DType::u16);
  if (from_planes && fractal && volume.batches % side != 0) op::fill(points.reshaped(1, batch_size), 0);
  for (uint32_t slice = 0; slice < volume.batches * volume.depth; ++slice) {
    const uint32_t batch = slice / volume.depth;
    const uint32_t level = slice % volume.depth;
    const Tile by_channel{planes.at(0, (batch * volume.channels * volume.depth + level) * plane), DType::u16, 0, 0,
                          volume.depth * plane};
    const Tile by_point{points.at(0, batch * (fractal ? side : batch_size)), DType::u16, 0, 0, point_pitch};
    for_each_piece(volume.channels, volume.area, {0, 0, side, side}, [&](Piece piece) {
      const Tile flipped =
          by_point.row_range((level * groups + piece.row / side) * volume.area + piece.column, piece.columns);
      if (from_planes)
        transpose_square(flipped, by_channel.part(piece), spare);
      else
        transpose_square(by_channel.part(piece), flipped, spare);
    });
  }
  op::barrier();
}

}  // namespace aivsim::highlevel
