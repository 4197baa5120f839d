// The APIs that move, filter or quantise elements.
#include "aivsim/layout.h"
#include "tests/highlevel/bench.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

/// Distinct enough to tell places apart, and exact in every type.
Values labels(uint32_t rows, uint32_t columns) { return uniform(DType::s32, rows, columns, 1, 127); }

/// A row of zeros, into which `fill` puts its elements.
Values scattered(uint32_t count, const std::function<void(std::vector<double>&)>& fill) {
  std::vector<double> data(count);
  fill(data);
  return data;
}

Values coin_flips(uint32_t rows, uint32_t columns) { return uniform(DType::s32, rows, columns, 0, 2, 1); }

template <typename T, typename Mask>
void check_select(uint32_t rows, uint32_t columns, uint32_t mask_pitch) {
  CAPTURE(rows, columns, mask_pitch, sizeof(Mask));
  const Values flips = coin_flips(rows, columns);
  Values x = uniform(type_of<T>, rows, columns, -9, 9);
  x.data[0] = x.data[1] = x.data[2] = std::numeric_limits<double>::quiet_NaN();
  TmpRange range;
  GetSelectWithBytesMaskMaxMinTmpSize(shape_of({rows, columns}), shape_of({1}), sizeof(T), shape_of({rows, mask_pitch}),
                                      sizeof(Mask), true, range.max, range.min);
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& mask = bench.in<Mask>(flips.map([](double flip) { return flip * std::numeric_limits<Mask>::max(); }),
                                    mask_pitch, mask_pitch != columns);
  const auto& where_set = bench.out<T>(
      {rows, columns, [&](uint32_t row, uint32_t column) { return flips(row, column) != 0 ? 50 : x(row, column); }});
  const auto& where_clear = bench.out<T>(
      {rows, columns, [&](uint32_t row, uint32_t column) { return flips(row, column) == 0 ? 50 : x(row, column); }});
  bench.check_given(range, [&](auto& tmp) {
    const auto info = masked_rows<SelectWithBytesMaskShapeInfo>(rows, columns, mask_pitch);
    Select<T, Mask, false>(where_set, src, T(50), mask, tmp, info);
    SelectWithBytesMask(where_clear, T(50), src, mask, tmp, info);
  });
}

template <typename In, typename T, bool transposed>
void check_anti_quant(uint32_t groups) {
  constexpr uint32_t depth = 128;
  constexpr uint32_t channels = 64;
  CAPTURE(groups, transposed);
  const Values weights = uniform(type_of<In>, depth, channels, -8, 8);
  const Values scales = uniform(type_of<T>, groups, channels, 0.5, 2, 1);
  const Values offsets = uniform(DType::s32, groups, channels, -9, 9, 2);
  const auto laid_out = [](const Values& values) { return transposed ? values.transposed() : values; };
  const auto extents = [&](const Values& values) {
    return shape_of({laid_out(values).rows, laid_out(values).columns});
  };
  TmpRange range;
  GetAscendAntiQuantMaxMinTmpSize(extents(weights), extents(scales), transposed, ge::DT_INT8,
                                  std::is_same_v<T, half> ? ge::DT_FLOAT16 : ge::DT_BF16, range.max, range.min);
  Bench bench;
  const auto& src = bench.in<In>(laid_out(weights));
  const auto& scale = bench.in<T>(laid_out(scales));
  const auto& offset = bench.in<T>(laid_out(offsets));
  const auto& dst = bench.out<T>(laid_out({depth, channels, [&](uint32_t k, uint32_t n) {
                                             const uint32_t group = k / (depth / groups);
                                             return (weights(k, n) + offsets(group, n)) * scales(group, n);
                                           }}));
  const auto& by_scalars = bench.out<T>(laid_out(weights).map([](double weight) { return (weight + 3) * 0.75; }));
  const AntiQuantShapeInfo info = transposed ? AntiQuantShapeInfo{channels, groups, channels, groups}
                                             : AntiQuantShapeInfo{groups, channels, groups, channels};
  bench.check(range, [&](auto... tmp) {
    AscendAntiQuant<In, T, transposed>(dst, src, offset, scale, tmp..., depth, info);
    AscendAntiQuant<In, T, transposed>(by_scalars, src, T(3), T(0.75), tmp..., depth);
  });
}

}  // namespace

TEMPLATE_TEST_CASE("Broadcast repeats a column, a row or one value", "", float, half, int8_t, uint8_t) {
  using T = TestType;
  const auto [from_rows, from_columns, rows, columns] = GENERATE(table<uint32_t, uint32_t, uint32_t, uint32_t>(
      {{3, 1, 3, 32}, {21, 1, 21, 5}, {270, 1, 270, 33}, {2, 1, 2, 700}, {1, 96, 19, 96}, {1, 1, 3, 7}, {3, 5, 3, 5}}));
  CAPTURE(from_rows, from_columns, rows, columns);
  const Values x = labels(from_rows, from_columns);
  const uint32_t from[] = {from_rows, from_columns};
  const uint32_t to[] = {rows, columns};
  TmpRange range;
  GetBroadCastMaxMinTmpSize(platform, shape_of({from_rows, from_columns}), shape_of({rows, columns}), sizeof(T), false,
                            range.max, range.min);
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& dst =
      bench.out<T>({rows, columns, [&](uint32_t row, uint32_t column) { return x(row % x.rows, column % x.columns); }});
  bench.check(range, [&](auto... tmp) {
    x.columns == 1 ? Broadcast<T, 2, 1>(dst, src, to, from, tmp...) : BroadCast<T, 2, 0>(dst, src, to, from, tmp...);
  });
}

TEMPLATE_TEST_CASE("Pad fills rows up to a block, and UnPad packs them", "", float, half, uint16_t, int32_t) {
  using T = TestType;
  const auto [rows, columns, left] =
      GENERATE(table<uint32_t, uint32_t, uint16_t>({{16, 13, 0}, {16, 13, 3}, {3, 317, 1}, {272, 11, 2}}));
  CAPTURE(rows, columns, left);
  const uint32_t pitch = pitch_of<T>(columns);
  const auto right = static_cast<uint16_t>(pitch - columns - left);
  const Values x = labels(rows, columns);
  const auto padded = [&](uint32_t skipped) {
    return Values(x.rows, pitch, [&](uint32_t row, uint32_t column) {
      return column - skipped < x.columns ? x(row, column - skipped) : 200;
    });
  };
  TmpRange range;
  GetPadMaxMinTmpSize(shape_of({rows, columns}), sizeof(T), range.max, range.min);
  PadTiling tiling;
  Bench bench;
  SECTION("from packed rows") {
    PadTilingFunc(shape_of({rows, columns}), shape_of({rows, columns}), range.min, sizeof(T), tiling);
    PadParams params(left, right, 200);
    bench.mask_after = {(1U << 32 / sizeof(T)) - 1, 0};
    const auto& src = bench.in<T>(x);
    const auto& dst = bench.out<T>(padded(left));
    bench.check(range, [&](auto... tmp) { Pad(dst, src, params, tmp..., tiling); });
  }
  SECTION("from rows with unwritten ends") {
    PadTilingFunc(shape_of({rows, pitch}), shape_of({rows, columns}), range.min, sizeof(T), tiling);
    PadParams params(0, left + right, 200);
    bench.mask_after = {((1U << (left + right)) - 1) << (32 / sizeof(T) - left - right), 0};
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(padded(0));
    bench.check(range, [&](auto... tmp) { Pad(dst, src, params, tmp..., tiling); });
  }
  SECTION("UnPad") {
    UnPadTiling packing;
    GetUnPadMaxMinTmpSize(platform, shape_of({rows, pitch}), sizeof(T), range.max, range.min);
    UnPadTilingFunc(shape_of({rows, pitch}), range.min, sizeof(T), packing);
    UnPadParams params(0, left + right);
    const auto& src = bench.in<T>(x, pitch);
    const auto& dst = bench.out<T>(x);
    bench.check(range, [&](auto... tmp) { UnPad(dst, src, params, tmp..., packing); });
  }
}

TEMPLATE_TEST_CASE("Transpose moves attention heads between its layouts", "", float, half) {
  using T = TestType;
  constexpr uint32_t batches = 2;
  constexpr uint32_t heads = 4;
  constexpr uint32_t rows = 32;
  const uint32_t type = GENERATE(1, 2, 3, 4, 5, 6);
  const uint32_t width = GENERATE(32, 20);
  CAPTURE(type, width);
  const uint32_t pitch = isa::round_up(width, 16U);
  const uint32_t apart_size = batches * heads * rows * pitch;
  const uint32_t merged_size = batches * rows * heads * width;

  // Where element (batch, head, row, column) lies in each layout.
  const auto places = [&](uint32_t b, uint32_t n, uint32_t s, uint32_t c) {
    const uint32_t h = n * width + c;
    const uint32_t apart_nz = (((b * heads + n) * pitch / 16 + c / 16) * rows + s) * 16 + c % 16;
    const uint32_t merged_nz = ((b * heads * width / 16 + h / 16) * rows + s) * 16 + h % 16;
    return std::array<std::pair<uint32_t, uint32_t>, 6>{{
        {apart_nz, ((b * rows + s) * heads + n) * pitch + c},
        {apart_nz, (((b * rows + s) * pitch / 16 + c / 16) * heads + n) * 16 + c % 16},
        {merged_nz, apart_nz},
        {merged_nz, ((b * heads + n) * rows + s) * pitch + c},
        {apart_nz, (b * rows + s) * heads * width + h},
        {apart_nz, merged_nz},
    }}[type - 1];
  };
  const Values x = labels(batches * heads * rows, width);
  std::vector<double> before(type == 3 || type == 4 ? merged_size : apart_size);
  std::vector<double> after(type >= 5 ? merged_size : apart_size);
  for (uint32_t i = 0; i < x.data.size(); ++i) {
    const auto [from, to] = places(i / width / rows / heads, i / width / rows % heads, i / width % rows, i % width);
    before[from] = after[to] = x[i];
  }

  const ge::Shape shape = shape_of({batches, heads, rows, width});
  TmpRange range;
  GetTransposeMaxMinTmpSize(shape, sizeof(T), type, range.max, range.min);
  ConfusionTransposeTiling tiling;
  GetTransposeTilingInfo(shape, range.min, sizeof(T), type, tiling);
  Bench bench;
  const auto& src = bench.in<T>(before);
  const auto& dst = bench.out<T>(after);
  bench.check(range, [&](auto... tmp) { Transpose(dst, src, tmp..., static_cast<TransposeType>(type), tiling); });
}

TEMPLATE_TEST_CASE("Transpose flips a plain matrix", "", float, half) {
  const Values x = labels(48, 80);
  ConfusionTransposeTiling tiling;
  GetConfusionTransposeOnlyTilingInfo(shape_of({48, 80}), 0, sizeof(TestType), tiling);
  Bench bench;
  const auto& src = bench.in<TestType>(x);
  const auto& dst = bench.out<TestType>(x.transposed());
  bench.check({},
              [&](auto... tmp) { ConfusionTranspose(dst, src, tmp..., TransposeType::TRANSPOSE_ND2ND_ONLY, tiling); });
}

TEST_CASE("TransData blocks the channels with zeros for padding, and back") {
  constexpr uint32_t batches = 2;
  constexpr uint32_t channels = 19;
  constexpr uint32_t depth = 2;
  constexpr uint32_t area = 18;
  const Values x = labels(batches * channels * depth, area);
  const auto check_format = [&]<const TransDataConfig & there, const TransDataConfig & back>(uint32_t size,
                                                                                             const auto& place) {
    const Values blocked = scattered(size, [&](std::vector<double>& data) {
      for (uint32_t i = 0; i < x.data.size(); ++i)
        data[place(i / area / depth / channels, i / area / depth % channels, i / area % depth, i % area)] = x[i];
    });
    const auto layout = MakeLayout(MakeShape(batches, channels, depth, 3, area / 3), MakeStride(0, 0, 0, 0, 0));
    const TransDataParams<decltype(layout), decltype(layout)> params{layout, layout};
    TmpRange range;
    REQUIRE(GetTransDataMaxMinTmpSize(platform, shape_of({batches, channels, depth, 3, area / 3}), {}, ge::DT_FLOAT16,
                                      there, range.max, range.min));
    Bench bench;
    const auto& src = bench.in<half>(x, 32);
    const auto& dst = bench.out<half>(blocked);
    const auto& restored = bench.out<half>(x, {}, 32);
    bench.check(range, [&](auto... tmp) {
      TransData<there>(dst, src, tmp..., params);
      TransData<back>(restored, dst, tmp..., params);
    });
  };
  static constexpr TransDataConfig to_blocks{DataFormat::NCDHW, DataFormat::NDC1HWC0};
  static constexpr TransDataConfig from_blocks{DataFormat::NDC1HWC0, DataFormat::NCDHW};
  static constexpr TransDataConfig to_fractal{DataFormat::NCDHW, DataFormat::FRACTAL_Z_3D};
  static constexpr TransDataConfig from_fractal{DataFormat::FRACTAL_Z_3D, DataFormat::NCDHW};
  check_format.operator()<to_blocks, from_blocks>(
      batches * depth * 2 * area * 16, [](uint32_t n, uint32_t c, uint32_t d, uint32_t point) {
        return (((n * depth + d) * 2 + c / 16) * area + point) * 16 + c % 16;
      });
  check_format.operator()<to_fractal, from_fractal>(depth * 2 * area * 16 * 16,
                                                    [](uint32_t n, uint32_t c, uint32_t d, uint32_t point) {
                                                      return (((d * 2 + c / 16) * area + point) * 16 + n) * 16 + c % 16;
                                                    });
}

TEMPLATE_TEST_CASE("Select puts a scalar where a mask of any width says", "", float, half) {
  const uint32_t narrowest = 32 / sizeof(TestType);
  check_select<TestType, bool>(1, 32, 32);
  check_select<TestType, uint8_t>(5, 3 * narrowest, 64);
  check_select<TestType, uint8_t>(40, 224, 224);
  check_select<TestType, int16_t>(20, 160, 176);
  check_select<TestType, uint32_t>(3, 1600, 1608);
}

TEMPLATE_TEST_CASE("DropOut keeps and scales what a mask of bytes or bits says", "", float, half) {
  using T = TestType;
  const auto [rows, columns, mask_pitch] = GENERATE(table<uint32_t, uint32_t, uint32_t>(
      {{3, 96, 96}, {7, 48, 64}, {5, 38, 64}, {4, 256, 32}, {5, 48, 32}, {16, 16, 2}}));
  CAPTURE(rows, columns, mask_pitch);
  const Values x = uniform(type_of<T>, rows, columns, -9, 9);
  const Values flips = coin_flips(rows, columns);
  const Values bits(rows, columns / 8, [&](uint32_t row, uint32_t byte) {
    double packed = 0;
    for (uint32_t bit = 0; bit < 8; ++bit) packed += flips(row, 8 * byte + bit) * (1U << bit);
    return packed;
  });
  const auto info = masked_rows<DropOutShapeInfo>(rows, columns, mask_pitch);
  TmpRange range;
  GetDropOutMaxMinTmpSize(shape_of({rows, columns}), sizeof(T), false, range.max, range.min);
  Bench bench;
  const auto& src = bench.in<T>(x);
  const auto& mask =
      bench.in<uint8_t>(mask_pitch < columns ? bits : flips, mask_pitch % 32 == 0 ? mask_pitch : 0, columns % 8 != 0);
  const auto& dst = bench.out<T>(
      {rows, columns, [&](uint32_t row, uint32_t column) { return x(row, column) * flips(row, column) / 0.8; }},
      few_roundings<T>);
  bench.check(range, [&](auto... tmp) { DropOut(dst, src, mask, tmp..., 0.8f, info); });
}

TEMPLATE_TEST_CASE("AscendQuant scales in half, rounds to even and saturates", "", float, half) {
  using T = TestType;
  constexpr uint32_t rows = 5;
  constexpr uint32_t channels = 96;
  Values x = uniform(type_of<T>, rows, channels, -90, 90);
  std::copy_n(std::array{0.25, 0.75, -1e9, 1e9}.begin(), 4, x.data.begin());
  x = x.rounded(type_of<T>);
  const Values scales = uniform(DType::f16, 1, channels, 0.5, 2, 1);
  const Values offsets = uniform(DType::f16, 1, channels, -9, 9, 2);
  const auto quantized = [](double value, double scale, double offset) {
    const auto in_half = [](double exact) { return static_cast<double>(half(exact)); };
    return std::clamp(std::nearbyint(in_half(in_half(in_half(value) * scale) + offset)), -128.0, 127.0);
  };
  TmpRange range;
  GetAscendQuantMaxMinTmpSize(shape_of({rows, channels}), sizeof(T), range.max, range.min);
  Bench bench;
  const auto& src = bench.in<T>(x);
  // Parameters in float become half where they lie, so they serve one call.
  const auto& scale = bench.in<T>(scales, 0, true);
  const auto& second_scale = bench.in<T>(scales, 0, true);
  const auto& offset = bench.in<T>(offsets, 0, true);
  const auto& per_tensor = bench.out<int8_t>(x.map([&](double value) { return quantized(value, 2, 4); }));
  const auto& per_channel = bench.out<int8_t>(
      {rows, channels, [&](uint32_t row, uint32_t n) { return quantized(x(row, n), scales[n], offsets[n]); }});
  const auto& one_offset =
      bench.out<int8_t>({rows, channels, [&](uint32_t row, uint32_t n) { return quantized(x(row, n), scales[n], 4); }});
  bench.check(range, [&](auto... tmp) {
    AscendQuant(per_tensor, src, tmp..., 2.0f, 4.0f);
    AscendQuant(per_channel, src, tmp..., scale, offset);
    AscendQuant(one_offset, src, tmp..., second_scale, T(4));
  });
}

constexpr AscendQuantConfig quant_by_tensor{64, 0, 0, 512};
constexpr AscendQuantConfig quant_by_channel{64, 32, 32, 0};
constexpr AscendQuantConfig quant_incomplete{64, 0, 0, 0};

TEST_CASE("AscendQuant takes its counts from a config that has them") {
  const Values x = uniform(DType::s8, 1, 128, -50, 50);
  const Values scales(1, 64, [](uint32_t, uint32_t n) { return n < 32 ? 2 : 1; });
  const auto doubled = [&](uint32_t count) {
    return Values(1, 128, [&](uint32_t, uint32_t n) { return n < count ? 2 * x[n] : x[n]; });
  };
  Bench bench;
  const auto& src = bench.in<half>(x);
  const auto& scale = bench.in<half>(scales);
  const auto& first = bench.in_out<int8_t>(x, doubled(64));
  const auto& second = bench.in_out<int8_t>(x, doubled(64));
  const auto& third = bench.in_out<int8_t>(x, doubled(128));
  bench.check({512, 512}, [&](auto... tmp) {
    AscendQuant<half, false, quant_by_tensor>(first, src, tmp..., 2.0f, 0.0f);
    AscendQuant<half, false, quant_by_channel>(second, src, tmp..., scale, half(0));
    AscendQuant<half, false, quant_incomplete>(third, src, tmp..., 2.0f, 0.0f);
  });
}

TEST_CASE("AscendDequant's count runs through rows that are as long as the scales") {
  const uint32_t count = GENERATE(8, 16, 41, 64);
  CAPTURE(count);
  const Values x = uniform(DType::s32, 4, 16, -99, 99);
  const Values scales = uniform(DType::bf16, 1, 16, 0.5, 2);
  const auto scaled = [&](uint32_t leading) {
    return Values(4, 16,
                  [&](uint32_t row, uint32_t n) { return x(row, n) * (row * 16 + n < leading ? scales[n] : 1); });
  };
  TmpRange range;
  GetAscendDequantMaxMinTmpSize(shape_of({4, 16}), 4, range.max, range.min);
  Bench bench;
  const auto& src = bench.in<int32_t>(x);
  const auto& scale = bench.in<float>(scales);
  const auto& counted = bench.in_out<float>(x, scaled(count));
  const auto& whole = bench.out<float>(scaled(64));
  bench.check(range, [&](auto... tmp) {
    AscendDequant(counted, src, scale, tmp..., count);
    AscendDequant<float, float, DeQuantMode::DEQUANT_WITH_MULTI_ROW>(whole, src, scale, tmp...);
  });
}

TEMPLATE_TEST_CASE("AscendDequant scales each column", "", float, half, bfloat16_t) {
  using T = TestType;
  using Scale = std::conditional_t<std::is_same_v<T, half>, uint64_t, T>;
  const auto [rows, pitch, columns] =
      GENERATE(table<uint32_t, uint32_t, uint32_t>({{4, 8, 8}, {7, 200, 197}, {1, 64, 61}}));
  CAPTURE(rows, pitch, columns);
  const Values x = uniform(DType::s32, rows, columns, -20000, 20000);
  const Values scales = uniform(DType::bf16, 1, columns, 0.01, 2, 1);
  TmpRange range;
  GetAscendDequantMaxMinTmpSize(shape_of({rows, pitch}), 4, range.max, range.min);
  const DequantParams params{rows, pitch, columns};
  Bench bench;
  const auto& src = bench.in<int32_t>(x, pitch);
  const auto& scale = bench.in<Scale>(scales.map(
      [](double value) { return sizeof(Scale) == 8 ? isa::bits_of_float(static_cast<float>(value)) : value; }));
  const auto& dst =
      bench.out<T>({rows, columns, [&](uint32_t row, uint32_t column) { return x(row, column) * scales[column]; }}, {},
                   pitch_of<T>(pitch));
  bench.check(range, [&](auto... tmp) { AscendDequant(dst, src, scale, tmp..., params); });
}

TEST_CASE("AscendAntiQuant takes scales by tensor, channel and group") {
  const uint32_t groups = GENERATE(1, 2);
  check_anti_quant<int8_t, half, false>(groups);
  check_anti_quant<int8_t, bfloat16_t, false>(groups);
  check_anti_quant<int8_t, bfloat16_t, true>(groups);
  check_anti_quant<int4b_t, half, true>(groups);
  check_anti_quant<int4b_t, bfloat16_t, false>(groups);
}

}  // namespace aivsim::test
