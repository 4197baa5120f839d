// Sums and extremes of pairs, blocks and repeats. Without a destination, vcadd adds its repeats into the sum register.
#include <cmath>

#include "isa/vector/reduction.h"

namespace aivsim::isa {
namespace {

using AscendC::ReduceOrder;

/// A bit for each result that one of `lanes` goes into.
LaneMask folded(LaneMask lanes, uint32_t fold) {
  LaneMask results = 0;
  for (uint32_t result = 0; lanes != 0; ++result, lanes = lanes >> 1 >> (fold - 1)) {
    if ((lanes & first_lanes(fold)) != 0) results |= LaneMask{1} << result;
  }
  return results;
}

Walk result_walk(const VectorInstruction& instruction, const ReductionShape& shape) {
  return Walk::packed(instruction.dst.tensor.address, shape.result_bytes * 8, shape.results,
                      uint64_t{instruction.dst.repeat_stride} * shape.repeat_bytes());
}

ActiveLanes active_results(ActiveLanes active, const ReductionShape& shape) {
  active.per_repeat = shape.results;
  active.mask = folded(active.mask, shape.fold);
  active.last = folded(active.last, shape.fold);
  return active;
}

bool add_reduction_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  const ActiveLanes active(instruction);
  if (is_present(instruction.dst)) {
    const ReductionShape shape(instruction);
    result_walk(instruction, shape)
        .add_accesses(active_results(active, shape), access_to(instruction.dst, 0), accesses);
  }
  add_lanes(instruction.src0, 1, active, accesses);
  return true;
}

class ReductionRun {
 public:
  ReductionRun(const VectorInstruction& instruction, VectorState& state)
      : instruction_(instruction),
        state_(state),
        shape_(instruction),
        type_(instruction.src0.type),
        size_(bytes_of(type_)),
        loop_(find_loop(instruction.op->code, type_, type_)),
        work_(work_of(instruction)) {
    work_.dst = output_.bytes;
    work_.src0 = input_.bytes;
    work_.fold = shape_.fold;
  }

  void run() {
    const ActiveLanes active(instruction_), results = active_results(active, shape_);
    const Walk src = source_walk(instruction_.src0, active, state_.ub), dst = result_walk(instruction_, shape_);
    if (!is_present(instruction_.dst)) {
      state_.results.sum = 0;
      state_.results.sum_undefined = false;
    }
    for (uint32_t repeat = 0; repeat < active.repeats; ++repeat) {
      const LaneMask mask = active.in(repeat);
      if (mask != first_lanes(active.per_repeat)) fill_with_identity();
      const LaneMask undefined = folded(src.read(state_.ub, repeat, mask, input_), shape_.fold);
      if (shape_.has_index) {
        find_extreme(repeat, mask);
      } else {
        loop_(work_);
      }
      if (is_present(instruction_.dst)) {
        dst.write(state_.ub, repeat, results.in(repeat), output_, undefined);
      } else {
        add_to_sum_register(repeat, undefined != 0);
      }
    }
  }

 private:
  bool is_maximum() const { return instruction_.op->code == Opcode::vcmax || instruction_.op->code == Opcode::vcgmax; }
  bool is_minimum() const { return instruction_.op->code == Opcode::vcmin || instruction_.op->code == Opcode::vcgmin; }

  void fill_with_identity() {
    const uint32_t infinities = type_ == DType::f16 ? 0x7C007C00 : 0x7F800000;
    const uint32_t signs = type_ == DType::f16 ? 0x80008000 : 0x80000000;
    std::array<uint32_t, repeat_bytes / sizeof(uint32_t)> words{};
    words.fill(is_maximum() ? infinities | signs : is_minimum() ? infinities : 0);
    std::memcpy(input_.bytes, words.data(), repeat_bytes);
  }

  void add_to_sum_register(uint32_t repeat, bool undefined) {
    VectorResults& results = state_.results;
    if (repeat != 0) {
      std::array<uint8_t, lane_group * sizeof(float)> sum{};
      std::memcpy(sum.data(), &results.sum, size_);
      LaneWork add = work_;
      add.src0 = sum.data();
      add.src1 = output_.bytes;
      add.lanes = lane_group;
      find_loop(Opcode::vadd, type_, type_)(add);
    }
    std::memcpy(&results.sum, output_.bytes, size_);
    results.sum_undefined |= undefined;
  }

  /// A NaN is found as a lane that does not equal itself.
  uint32_t first_lane_holding(float value, LaneMask mask) const {
    const bool is_nan = std::isnan(value);
    LaneMask equal = 0;
    find_loop(Opcode::vcmpv, DType::u8,
              type_)({.dst = reinterpret_cast<uint8_t*>(&equal),
                      .src0 = input_.bytes,
                      .src1 = is_nan ? input_.bytes : nullptr,
                      .lanes = instruction_.lanes,
                      .scalar = type_ == DType::f16 ? float_to_half(value) : bits_of_float(value),
                      .mode = static_cast<uint8_t>(AscendC::CMPMODE::EQ)});
    return lowest_lane((is_nan ? ~equal : equal) & mask);
  }

  void find_extreme(uint32_t repeat, LaneMask mask) {
    LaneWork unsaturated = work_;
    unsaturated.saturate_float = false;
    loop_(unsaturated);
    const float extreme = float_at(output_.bytes, type_);
    if (work_.saturate_float) loop_(work_);

    const auto order = static_cast<ReduceOrder>(instruction_.mode);
    const bool is_best = repeat == 0 || (!std::isnan(best_) && !(is_maximum() ? extreme <= best_ : extreme >= best_));
    if (order == ReduceOrder::ORDER_ONLY_VALUE && !is_best) return;
    const uint64_t lane = first_lane_holding(extreme, mask);
    uint64_t value = 0;
    std::memcpy(&value, output_.bytes, size_);
    if (is_best) {
      best_ = extreme;
      state_.results.extreme_value = value;
      state_.results.extreme_index = uint64_t{repeat} * instruction_.lanes + lane;
    }
    const std::array<uint64_t, 4> by_order{value | lane << 8 * size_, lane | value << 8 * size_, value, lane};
    std::memcpy(output_.bytes, &by_order[instruction_.mode], sizeof(uint64_t));
  }

  const VectorInstruction& instruction_;
  VectorState& state_;
  ReductionShape shape_;
  DType type_;
  uint32_t size_;
  LaneLoop loop_;
  LaneWork work_;
  float best_ = 0;
  Row input_{}, output_{};
};

void run_reduction(const VectorInstruction& instruction, VectorState& state) { ReductionRun(instruction, state).run(); }

}  // namespace

constinit const Behaviour reducing{add_reduction_accesses, run_reduction};

}  // namespace aivsim::isa
