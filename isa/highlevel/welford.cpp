// Welford's running mean and variance, kept for each lane and merged at the end.
#include "aivsim/highlevel/normalization.h"
#include "isa/highlevel/rows.h"

namespace aivsim::highlevel {
namespace {

/// How many samples each lane of the piece has seen.
void load_counts(const Tile& weights, Piece piece, const Operand& counts, const AscendC::WelfordFinalizePara& para) {
  if (counts.is_given()) return op::cast(weights, vector_of(counts, para.abLength).part(piece));
  if (para.tailCountLength == 0) return op::fill(weights, para.rnLength);
  op::fill(weights, para.tailCount);
  const uint32_t head = para.headCountLength - std::min(para.headCountLength, piece.column);
  op::fill(weights.column_range(0, std::min(head, piece.columns)), para.headCount);
}

}  // namespace

void welford_update(const Moments& out, const Moments& in, Operand src, Operand tmp,
                    const AscendC::WelfordUpdateParam& para, bool keep_rest, bool reuses_source) {
  if (!require(para.rnLength == 1, "rnLength is {}, and must be 1", para.rnLength) ||
      !require_padded_rows(1, para.abComputeLength, para.abLength, src.type))
    return;
  const MaskScope mask;
  const auto lanes = [&](const Operand& tensor) { return vector_of(tensor, para.abLength); };
  if (keep_rest && para.abComputeLength < para.abLength) {
    op::copy(lanes(out.mean), lanes(in.mean));
    op::copy(lanes(out.variance), lanes(in.variance));
  }
  Scratch scratch(tmp, tmp_size::welford_update(para.abLength, isa::bytes_of(src.type)));
  const Piece largest = scratch.largest_piece(1, para.abComputeLength, 8, lanes_per_block(src.type));
  const Tile before = scratch.take(DType::f32, largest);
  const Tile after = scratch.take(DType::f32, largest);
  for_each_piece(1, para.abComputeLength, largest, [&](Piece piece) {
    const Tile delta = before.sized_as(piece);
    const Tile step = after.sized_as(piece);
    const Tile mean = lanes(out.mean).part(piece);
    op::sub(delta, in_float(lanes(src).part(piece), step), lanes(in.mean).part(piece));
    op::mul(step, delta, para.nRec);
    op::add(mean, lanes(in.mean).part(piece), step);
    op::sub(step, in_float(lanes(src).part(piece), step), mean);
    op::mul(step, step, delta);
    op::add(lanes(out.variance).part(piece), lanes(in.variance).part(piece), step);
    if (reuses_source && src.type == DType::f32) op::spend(lanes(src).part(piece));
  });
}

void welford_finalize(const Moments& out, const Moments& in, Operand counts, Operand tmp,
                      const AscendC::WelfordFinalizePara& para) {
  if (!require_padded_rows(1, para.abLength, para.abLength, DType::f32) ||
      !require(counts.is_given() || para.tailCount != 0 || para.tailCountLength == 0,
               "tailCountLength is {} while tailCount is 0", para.tailCountLength))
    return;
  const MaskScope mask;
  Scratch scratch(tmp, tmp_size::welford_finalize(para.abLength));
  if (!scratch.has(4 * isa::block_bytes)) return;
  const Tile mean = scratch.take(DType::f32, 1, 8);
  const Piece largest = scratch.largest_piece(1, para.abLength, 12, 8);
  const Tile weights = scratch.take(DType::f32, largest);
  const Tile terms = scratch.take(DType::f32, largest);
  const Tile totals = scratch.take(DType::f32, largest);

  // Sums `factor` times what `make_terms` leaves in a piece, into the first lane of a block of zeros.
  const auto sum_into = [&](const Operand& result, float factor, const auto& make_terms) {
    op::fill(totals, 0);
    for_each_piece(1, para.abLength, largest, [&](Piece piece) {
      make_terms(terms.sized_as(piece), piece);
      op::axpy(totals.sized_as(piece), terms, factor);
    });
    op::fill(vector_of(result, 8), 0);
    reduce_by_strips(Fold::sum, vector_of(result, 1), totals, totals);
  };
  const bool equal_counts = !counts.is_given() && para.tailCountLength == 0;
  sum_into(out.mean, equal_counts ? para.abRec : para.rRec, [&](const Tile& term, Piece piece) {
    if (equal_counts)
      op::fill(term, 1);
    else
      load_counts(term, piece, counts, para);
    op::mul(term, term, vector_of(in.mean, para.abLength).part(piece));
  });
  load_statistic(mean, vector_of(out.mean, 1), Spreading::row_by_row, {});
  sum_into(out.variance, para.rRec, [&](const Tile& term, Piece piece) {
    load_counts(weights.sized_as(piece), piece, counts, para);
    op::sub(term, vector_of(in.mean, para.abLength).part(piece), mean.spread());
    op::mul(term, term, term);
    op::mul(term, term, weights);
    op::add(term, term, vector_of(in.variance, para.abLength).part(piece));
  });
}

}  // namespace aivsim::highlevel
