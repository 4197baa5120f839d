// The instructions of the Vector pipe, one row each. Whoever includes this defines AIVSIM_INSTRUCTION, which takes:
//   the mnemonic
//   its CostClass, to which a chip file gives cycles
//   its Behaviour, which walks the operands, and its DstUse (isa/vector/operations.h)
//   its loop for some `types`, or null if the Behaviour needs none (isa/vector/simd/formulas.h)
// clang-format off
AIVSIM_INSTRUCTION(vadd, arithmetic, lane_by_lane, accumulator, on_numbers(types, LANE(in.a() + in.b())))
AIVSIM_INSTRUCTION(vsub, arithmetic, lane_by_lane, accumulator, on_numbers(types, LANE(in.a() - in.b())))
AIVSIM_INSTRUCTION(vmul, arithmetic, lane_by_lane, accumulator, on_numbers(types, LANE(in.a() * in.b())))
AIVSIM_INSTRUCTION(vdiv, transcendental, lane_by_lane, written, on_floats(types, LANE(in.a() / in.b())))
AIVSIM_INSTRUCTION(vmax, compare, lane_by_lane, accumulator, on_numbers<wraps>(types, LANE(larger(in.a(), in.b()))))
AIVSIM_INSTRUCTION(vmin, compare, lane_by_lane, accumulator, on_numbers<wraps>(types, LANE(smaller(in.a(), in.b()))))
AIVSIM_INSTRUCTION(vadds, arithmetic, lane_by_lane, written, on_numbers(types, LANE(in.a() + in.scalar)))
AIVSIM_INSTRUCTION(vmuls, arithmetic, lane_by_lane, written, on_numbers(types, LANE(in.a() * in.scalar)))
AIVSIM_INSTRUCTION(vmaxs, simple, lane_by_lane, written, on_numbers<wraps>(types, LANE(larger(in.a(), in.scalar))))
AIVSIM_INSTRUCTION(vmins, simple, lane_by_lane, written, on_numbers<wraps>(types, LANE(smaller(in.a(), in.scalar))))
AIVSIM_INSTRUCTION(vabs, simple, lane_by_lane, written, on_floats(types, LANE(magnitude(in.a()))))
AIVSIM_INSTRUCTION(vrelu, simple, lane_by_lane, written, on_floats_and<int32_t, wraps>(types, LANE(relu(in.a()))))
AIVSIM_INSTRUCTION(vlrelu, arithmetic, lane_by_lane, written,
    on_floats(types, LANE(in.a() < 0.0F ? in.a() * in.scalar : in.a())))
AIVSIM_INSTRUCTION(vexp, transcendental, lane_by_lane, written, on_floats(types, LANE(exponential(in.a()))))
AIVSIM_INSTRUCTION(vln, transcendental, lane_by_lane, written, on_floats(types, LANE(logarithm(in.a()))))
AIVSIM_INSTRUCTION(vsqrt, transcendental, lane_by_lane, written, on_floats(types, LANE(square_root(in.a()))))
AIVSIM_INSTRUCTION(vrec, simple, lane_by_lane, written, on_floats(types, LANE(reciprocal_estimate(in.a()))))
AIVSIM_INSTRUCTION(vrsqrt, simple, lane_by_lane, written, on_floats(types, LANE(reciprocal_root_estimate(in.a()))))
AIVSIM_INSTRUCTION(vaddrelu, arithmetic, lane_by_lane, accumulator,
    on_floats_and<int16_t>(types, LANE(relu(in.a() + in.b()))))
AIVSIM_INSTRUCTION(vsubrelu, arithmetic, lane_by_lane, accumulator,
    on_floats_and<int16_t>(types, LANE(relu(in.a() - in.b()))))
AIVSIM_INSTRUCTION(vaxpy, arithmetic, lane_by_lane, read,
    on_accumulators(types, LANE(in.as_dst(in.a() * in.scalar) + in.dst())))
AIVSIM_INSTRUCTION(vmla, multiply_add, lane_by_lane, read,
    on_accumulators(types, LANE(in.as_dst(in.a() * in.b()) + in.dst())))
AIVSIM_INSTRUCTION(vmadd, multiply_add, lane_by_lane, read,
    on_floats(types, LANE(in.as_dst(in.a() * in.dst()) + in.b())))
AIVSIM_INSTRUCTION(vmaddrelu, multiply_add, lane_by_lane, read,
    on_floats(types, LANE(relu(in.as_dst(in.a() * in.dst()) + in.b()))))
AIVSIM_INSTRUCTION(vnot, simple, lane_by_lane, written, on_bits<int16_t, uint16_t>(types, LANE(~in.a())))
AIVSIM_INSTRUCTION(vand, logic, lane_by_lane, written, on_bits<int16_t, uint16_t>(types, LANE(in.a() & in.b())))
AIVSIM_INSTRUCTION(vor, logic, lane_by_lane, written, on_bits<int16_t, uint16_t>(types, LANE(in.a() | in.b())))
AIVSIM_INSTRUCTION(vshl, simple, lane_by_lane, written,
    on_bits<int16_t, uint16_t, int32_t, uint32_t>(types, ShiftedLeft{}))
AIVSIM_INSTRUCTION(vshr, simple, lane_by_lane, written,
    on_bits<int16_t, uint16_t, int32_t, uint32_t>(types, ShiftedRight{}))
AIVSIM_INSTRUCTION(vector_dup, duplicate, lane_by_lane, written,
    by_width(types, fill_loop<uint16_t>, fill_loop<uint32_t>))
AIVSIM_INSTRUCTION(vcopy, copy, lane_by_lane, written, by_width(types, copy_loop<uint16_t>, copy_loop<uint32_t>))
AIVSIM_INSTRUCTION(vconv, simple, lane_by_lane, written, cast_loop(types))
AIVSIM_INSTRUCTION(vconv_deq, simple, lane_by_lane, written,
    on_float<half, int32_t>(types, LANE(in.a() * scalar_in_every_lane<half>(in.work.scalar))))
AIVSIM_INSTRUCTION(vconv_deqs162b8, simple, lane_by_lane, written, dequantizing(types))
AIVSIM_INSTRUCTION(vconv_vdeqs162b8, dequantize, lane_by_lane, written, dequantizing(types))
AIVSIM_INSTRUCTION(vaddreluconv, arithmetic, lane_by_lane, written,
    on_narrowing_pairs(types, LANE(relu_without_nan(in.as_src(in.a() + in.b())))))
AIVSIM_INSTRUCTION(vsubreluconv, arithmetic, lane_by_lane, written,
    on_narrowing_pairs(types, LANE(relu_without_nan(in.as_src(in.a() - in.b())))))
AIVSIM_INSTRUCTION(vmulconv, arithmetic, lane_by_lane, written,
    on_halves_to_bytes(types, LANE(in.as_src(in.a() * in.b()))))
AIVSIM_INSTRUCTION(vcmp, compare, comparing, written, comparison(types))
AIVSIM_INSTRUCTION(vcmpv, compare, comparing, written, comparison(types))
AIVSIM_INSTRUCTION(vcmpvs, simple, comparing, written, comparison(types))
AIVSIM_INSTRUCTION(vsel, compare, selecting, written, by_width(types, select_loop<uint16_t>, select_loop<int32_t>))
AIVSIM_INSTRUCTION(set_cmpmask, set_register, moving_compare_mask, written, nullptr)
AIVSIM_INSTRUCTION(get_cmpmask, set_register, moving_compare_mask, written, nullptr)
AIVSIM_INSTRUCTION(vcadd, repeat_sum, reducing, written, folding(types, Sum{}))
AIVSIM_INSTRUCTION(vcmax, repeat_extreme, reducing, written, folding(types, Larger{}))
AIVSIM_INSTRUCTION(vcmin, repeat_extreme, reducing, written, folding(types, Smaller{}))
AIVSIM_INSTRUCTION(vcgadd, block_reduce, reducing, written, folding(types, Sum{}))
AIVSIM_INSTRUCTION(vcgmax, block_reduce, reducing, written, folding(types, Larger{}))
AIVSIM_INSTRUCTION(vcgmin, block_reduce, reducing, written, folding(types, Smaller{}))
AIVSIM_INSTRUCTION(vcpadd, pair_sum, reducing, written, folding(types, Sum{}))
AIVSIM_INSTRUCTION(copy_ubuf_to_ubuf, copy, copying_rows, written, nullptr)
AIVSIM_INSTRUCTION(vcopy_rows, copy, copying_rows, written, nullptr)
AIVSIM_INSTRUCTION(vbrcb, copy, broadcasting, written, nullptr)
AIVSIM_INSTRUCTION(vgather, gather, gathering, written, nullptr)
AIVSIM_INSTRUCTION(vgatherb, gather_blocks, gathering, written, nullptr)
AIVSIM_INSTRUCTION(vreducev2, gather_mask, compacting, written, nullptr)
AIVSIM_INSTRUCTION(vtranspose, transpose, transposing, written, nullptr)
AIVSIM_INSTRUCTION(scatter_vnchwconv, transpose, transposing, written, nullptr)
AIVSIM_INSTRUCTION(vbitsort, sort, sorting, written, nullptr)
AIVSIM_INSTRUCTION(vmrgsort4, sort, merging, written, nullptr)
// clang-format on
#undef AIVSIM_INSTRUCTION
