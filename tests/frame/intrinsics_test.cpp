// Kernels on raw pointers: the compiler's intrinsics and the C API.
#include "c_api/asc_simd.h"
#include "tests/frame/checked_rig.h"

using namespace aivsim::test;

namespace {

template <typename T>
T* ub_pointer(uint32_t address) {
  return reinterpret_cast<T*>(get_imm(address));
}

/// Gives `compute` 64 floats that count from 0, and returns the first `count` of those it writes.
std::vector<float> computed(uint32_t count, const std::function<void(float* result, float* x)>& compute) {
  CheckedRig rig;
  const auto input = rig.gm(counting<float>(64)), output = rig.gm<float>(count);
  const auto run = rig.check([&] {
    copy_gm_to_ubuf(ub_pointer<float>(0), input.data, 0, 1, 8, 0, 0);
    pipe_barrier(PIPE_ALL);
    compute(ub_pointer<float>(256), ub_pointer<float>(0));
    pipe_barrier(PIPE_ALL);
    copy_ubuf_to_gm_align_b32(output.data, ub_pointer<float>(256), 0, 1, 4 * count, 0, 0, 0, 0);
  });
  CHECK(run.codes() == no_findings);
  return output.read();
}

using Floats = std::vector<float>;

}  // namespace

TEST_CASE("Vector intrinsics work under the mask register") {
  CHECK(computed(4, [](float* y, float* x) {
          vector_dup(y, -1, 1, 1, 1, 8, 0);
          set_vector_mask(0, 0b1010);
          vmuls(y, x, 3, 1, 1, 1, 8, 8);
          set_mask_count();
          set_vector_mask(0, 2);
          vsub(y, y, x + 8, 1, 1, 1, 1, 8, 8, 8);
          set_mask_norm();
        }) == Floats{-9, -6, -1, 9});
}

TEST_CASE("A conversion's suffix chooses its rounding") {
  const auto halves = [](auto convert) {
    return computed(4, [=](float* y, float* x) {
      vmuls(x, x, 0.5f, 1, 1, 1, 8, 8);
      convert(reinterpret_cast<int32_t*>(x), x, 1, 1, 1, 8, 8, aivsim::isa::Loc::here());
      vconv_s322f32(y, reinterpret_cast<int32_t*>(x), 1, 1, 1, 8, 8);
    });
  };
  CHECK(halves(vconv_f322s32r) == Floats{0, 0, 1, 2});
  CHECK(halves(vconv_f322s32f) == Floats{0, 0, 1, 1});
  CHECK(halves(vconv_f322s32a) == Floats{0, 1, 1, 2});
}

TEST_CASE("Intrinsics compare, select, reduce and gather") {
  CHECK(computed(4, [](float* y, float* x) {
          vector_dup(y, 2, 1, 1, 1, 8, 0);
          vcmp_lt(x, y, 1, 1, 1, 1, 8, 8, 8);
          vsel(y, x, y, 1, 1, 1, 1, 8, 8, 8);
        }) == Floats{0, 1, 2, 2});
  CHECK(computed(1, [](float* y, float* x) { vcadd(y, x, 1, 1, 1, 8, false); }) == Floats{2016});
  CHECK(computed(1, [](float* y, float* x) { vcmax(y, x, 1, 1, 1, 8, Order_t::ONLY_VALUE); }) == Floats{63});
  CHECK(computed(2, [](float* y, float* x) { vcgadd(y, x, 1, 1, 1, 8); }) == Floats{28, 92});
  CHECK(computed(2, [](float* y, float* /*x*/) {
          vector_dup(ub_pointer<uint32_t>(512), 8, 1, 1, 1, 8, 0);
          vgather(reinterpret_cast<uint32_t*>(y), ub_pointer<uint32_t>(512), 32, 8, 1);
        }) == Floats{10, 10});
  int64_t kept = 0;
  CHECK(computed(3, [&](float* y, float* x) {
          auto* bits = ub_pointer<uint32_t>(512);
          vcmpvs_ge(reinterpret_cast<uint8_t*>(bits), x, 61, 1, 1, 1, 8, 8);
          vreducev2(reinterpret_cast<uint32_t*>(y), reinterpret_cast<uint32_t*>(x), bits, 1, 1, 0, 8, 0);
          kept = get_rsvd_cnt();
        }) == Floats{61, 62, 63});
  CHECK(kept == 3);
}

TEST_CASE("The C API computes by count and by repeats") {
  CHECK(computed(3, [](float* y, float* x) {
          asc_duplicate(y, 10.0f, 1, 1, 8);
          asc_sync_pipe(PIPE_V);
          asc_add_sync(y, y, x, 2);
        }) == Floats{10, 11, 10});
}

TEST_CASE("The C API converts between widths, with the rounding that its suffix names") {
  CHECK(computed(4, [](float* y, float* x) {
          auto* halves = ub_pointer<half>(512);
          auto* nibbles = ub_pointer<int4b_t>(768);
          asc_mul_scalar_sync(x, x, 0.5F, 64);
          asc_float2half_sync(halves, x, 64);
          asc_half2int4_ru_sync(nibbles, halves, 64);
          asc_int42half_sync(halves, nibbles, 64);
          asc_half2float_sync(y, halves, 64);
        }) == Floats{0, 1, 1, 2});
  CHECK(computed(4, [](float* y, float* x) {
          auto* halves = ub_pointer<half>(512);
          asc_sub_scalar_sync(y, x, 2, 64);
          asc_add_relu_sync(halves, y, x, 64);
          asc_fma_sync(y, halves, halves, 64);
        }) == Floats{-2, -1, 4, 17});
}

TEST_CASE("The C API reduces, compares and gathers") {
  CHECK(computed(2, [](float* y, float* x) { asc_datablock_reduce_max_sync(y, x, 16); }) == Floats{7, 15});
  CHECK(computed(1, [](float* y, float* x) { asc_repeat_reduce_sum_sync(y, x, 5); }) == Floats{10});
  CHECK(computed(2, [](float* y, float* x) {
          auto* bits = ub_pointer<uint32_t>(512);
          asc_gt_scalar_sync(reinterpret_cast<uint8_t*>(bits), x, 61, 1, 1, 1, 8, 8);
          asc_squeeze(reinterpret_cast<uint32_t*>(y), reinterpret_cast<uint32_t*>(x), bits, 1, 1, 1, 1, 8, 8, 0);
        }) == Floats{62, 63});
  CHECK(computed(2, [](float* y, float* x) {
          asc_duplicate_sync(ub_pointer<uint32_t>(512), 12, 2);
          asc_gather_sync(y, x + 8, ub_pointer<uint32_t>(512), 2);
        }) == Floats{11, 11});
}

TEST_CASE("The C API transposes the blocks that its address registers name") {
  CHECK(computed(3, [](float* y, float* x) {
          float *to[16], *from[16];
          for (ptrdiff_t block = 0; block < 16; ++block) {
            to[block] = block == 0 ? y : ub_pointer<float>(1024) + block * 8;
            from[block] = x + block % 8 * 8;
          }
          asc_set_va_reg(VA0, to), asc_set_va_reg(VA1, to + 8), asc_set_va_reg(VA2, from),
              asc_set_va_reg(VA3, from + 8);
          asc_transto5hd_b32_sync(VA0, VA2, 1, 0, 0);
        }) == Floats{0, 8, 16});
}

TEST_CASE("The control register holds the mask's mode and the saturation flags") {
  int64_t counting = 0;
  bool saturates = false;
  Rig().launch([&] {
    asc_set_mask_count();
    counting = asc_get_ctrl() >> 56 & 1;
    asc_set_ctrl(asc_set_nthbit(asc_clear_nthbit(asc_get_ctrl(), 56), 53));
    saturates = AscendC::GetSaturationFlag<AscendC::SaturationMode::INT>();
  });
  CHECK(counting == 1);
  CHECK(saturates);
}

TEST_CASE("The library's internal names do what its public ones do") {
  using namespace AscendC;
  CheckedRig rig;
  const auto input = rig.gm(counting<uint16_t>(256)), output = rig.gm<uint16_t>(3);
  const auto run = rig.check([&] {
    PRELOAD(1);
    uint16_t *rows[16], *columns[16];
    for (uint32_t i = 0; i < 16; ++i) {
      rows[i] = ub_pointer<uint16_t>(0) + i * AscendCUtils::GetC0Count(2);
      columns[i] = rows[i] + 256;
    }
    DataCopyPadGm2UBImpl(rows[0], input.data, {1, 510, 0, 0, 0}, {true, 0, 1, 0});
    pipe_barrier(PIPE_ALL);
    TransDataTo5HDImpl(columns, rows, {false, false, 1, 0, 0});
    pipe_barrier(PIPE_ALL);
    DataCopyPadUB2GMImpl(output.data, columns[1], {1, 6, 0, 0, 0});
  });
  CHECK(run.codes() == no_findings);
  CHECK(output.read() == std::vector<uint16_t>{1, 17, 33});
  STATIC_REQUIRE(std::is_same_v<decltype(GetAccVal()), int64_t>);
}

TEST_CASE("The library's internal names set the mask, and fill by count") {
  using namespace AscendC;
  CheckedRig rig;
  const auto output = rig.gm<float>(72);
  const auto run = rig.check([&] {
    auto* values = ub_pointer<float>(0);
    DuplicateImpl<float>(values, 1, 72);
    AscendCUtils::SetMaskCount<float>();
    AscendCUtils::SetMask<float>(0, 70);
    vector_dup(values, 2, 1, 1, 1, 8, 0);
    AscendCUtils::SetMaskNorm<float>();
    AscendCUtils::ResetMask();
    vector_dup(values, 3, 1, 1, 1, 8, 0);
    pipe_barrier(PIPE_ALL);
    DataCopyUB2GMImpl(output.data, values, {1, 9, 0, 0});
  });
  std::vector<float> expected(64, 3);
  expected.resize(70, 2);
  expected.resize(72, 1);
  CHECK(run.codes() == no_findings);
  CHECK(output.read() == expected);
}

TEST_CASE("The compiler inserts no syncs for the C API") {
  const auto twice = [](bool through_c_api) {
    return codes_of([=] {
      auto* x = ub_pointer<float>(0);
      for (int time = 0; time < 2; ++time) {
        through_c_api ? asc_duplicate(x, 1.0f, 64) : vector_dup(x, 1, 1, 1, 1, 8, 0);
      }
    });
  };
  CHECK(twice(false) == no_findings);
  CHECK(twice(true) == Strings{"write-after-write"});
}

TEST_CASE("A pointer that is not in UB ends the launch") {
  CHECK(codes_of([] { vector_dup(reinterpret_cast<float*>(0x30020), 1, 1, 1, 1, 8, 0); }) == Strings{"out-of-bounds"});
}
