// Single reducing instructions, and the sequences behind ReduceSum, ReduceMax and ReduceMin.
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"
#include "isa/vector/reduction.h"

namespace aivsim::vec {
namespace {

using isa::Pipe;

void issue_reduction(VectorInstruction instruction, const Extent& extent) {
  const char* help = "check that no stride has become negative";
  constexpr uint32_t most_stride = 65535;
  frame::check_at_most("dstRepStride", instruction.dst.repeat_stride, most_stride, help);
  frame::check_at_most("srcBlkStride", instruction.src0.block_stride, most_stride, help);
  frame::check_at_most("srcRepStride", instruction.src0.repeat_stride, most_stride, help);
  if (isa::find_loop(instruction.op->code, instruction.src0.type, instruction.src0.type) == nullptr) {
    frame::refuse(fmt::format("A2 has no {} for {}", api_name(), isa::name_of(instruction.src0.type)));
  }
  begin_extent(instruction, extent);
  require_alignment(instruction);
  if (is_present(instruction.dst) && instruction.repeats != 0) {
    const VectorOperand& dst = instruction.dst;
    const uint32_t bytes = isa::ReductionShape(instruction).repeat_bytes();
    require_alignment(dst.tensor, dst.type, "destination", std::min(bytes, isa::block_bytes));
    check_not_overtaken({dst.tensor.address, uint64_t{dst.repeat_stride} * bytes, bytes}, instruction.src0,
                        isa::ActiveLanes(instruction));
  }
  port().issue(instruction);
}

/// Whatever uses a result that Scalar wrote needs no sync of its own.
void publish_scalar_result() {
  hand_over_by_pipe(Pipe::scalar, Pipe::vector);
  hand_over_by_pipe(Pipe::scalar, Pipe::mte3);
}

/// Reduces a tensor to one value. Each level leaves one result for each repeat of the level before in `scratch`.
class WholeReduction {
 public:
  WholeReduction(Opcode code, UbRef dst, DType type, UbRef scratch, bool with_index)
      : code_(code),
        dst_(dst),
        scratch_(scratch),
        type_(type),
        lanes_(lanes_of(type)),
        size_(isa::bytes_of(type)),
        result_bytes_(code == Opcode::vcadd ? size_ : 2 * size_),
        with_index_(with_index) {}

  void of_repeats(const Operand& src, Mask mask, uint64_t repeats) {
    if (repeats == 1 && with_index_) return step(dst_, src, mask, 1);
    for (uint64_t done = 0; done < repeats; done += most_repeats) {
      if (done != 0 && scratch_.address == src.tensor.address) barrier();
      Operand rest = src;
      rest.tensor = advanced(src.tensor, done * src.repeat_stride * isa::block_bytes);
      step(advanced(scratch_, done * result_bytes_), rest, mask, std::min<uint64_t>(repeats - done, most_repeats));
    }
    if (repeats == 1) return copy_out(scratch_);
    barrier();
    if (code_ == Opcode::vcadd) return add_up(repeats);
    if (with_index_) return find_with_index(repeats, src.repeat_stride);
    do {
      repeats = reduce_pairs(scratch_, scratch_, repeats);
      barrier();
    } while (repeats > lanes_ / 2);
    reduce_pairs(scratch_, scratch_, repeats);
    copy_out(scratch_);
  }

  /// The whole repeats and the rest are reduced apart, and then their two winners.
  void of_count(UbRef src, uint64_t count) {
    const uint64_t rest = count % lanes_, body = count - rest;
    of_repeats({src, type_}, std::min<uint64_t>(count, lanes_), std::max<uint64_t>(body / lanes_, 1));
    if (body == 0 || rest == 0) return;
    const Extreme first = read_result();
    hand_over_by_pipe(Pipe::scalar, Pipe::vector);
    of_repeats({advanced(src, body * size_), type_}, rest, 1);
    Extreme second = read_result();
    second.index.bits += body;
    store_value(scratch_, type_, 0, first.value);
    store_value(scratch_, type_, 1, second.value);
    hand_over_by_pipe(Pipe::scalar, Pipe::vector);
    of_repeats({scratch_, type_}, 2, 1);
    if (!with_index_) return;
    const Value winner = read_result().index;
    store_value(dst_, type_, 1, {(winner.bits == 1 ? second : first).index.bits, winner.defined});
    publish_scalar_result();
  }

 private:
  struct Extreme {
    Value value, index;
  };

  void step(UbRef dst, const Operand& src, Mask mask, uint64_t repeats) const {
    reduce(code_, {dst, type_, 1, 1}, src, repeated(mask, static_cast<int64_t>(repeats)));
  }

  void copy_out(UbRef result) const {
    hand_over_by_pipe(Pipe::vector, Pipe::scalar);
    store_value(dst_, type_, 0, load_value(result, type_));
    publish_scalar_result();
  }

  Extreme read_result() const {
    hand_over_by_pipe(Pipe::vector, Pipe::scalar);
    return {load_value(dst_, type_), with_index_ ? load_value(dst_, type_, 1) : Value{}};
  }

  void add_up(uint64_t sums) const {
    set_mask_mode(AscendC::MaskMode::COUNTER);
    set_mask_bits(0, sums);
    reduce(code_, {scratch_, type_, 1, 1}, {scratch_, type_}, inherited(1));
    set_mask_mode(AscendC::MaskMode::NORMAL);
    barrier();
    if (sums <= lanes_) return copy_out(scratch_);
    step(dst_, {scratch_, type_}, divide_up(sums, lanes_), 1);
  }

  /// Reduces the values of `pairs` pairs of value and index. Returns how many pairs that leaves.
  uint64_t reduce_pairs(UbRef dst, UbRef src, uint64_t pairs) const {
    const auto step_over = [&](uint64_t first, uint64_t repeats, uint64_t pairs_in_each) {
      const isa::LaneMask values = isa::first_lanes(2 * pairs_in_each) / 3;
      const std::array words{static_cast<uint64_t>(values), static_cast<uint64_t>(values >> 64)};
      step(advanced(dst, first * result_bytes_), {advanced(src, first * isa::repeat_bytes), type_}, words.data(),
           repeats);
    };
    const uint64_t per_repeat = lanes_ / 2, whole = pairs / per_repeat;
    if (whole != 0) step_over(0, whole, per_repeat);
    if (pairs % per_repeat == 0) return whole;
    // In place, the last result lands on bytes that the step before reads.
    if (whole != 0 && dst.address == src.address) barrier();
    step_over(whole, 1, pairs % per_repeat);
    return whole + 1;
  }

  /// Keeps every level, so that Scalar can follow the winner's indices back down.
  void find_with_index(uint64_t pairs, uint32_t src_repeat_stride) const {
    std::array<UbRef, 8> levels{scratch_};
    size_t top = 0;
    for (; pairs > 1; ++top) {
      levels[top + 1] = advanced(levels[top], isa::round_up<uint64_t>(pairs * result_bytes_, isa::block_bytes));
      pairs = reduce_pairs(levels[top + 1], levels[top], pairs);
      if (pairs > 1 || top == 0) barrier();
    }
    hand_over_by_pipe(Pipe::vector, Pipe::scalar);
    const Value value = load_value(levels[top], type_);
    uint64_t pair = 0;
    for (; top > 0; --top) pair = pair * (lanes_ / 2) + load_value(levels[top], type_, 2 * pair + 1).bits / 2;
    const uint64_t lane = load_value(scratch_, type_, 2 * pair + 1).bits;
    store_value(dst_, type_, 0, value);
    store_value(dst_, type_, 1, {pair * src_repeat_stride * isa::block_bytes / size_ + lane, value.defined});
    publish_scalar_result();
  }

  Opcode code_;
  UbRef dst_, scratch_;
  DType type_;
  uint32_t lanes_, size_, result_bytes_;
  bool with_index_;
};

void sum_by_register(UbRef dst, const Operand& src, const Extent& extent) {
  sum_into_register(src, extent);
  hand_over_by_pipe(Pipe::vector, Pipe::scalar);
  const isa::VectorResults& results = port().vector_results();
  store_value(dst, src.type, 0, {results.sum, !results.sum_undefined});
  publish_scalar_result();
  end_extent(extent);
}

bool enables_no_lane(const Mask& mask, DType type) {
  return mask.bits == nullptr ? mask.lanes == 0 : mask.bits[0] == 0 && (lanes_of(type) <= 64 || mask.bits[1] == 0);
}

}  // namespace

void reduce(Opcode code, const Operand& dst, const Operand& src, const Extent& extent, AscendC::ReduceOrder order) {
  VectorInstruction instruction = make_instruction(code, {}, src);
  instruction.dst = {.tensor = dst.tensor, .type = dst.type, .repeat_stride = dst.repeat_stride};
  instruction.mode = static_cast<uint8_t>(order) & 3;
  issue_reduction(instruction, extent);
}

void sum_into_register(const Operand& src, const Extent& extent) {
  issue_reduction(make_instruction(Opcode::vcadd, {}, src), extent);
}

void reduce_all(Opcode code, UbRef dst, const Operand& src, UbRef scratch, const Extent& extent, bool with_index) {
  const uint64_t number = checked_count(extent.number);
  if (number == 0 || (!extent.is_count && enables_no_lane(extent.mask, src.type))) return;
  require_alignment(dst, src.type, "destination", isa::bytes_of(src.type) * (with_index ? 2 : 1));
  if (code == Opcode::vcadd && extent.is_count) return sum_by_register(dst, src, extent);

  require_alignment(scratch, src.type, "temporary tensor");
  WholeReduction reduction(code, dst, src.type, scratch, with_index);
  if (extent.is_count) return reduction.of_count(src.tensor, number);
  reduction.of_repeats(src, extent.mask, number);
}

uint64_t sum_register() { return port().vector_results().sum; }

uint64_t extreme_register() {
  const isa::VectorResults& results = port().vector_results();
  return results.extreme_index << 32 | results.extreme_value;
}

}  // namespace aivsim::vec
