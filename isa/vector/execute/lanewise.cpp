// Operations in which each lane of the destination depends on the same lane of the sources.
#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

constexpr uint32_t scale_table_bytes = 16 * sizeof(uint64_t);

/// Whether it is what a call with a count gives, and nothing more: each operand is one range of that many elements.
bool is_plain_count(const VectorInstruction& instruction) {
  const auto is_plain = [&](const VectorOperand& operand) {
    return !is_present(operand) || (operand.block_stride == 1 && operand.type != DType::s4 &&
                                    operand.repeat_stride * block_bytes == instruction.lanes * bytes_of(operand.type));
  };
  return instruction.control.counter_mode && instruction.op->dst_use != DstUse::read && is_plain(instruction.dst) &&
         is_plain(instruction.src0) && is_plain(instruction.src1) &&
         instruction.dst.blocks == instruction.dst.repeat_stride;
}

bool add_lanewise_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  if (is_plain_count(instruction)) {
    uint8_t place = 0;
    for (const VectorOperand* operand : {&instruction.dst, &instruction.src0, &instruction.src1}) {
      if (!is_present(*operand)) break;
      const uint64_t length = instruction.control.mask[0] * bytes_of(operand->type);
      accesses.push_back(access_to(*operand, place++, Footprint::of(operand->tensor.address, length)));
    }
    return true;
  }
  const ActiveLanes active(instruction);
  add_lanes(instruction.dst, 0, active, accesses);
  if (instruction.op->dst_use == DstUse::read) {
    Access old_values = access_to(instruction.dst, 0);
    old_values.kind = AccessKind::read;
    Walk(instruction.dst, active.per_repeat).add_accesses(active, old_values, accesses);
  }
  add_lanes(instruction.src0, 1, active, accesses);
  add_lanes(instruction.src1, 2, active, accesses);
  if (const auto* scales = std::get_if<UbRef>(&instruction.more)) {
    accesses.push_back(access_to(*scales, DType::u64, 2, Footprint::of(scales->address, scale_table_bytes)));
  }
  return true;
}

/// Integer x - x and x * 0, with which kernels clear a buffer, are 0 whatever x is.
bool ignores_its_inputs(const VectorInstruction& instruction) {
  const VectorOperand &a = instruction.src0, &b = instruction.src1;
  if (a.type != DType::s16 && a.type != DType::s32) return false;
  if (instruction.op->code == Opcode::vmuls) return instruction.scalar == 0;
  return instruction.op->code == Opcode::vsub && a.tensor.address == b.tensor.address &&
         a.block_stride == b.block_stride && a.repeat_stride == b.repeat_stride;
}

/// These often work on bytes or on a comparison's bits, so one half of a lane must not spoil the other.
bool keeps_bytes_apart(Opcode code) {
  return code == Opcode::vnot || code == Opcode::vand || code == Opcode::vor || code == Opcode::vcopy;
}

class LanewiseRun {
 public:
  LanewiseRun(const VectorInstruction& instruction, UbMemory& ub)
      : instruction_(instruction),
        ub_(ub),
        active_(instruction),
        dst_(instruction.dst, instruction.lanes),
        sources_{Walk(instruction.src0, instruction.lanes), Walk(instruction.src1, instruction.lanes)},
        source_count_((is_present(instruction.src0) ? 1 : 0) + (is_present(instruction.src1) ? 1 : 0)),
        reads_dst_(instruction.op->dst_use == DstUse::read),
        loop_(find_loop(instruction.op->code, instruction.dst.type, instruction.src0.type)),
        work_(work_of(instruction)) {
    if (const auto* scales = std::get_if<UbRef>(&instruction.more)) work_.table = ub.at(scales->address);
  }

  void run() {
    const uint32_t done = run_in_place();
    if (done < active_.repeats) run_through_rows(done);
  }

 private:
  /// The fast path: one loop over UB itself, for dense and defined operands. Returns how many repeats it finished.
  uint32_t run_in_place() {
    uint64_t lanes = active_.leading();
    if (lanes == 0 || !dst_.is_dense(active_)) return 0;
    for (size_t index = 0; index < source_count_; ++index) {
      if (!sources_[index].is_dense(active_) || is_overtaken(sources_[index], lanes)) return 0;
    }
    uint32_t repeats = active_.repeats;
    // It is usually the last repeat that is ragged, or that runs into a tile's unwritten tail.
    if (lanes % lane_group != 0 || !inputs_defined(lanes)) {
      lanes = uint64_t{--repeats} * active_.per_repeat;
      if (lanes == 0 || !inputs_defined(lanes)) return 0;
    }
    work_.dst = ub_.at(dst_.address(0));
    work_.src0 = ub_.at(sources_[0].address(0));
    work_.src1 = ub_.at(sources_[1].address(0));
    work_.lanes = static_cast<uint32_t>(lanes);
    loop_(work_);
    ub_.set_defined(dst_.address(0), dst_.bytes_in(lanes));
    return repeats;
  }

  /// Whether one pass could write a byte of `source` before it has read it.
  bool is_overtaken(const Walk& source, uint64_t lanes) const {
    const uint64_t to = dst_.address(0), from = source.address(0);
    if (to + dst_.bytes_in(lanes) <= from || from + source.bytes_in(lanes) <= to) return false;
    return to > from || dst_.bytes_in(lanes) > source.bytes_in(lanes);
  }

  bool inputs_defined(uint64_t lanes) const {
    const auto defined = [&](const Walk& walk) { return ub_.all_defined(walk.address(0), walk.bytes_in(lanes)); };
    return std::all_of(sources_.begin(), sources_.begin() + source_count_, defined) && (!reads_dst_ || defined(dst_));
  }

  void run_through_rows(uint32_t first) {
    // Loops also compute on the disabled lanes, which keep whatever an earlier instruction left here.
    static constinit std::array<Row, 3> rows{};
    work_.src0 = rows[0].bytes;
    work_.src1 = rows[1].bytes;
    work_.dst = rows[2].bytes;
    const bool may_accumulate =
        instruction_.dst.repeat_stride == 0 || instruction_.dst.tensor.address == instruction_.src1.tensor.address;
    for (size_t index = 0; index < source_count_ && !may_accumulate; ++index)
      sources_[index].check_defined_once(ub_, active_);
    for (uint32_t repeat = first; repeat < active_.repeats; ++repeat) {
      const LaneMask mask = active_.in(repeat);
      LaneMask undefined = reads_dst_ ? dst_.read(ub_, repeat, mask, rows[2]) : 0;
      for (size_t index = 0; index < source_count_; ++index) {
        undefined |= sources_[index].read(ub_, repeat, mask, rows[index]);
      }
      work_.lanes = round_up(end_of_lanes(mask), lane_group);
      loop_(work_);
      if (undefined != 0 && keeps_bytes_apart(instruction_.op->code)) {
        write_byte_by_byte(repeat, mask, rows[2]);
      } else {
        dst_.write(ub_, repeat, mask, rows[2], undefined != 0 && ignores_its_inputs(instruction_) ? 0 : undefined);
      }
    }
  }

  void write_byte_by_byte(uint32_t repeat, LaneMask mask, const Row& results) {
    const uint64_t size = dst_.bytes_in(1);
    for (; mask != 0; mask &= mask - 1) {
      const uint32_t lane = lowest_lane(mask);
      for (uint64_t byte = 0; byte < size; ++byte) {
        const auto defined = [&](const Walk& source) { return ub_.is_defined(source.address(repeat, lane) + byte); };
        const uint64_t to = dst_.address(repeat, lane) + byte;
        const auto clears = [&](const Walk& source) {
          return defined(source) && *ub_.at(source.address(repeat, lane) + byte) == 0;
        };
        const bool is_defined = std::all_of(sources_.begin(), sources_.begin() + source_count_, defined) ||
                                (instruction_.op->code == Opcode::vand && std::ranges::any_of(sources_, clears));
        *ub_.at(to) = results.bytes[lane * size + byte];
        ub_.set_defined(to, 1, is_defined);
      }
    }
  }

  const VectorInstruction& instruction_;
  UbMemory& ub_;
  ActiveLanes active_;
  Walk dst_;
  std::array<Walk, 2> sources_;
  size_t source_count_;
  bool reads_dst_;
  LaneLoop loop_;
  LaneWork work_;
};

void run_lanewise(const VectorInstruction& instruction, VectorState& state) {
  LanewiseRun(instruction, state.ub).run();
}

}  // namespace

constinit const Behaviour lane_by_lane{add_lanewise_accesses, run_lanewise};

}  // namespace aivsim::isa
