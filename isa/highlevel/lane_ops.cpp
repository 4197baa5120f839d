// The operations that move values between lanes, or between lanes and bits.
#include "isa/highlevel/basic.h"
#include "isa/highlevel/scalar_work.h"

namespace aivsim::highlevel::op {
namespace {

vec::Operand row_operand(const Tile& tile, uint32_t row, uint32_t repeat_stride = 8) {
  return {tile.at(row, 0), tile.type, 1, repeat_stride};
}

void whole_reduce(Fold fold, const vec::Operand& dst, const vec::Operand& src, uint32_t repeats) {
  const Opcode code = fold == Fold::sum ? Opcode::vcadd : fold == Fold::max ? Opcode::vcmax : Opcode::vcmin;
  charge_call();
  vec::reduce(code, dst, src, vec::inherited(repeats), AscendC::ReduceOrder::ORDER_ONLY_VALUE);
}

void block_reduce(Fold fold, const vec::Operand& dst, const vec::Operand& src, uint32_t repeats) {
  const Opcode code = fold == Fold::sum ? Opcode::vcgadd : fold == Fold::max ? Opcode::vcgmax : Opcode::vcgmin;
  charge_call();
  vec::reduce(code, dst, src, vec::inherited(repeats));
}

}  // namespace

void reduce_short_rows(Fold fold, const Tile& dst, const Tile& src) {
  use_lanes(0, src.columns);
  const uint32_t block = lanes_per_block(src.type);
  for_each_piece(src.rows, 1, {0, 0, src.pitch % block == 0 && dst.walk != Walk::by_rows ? max_repeats : 1, 1},
                 [&](Piece piece) {
                   whole_reduce(fold, row_operand(dst, piece.row, dst.pitch),
                                row_operand(src, piece.row, src.pitch / block), piece.rows);
                 });
  barrier();
}

void reduce_repeats(Fold fold, const Tile& dst, const Tile& src) {
  use_count(src.columns);
  for (uint32_t row = 0; row < src.rows; ++row) whole_reduce(fold, row_operand(dst, row, 1), row_operand(src, row), 1);
  barrier();
}

void reduce_blocks(Fold fold, const Tile& dst, const Tile& src) {
  use_count(src.columns);
  for (uint32_t row = 0; row < src.rows; ++row) block_reduce(fold, row_operand(dst, row, 1), row_operand(src, row), 1);
  barrier();
}

void reduce_strip_blocks(Fold fold, const Tile& dst, const Tile& src) {
  use_lanes(0, src.columns);
  const uint32_t stride = src.pitch / lanes_per_block(src.type);
  for_each_piece(src.rows, 1, {0, 0, max_repeats, 1}, [&](Piece piece) {
    block_reduce(fold, row_operand(dst.reshaped(src.rows, 8), piece.row, 1), row_operand(src, piece.row, stride),
                 piece.rows);
  });
  barrier();
}

void fill_blocks(const Tile& dst, const Tile& values) {
  use_lanes(0, 128);
  // An even number of repeats keeps 16-bit sources aligned.
  for_each_piece(1, values.columns, {0, 0, 1, (max_repeats - 1) * 8}, [&](Piece piece) {
    charge_call();
    // In scarce scratch the values lie in the last block, which is written after they are read.
    vec::broadcast_to_blocks(row_operand(dst, piece.column), values.at(0, piece.column), ceil_div(piece.columns, 8),
                             true);
  });
  barrier();
}

void compress(const Tile& dst, const Tile& src, Keep keep) {
  charge_call();
  vec::gather_mask(dst.ref, row_operand(src, 0, src.pitch / lanes_per_block(src.type)), {}, static_cast<uint32_t>(keep),
                   true, src.columns, src.rows);
  barrier();
}

void gather(const Tile& dst, const Tile& src, const Tile& offsets, uint32_t base) {
  use_lanes(0, 128);
  for_each_piece(1, dst.columns, {0, 0, 1, max_repeats * lanes_per_repeat(dst.type)}, [&](Piece piece) {
    charge_call();
    vec::gather(row_operand(dst.part(piece), 0), src.ref, offsets.at(0, piece.column), base * isa::bytes_of(dst.type),
                vec::counted(piece.columns));
  });
  barrier();
}

void test_for_zero(const Tile& bits, const Tile& src, bool is_zero) {
  const uint32_t lanes = lanes_per_repeat(src.type);
  use_lanes(0, 128);
  charge_call();
  vec::compare(bits.ref, row_operand(src, 0), {}, 0, is_zero ? AscendC::CMPMODE::EQ : AscendC::CMPMODE::NE,
               vec::counted(isa::round_up(src.columns, lanes)));
  barrier();
}

void keep_by_bits(const Tile& dst, const Tile& src, const Tile& bits, const Tile& constants) {
  charge_call();
  vec::load_compare_mask(constants.ref);
  barrier();
  use_count(dst.columns);
  for (uint32_t row = 0; row < dst.rows; ++row) {
    charge_call();
    vec::select_by_register(row_operand(dst, row), bits.at(row, 0), row_operand(src, row), {},
                            AscendC::SELMODE::VSEL_TENSOR_SCALAR_MODE, 1);
  }
  barrier();
}

void transpose_blocks(DType type, const BlockList& dst, const BlockList& src) {
  charge_call();
  vec::transpose_blocks(dst.data(), src.data(), unsigned_like(type), {});
}

void transpose(const Tile& dst, const Tile& src) {
  constexpr uint32_t side = 16;
  const uint32_t block = lanes_per_block(src.type);
  const uint32_t blocks_per_row = side / block;
  for_each_piece(src.rows, src.columns, {0, 0, side, max_repeats * block}, [&](Piece piece) {
    // Where a row of `dst` ends after 8 floats, both halves of the instruction do the same.
    const uint32_t width = std::min(side, dst.pitch - piece.row);
    BlockList to;
    BlockList from;
    for (uint32_t i = 0; i < side; ++i) {
      from[i] = src.at(piece.row + std::min(i % width, piece.rows - 1), piece.column);
      to[i] = dst.at(piece.column + i / blocks_per_row, piece.row + i % blocks_per_row * block % width);
    }
    const auto repeats = static_cast<uint8_t>(piece.columns / block);
    const uint16_t step = repeats == 1 ? 0 : 1;
    charge(ScalarWork::listing_blocks);
    charge_call();
    vec::transpose_blocks(to.data(), from.data(), unsigned_like(src.type),
                          {false, false, repeats, static_cast<uint16_t>(step * dst.pitch), step});
  });
  barrier();
}

void sort_groups(UbRef records, const Tile& scores, UbRef indices, uint32_t groups) {
  const Tile dst{records, DType::u64, groups, 32, 32};
  const Tile index{indices, DType::u32, groups, 32, 32};
  for_each_piece(groups, 1, {0, 0, max_repeats, 1}, [&](Piece piece) {
    charge_call();
    vec::sort32(dst.at(piece.row, 0), scores.at(0, piece.row * 32), index.at(piece.row, 0), scores.type, piece.rows);
  });
  barrier();
}

void merge_runs(DType type, UbRef dst, UbRef src, std::span<const uint16_t> lengths, uint32_t repeats) {
  const Tile records{src, DType::u64};
  uint16_t counts[4] = {};
  UbRef starts[4] = {src, src, src, src};
  for (uint32_t run = 0, start = 0; run < lengths.size(); start += lengths[run++]) {
    counts[run] = lengths[run];
    starts[run] = records.at(0, start);
  }
  charge_call();
  vec::merge_sorted(dst, starts, type,
                    {counts, false, static_cast<uint16_t>((1U << lengths.size()) - 1), static_cast<uint16_t>(repeats)});
  barrier();
}

}  // namespace aivsim::highlevel::op
