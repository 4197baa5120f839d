#include "isa/vector/operations.h"

namespace aivsim::isa {
namespace {

// The formulas are in simd/formulas.h, and a chip file gives each cost class its cycles.
constexpr VectorOp vector_ops[] = {
    {Opcode::vadd, "vadd", CostClass::arithmetic, &lane_by_lane, DstUse::accumulator},
    {Opcode::vsub, "vsub", CostClass::arithmetic, &lane_by_lane, DstUse::accumulator},
    {Opcode::vmul, "vmul", CostClass::arithmetic, &lane_by_lane, DstUse::accumulator},
    {Opcode::vdiv, "vdiv", CostClass::transcendental, &lane_by_lane},
    {Opcode::vmax, "vmax", CostClass::compare, &lane_by_lane, DstUse::accumulator},
    {Opcode::vmin, "vmin", CostClass::compare, &lane_by_lane, DstUse::accumulator},
    {Opcode::vadds, "vadds", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vmuls, "vmuls", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vmaxs, "vmaxs", CostClass::simple, &lane_by_lane},
    {Opcode::vmins, "vmins", CostClass::simple, &lane_by_lane},
    {Opcode::vabs, "vabs", CostClass::simple, &lane_by_lane},
    {Opcode::vrelu, "vrelu", CostClass::simple, &lane_by_lane},
    {Opcode::vlrelu, "vlrelu", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vexp, "vexp", CostClass::transcendental, &lane_by_lane},
    {Opcode::vln, "vln", CostClass::transcendental, &lane_by_lane},
    {Opcode::vsqrt, "vsqrt", CostClass::transcendental, &lane_by_lane},
    {Opcode::vrec, "vrec", CostClass::simple, &lane_by_lane},
    {Opcode::vrsqrt, "vrsqrt", CostClass::simple, &lane_by_lane},
    {Opcode::vaddrelu, "vaddrelu", CostClass::arithmetic, &lane_by_lane, DstUse::accumulator},
    {Opcode::vsubrelu, "vsubrelu", CostClass::arithmetic, &lane_by_lane, DstUse::accumulator},
    {Opcode::vaxpy, "vaxpy", CostClass::arithmetic, &lane_by_lane, DstUse::read},
    {Opcode::vmla, "vmla", CostClass::multiply_add, &lane_by_lane, DstUse::read},
    {Opcode::vmadd, "vmadd", CostClass::multiply_add, &lane_by_lane, DstUse::read},
    {Opcode::vmaddrelu, "vmaddrelu", CostClass::multiply_add, &lane_by_lane, DstUse::read},
    {Opcode::vnot, "vnot", CostClass::simple, &lane_by_lane},
    {Opcode::vand, "vand", CostClass::logic, &lane_by_lane},
    {Opcode::vor, "vor", CostClass::logic, &lane_by_lane},
    {Opcode::vshl, "vshl", CostClass::simple, &lane_by_lane},
    {Opcode::vshr, "vshr", CostClass::simple, &lane_by_lane},
    {Opcode::vector_dup, "vector_dup", CostClass::duplicate, &lane_by_lane},
    {Opcode::vcopy, "vcopy", CostClass::copy, &lane_by_lane},
    {Opcode::vconv, "vconv", CostClass::simple, &lane_by_lane},
    {Opcode::vconv_deq, "vconv_deq", CostClass::simple, &lane_by_lane},
    {Opcode::vconv_deqs162b8, "vconv_deqs162b8", CostClass::simple, &lane_by_lane},
    {Opcode::vconv_vdeqs162b8, "vconv_vdeqs162b8", CostClass::dequantize, &lane_by_lane},
    {Opcode::vaddreluconv, "vaddreluconv", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vsubreluconv, "vsubreluconv", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vmulconv, "vmulconv", CostClass::arithmetic, &lane_by_lane},
    {Opcode::vcmp, "vcmp", CostClass::compare, &comparing},
    {Opcode::vcmpv, "vcmpv", CostClass::compare, &comparing},
    {Opcode::vcmpvs, "vcmpvs", CostClass::simple, &comparing},
    {Opcode::vsel, "vsel", CostClass::compare, &selecting},
    {Opcode::set_cmpmask, "set_cmpmask", CostClass::set_register, &moving_compare_mask},
    {Opcode::get_cmpmask, "get_cmpmask", CostClass::set_register, &moving_compare_mask},
    {Opcode::vcadd, "vcadd", CostClass::repeat_sum, &reducing},
    {Opcode::vcmax, "vcmax", CostClass::repeat_extreme, &reducing},
    {Opcode::vcmin, "vcmin", CostClass::repeat_extreme, &reducing},
    {Opcode::vcgadd, "vcgadd", CostClass::block_reduce, &reducing},
    {Opcode::vcgmax, "vcgmax", CostClass::block_reduce, &reducing},
    {Opcode::vcgmin, "vcgmin", CostClass::block_reduce, &reducing},
    {Opcode::vcpadd, "vcpadd", CostClass::pair_sum, &reducing},
    {Opcode::copy_ubuf_to_ubuf, "copy_ubuf_to_ubuf", CostClass::copy, &copying_rows},
    {Opcode::vcopy_rows, "vcopy", CostClass::copy, &copying_rows},
    {Opcode::vbrcb, "vbrcb", CostClass::copy, &broadcasting},
    {Opcode::vgather, "vgather", CostClass::gather, &gathering},
    {Opcode::vgatherb, "vgatherb", CostClass::gather_blocks, &gathering},
    {Opcode::vreducev2, "vreducev2", CostClass::gather_mask, &compacting},
    {Opcode::vtranspose, "vtranspose", CostClass::transpose, &transposing},
    {Opcode::scatter_vnchwconv, "scatter_vnchwconv", CostClass::transpose, &transposing},
    {Opcode::vbitsort, "vbitsort", CostClass::sort, &sorting},
    {Opcode::vmrgsort4, "vmrgsort4", CostClass::sort, &merging},
};

constexpr bool has_every_opcode_in_order() {
  size_t expected = 0;
  for (const VectorOp& op : vector_ops) {
    if (static_cast<size_t>(op.code) != expected++) return false;
  }
  return expected == static_cast<size_t>(Opcode::vmrgsort4) + 1;
}
static_assert(has_every_opcode_in_order());

}  // namespace

const VectorOp& operation(Opcode code) { return vector_ops[static_cast<size_t>(code)]; }

std::string_view name_of(const VectorInstruction& instruction) { return instruction.op->name; }

CostClass cost_class_of(const VectorInstruction& instruction) { return instruction.op->cost; }

bool add_accesses(const VectorInstruction& instruction, std::vector<Access>& accesses) {
  return instruction.repeats == 0 || instruction.op->behaviour->add_accesses(instruction, accesses);
}

std::optional<Diagnostic> execute(const VectorInstruction& instruction, UbMemory& ub, VectorResults& results,
                                  std::vector<Access>& accesses) {
  VectorState state{ub, results, accesses};
  instruction.op->behaviour->execute(instruction, state);
  return std::move(state.fault);
}

}  // namespace aivsim::isa
