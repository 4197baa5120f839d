// The operations that move elements without changing them: fills, copies, gathers, transposes and sorts.

#include "aivsim/copy.h"
#include "tests/vector/trial.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

template <typename Visit>
void for_each_lane(const Coverage& coverage, const Visit& visit) {
  for (uint32_t repeat = 0; repeat < coverage.repeats; ++repeat) {
    for (uint32_t lane = 0; lane < coverage.per_repeat; ++lane) {
      if (coverage.has(repeat, lane)) visit(repeat, lane);
    }
  }
}

TEMPLATE_TEST_CASE("Duplicate, Copy and Brcb move any bits under any mask and strides", "", bfloat16_t, uint32_t) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  constexpr uint32_t lanes = 256 / sizeof(T);
  Dice dice(8);
  const Memory before = Dice::memory();
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    const Coverage coverage = dice.coverage(lanes);
    const Strided dst = dice.strided(0, type, coverage, true), src = dice.strided(1, type, coverage, false);
    const uint64_t scalar = dice.word();
    Memory filled = before, copied = before, spread = before;
    for_each_lane(coverage, [&](uint32_t repeat, uint32_t lane) {
      filled.set_bits(type, dst.bit(type, repeat, lane), scalar);
      copied.set_bits(type, dst.bit(type, repeat, lane), copied.bits(type, src.bit(type, repeat, lane)));
    });
    for_each_lane({Coverage::Form::lanes, lanes, coverage.repeats, lanes, {}}, [&](uint32_t repeat, uint32_t lane) {
      spread.set_bits(type, dst.bit(type, repeat, lane),
                      spread.element(type, src.address, repeat * 8 + lane * 8 / lanes));
    });
    const auto to = at<T>(dst.address), from = at<T>(src.address);
    require_same(attempt(before,
                         [&] {
                           if (coverage.form == Coverage::Form::count)
                             return Duplicate(to, vec::scalar_of_bits<T>(scalar), coverage.number);
                           Duplicate(to, vec::scalar_of_bits<T>(scalar), mask_for(coverage), coverage.repeats,
                                     dst.block_stride, dst.repeat_stride);
                         }),
                 filled);
    require_same(
        attempt(before,
                [&] { Brcb(to, from, coverage.repeats, BrcbRepeatParams(dst.block_stride, dst.repeat_stride)); }),
        spread);
    if (coverage.form != Coverage::Form::lanes && coverage.form != Coverage::Form::bits) continue;
    require_same(
        attempt(before,
                [&] {
                  Copy(to, from, mask_for(coverage), coverage.repeats,
                       CopyRepeatParams(dst.block_stride, src.block_stride, dst.repeat_stride, src.repeat_stride));
                }),
        copied);
  }
}

TEST_CASE("In counter mode the count of Copy is that of each repeat") {
  const uint16_t block_stride = GENERATE(0, 1, 2);
  Memory expected = Dice::memory();
  const Strided dst{0, 1, 20}, src{region1, block_stride, 3};
  for_each_lane({Coverage::Form::lanes, 150, 4, 150, {}}, [&](uint32_t row, uint32_t lane) {
    expected.set_bits(DType::u32, dst.bit(DType::u32, row, lane),
                      expected.bits(DType::u32, src.bit(DType::u32, row, lane)));
  });
  require_same(
      attempt(Dice::memory(),
              [&] {
                SetMaskCount();
                SetVectorMask<float, MaskMode::COUNTER>(150);
                Copy<float, false>(at<float>(0), at<float>(region1), MASK_PLACEHOLDER, 4, {1, block_stride, 20, 3});
              }),
      expected);
}

TEST_CASE("DataCopy within UB runs on the Vector pipe, with gaps between its bursts") {
  Memory expected = Dice::memory();
  for (uint32_t burst = 0; burst < 3; ++burst) {
    for (uint32_t byte = 0; byte < 64; ++byte)
      expected.set_element(DType::u8, burst * 192, byte, expected.element(DType::u8, region1 + burst * 96, byte));
  }
  const Trial trial = attempt(Dice::memory(), [] {
    DataCopy(at<int8_t>(0), at<int8_t>(region1), DataCopyParams{3, 2, 1, 4});
  });
  require_same(trial, expected);
  CHECK(trial.sequence() == "copy_ubuf_to_ubuf");
}

TEMPLATE_TEST_CASE("CreateVecIndex counts up from its first value", "", half, float, int16_t, int32_t) {
  constexpr DType type = isa::dtype_of<TestType>;
  constexpr uint32_t lanes = 256 / sizeof(TestType);
  Dice dice(9);
  for (int round = 0; round < 18; ++round) {
    CAPTURE(round);
    const Coverage coverage = dice.coverage(lanes, static_cast<Coverage::Form>(round % 3));
    const Strided dst = dice.strided(0, type, coverage, true);
    Memory expected = Dice::memory();
    for_each_lane(coverage, [&](uint32_t repeat, uint32_t lane) {
      expected.set_bits(type, dst.bit(type, repeat, lane), encode(type, repeat * lanes + lane - 70.0L));
    });
    require_values(attempt(Dice::memory(),
                           [&] {
                             if (coverage.form == Coverage::Form::count)
                               return CreateVecIndex(at<TestType>(dst.address), -70, coverage.number);
                             auto indices = at<TestType>(dst.address);
                             CreateVecIndex(indices, -70, mask_for(coverage), coverage.repeats, dst.block_stride,
                                            dst.repeat_stride);
                           }),
                   expected);
  }
}

TEMPLATE_TEST_CASE("Gather and Gatherb follow offsets in bytes", "", uint16_t, uint32_t) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  constexpr uint32_t lanes = 256 / sizeof(T), base = 6 * sizeof(T);
  Dice dice(10);
  Memory before = Dice::memory();
  for (uint32_t index = 0; index < 3 * lanes; ++index) {
    before.set_element(DType::u32, region2, index, dice.between(0, 1000) * sizeof(T));
    before.set_element(DType::u32, region3, index, uint64_t{dice.between(0, 100)} * 32);
  }
  before.forget_accesses();
  for (int round = 0; round < 18; ++round) {
    CAPTURE(round);
    const Coverage coverage = dice.coverage(lanes, static_cast<Coverage::Form>(round % 3));
    const Strided dst{64, 1, coverage.form == Coverage::Form::count ? 8 : dice.between(8, 12)};
    Memory elements = before;
    for_each_lane(coverage, [&](uint32_t repeat, uint32_t lane) {
      const uint32_t from = region1 + base + elements.element(DType::u32, region2, repeat * lanes + lane);
      elements.set_bits(type, dst.bit(type, repeat, lane), elements.element(type, from, 0));
    });
    const Trial trial = attempt(before, [&] {
      if (coverage.form == Coverage::Form::count)
        return Gather(at<T>(64), at<T>(region1), at<uint32_t>(region2), base, coverage.number);
      Gather(at<T>(64), at<T>(region1), at<uint32_t>(region2), base, mask_for(coverage), coverage.repeats,
             dst.repeat_stride);
    });
    require_values(trial, elements);
    CHECK(std::ranges::equal(elements.read, trial.after.read, std::less_equal{}));

    const Strided spaced = dice.strided(0, type, coverage, true);
    Memory blocks = before;
    for_each_lane({Coverage::Form::lanes, lanes, coverage.repeats, lanes, {}}, [&](uint32_t repeat, uint32_t lane) {
      const uint32_t from = region1 + blocks.element(DType::u32, region3, repeat * 8 + lane * 8 / lanes);
      blocks.set_bits(type, spaced.bit(type, repeat, lane), blocks.element(type, from, lane % (lanes / 8)));
    });
    require_same(attempt(before,
                         [&] {
                           Gatherb(at<T>(spaced.address), at<T>(region1), at<uint32_t>(region3), coverage.repeats,
                                   GatherRepeatParams(spaced.block_stride, spaced.repeat_stride));
                         }),
                 blocks);
  }
}

TEMPLATE_TEST_CASE("GatherMask packs the chosen lanes and counts them", "", uint16_t, uint32_t) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  Dice dice(12);
  for (uint32_t round = 0; round < 48; ++round) {
    CAPTURE(round);
    const auto pattern = static_cast<uint8_t>(round < 32 ? round % 8 : 0);
    const bool by_count = dice.chance(2);
    const uint32_t length = by_count ? dice.between(1, 300) : 256 / sizeof(T);
    const GatherMaskParams params(dice.between(0, 2), dice.between(1, 3), dice.between(0, 20), dice.between(0, 2));
    const Strided src{region1, params.src0BlockStride, params.src0RepeatStride};
    Memory expected = Dice::memory();
    uint64_t count = 0, kept = 0;
    for_each_lane({Coverage::Form::lanes, length, params.repeatTimes, length, {}}, [&](uint32_t row, uint32_t lane) {
      const uint64_t value = expected.bits(type, src.bit(type, row, lane));
      const bool chosen =
          pattern == 0
              ? (expected.element(DType::u8, region2 + row * params.src1RepeatStride * 32, lane / 8) >> lane % 8 & 1) !=
                    0
          : pattern <= 2 ? lane % 2 + 1 == pattern
                         : pattern == 7 || lane % 4 + 3 == pattern;
      if (chosen) expected.set_element(type, 0, count++, value);
    });
    require_same(attempt(Dice::memory(),
                         [&] {
                           if (pattern == 0)
                             return GatherMask(at<T>(0), at<T>(region1), at<T>(region2), by_count,
                                               by_count ? length : 0, params, kept);
                           GatherMask(at<T>(0), at<T>(region1), pattern, by_count, by_count ? length : 0, params, kept);
                         }),
                 expected);
    CHECK(kept == count);
  }
}

TEST_CASE("BilinearInterpolation sums gathered blocks by their weights") {
  const bool weight_per_block = GENERATE(false, true);
  constexpr uint32_t across = 3, down = 2;
  Dice dice(13);
  Memory before;
  for (uint32_t index = 0; index < 512; ++index) {
    before.set_element(DType::f16, region1, index, encode(DType::f16, dice.between(0, 9)));
    before.set_element(DType::u32, region2, index, uint64_t{dice.between(0, 31)} * 32);
    before.set_element(DType::f16, region3, index, encode(DType::f16, dice.between(1, 5)));
  }
  Memory expected = before;
  for_each_lane({Coverage::Form::lanes, 128, down, 100, {}}, [&](uint32_t row, uint32_t lane) {
    Exact sum = 0;
    for (uint32_t sample = row * across; sample < (row + 1) * across; ++sample) {
      const uint32_t block = sample * 8 + lane / 16, from = region1 + before.element(DType::u32, region2, block);
      sum += decode(DType::f16, before.element(DType::f16, from, lane % 16)) *
             decode(DType::f16, before.element(DType::f16, region3, weight_per_block ? block : sample));
    }
    expected.set_element(DType::f16, 0, row * 160 + lane, encode(DType::f16, sum));
  });
  require_values(attempt(before,
                         [&] {
                           BilinearInterpolation(at<half>(0), at<half>(region1), at<uint32_t>(region2),
                                                 at<half>(region3), 100, across, weight_per_block, 1, 160, down,
                                                 at<uint8_t>(unwritten));
                         }),
                 expected);
}

TEST_CASE("Transpose turns 16 by 16 elements, also in place") {
  const uint32_t dst = GENERATE(region0, region1);
  Memory before = Dice::memory(), expected = before;
  for (uint32_t index = 0; index < 256; ++index)
    expected.set_element(DType::u16, dst, index, before.element(DType::u16, region1, index % 16 * 16 + index / 16));
  expected.read = before.read;
  require_same(attempt(before, [&] { Transpose(at<half>(dst), at<half>(region1)); }), expected);
}

TEMPLATE_TEST_CASE("TransDataTo5HD turns the columns of any sixteen blocks into rows", "", int8_t, half, float) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  constexpr uint32_t columns = sizeof(T) == 4 ? 8 : 16;
  Dice dice(14);
  for (uint32_t round = 0; round < 12; ++round) {
    CAPTURE(round);
    const TransDataTo5HDParams params(dice.chance(2), dice.chance(2), dice.between(1, 3), 1, dice.between(0, 5));
    uint64_t to[16], from[16];
    Memory before = Dice::memory();
    for (uint32_t index = 0; index < 16; ++index) {
      before.set_element(DType::u64, region2, index, to[index] = uint64_t{index} * 5 % 16 * 128);
      before.set_element(DType::u64, region3, index, from[index] = region1 + 32 * dice.between(0, 100));
    }
    before.forget_accesses();
    Memory expected = before;
    for_each_lane({Coverage::Form::lanes, 16 * columns, params.repeatTimes, 16 * columns, {}}, [&](uint32_t repeat,
                                                                                                   uint32_t index) {
      const uint32_t step = params.repeatTimes == 1 ? 32 : 32 * repeat;
      const uint64_t value = expected.element(type, from[index % 16] + step * params.srcRepStride,
                                              index / 16 + (sizeof(T) == 1 && params.srcHighHalf ? 16 : 0));
      expected.set_element(type, to[index / columns] + step,
                           index % columns + (sizeof(T) == 1 && params.dstHighHalf ? 16 : 0), value);
    });
    LocalTensor<T> dst[16], src[16];
    std::ranges::transform(to, dst, [](uint64_t address) { return at<T>(address); });
    std::ranges::transform(from, src, [](uint64_t address) { return at<T>(address); });
    require_same(attempt(before, [&] { TransDataTo5HD(dst, src, params); }), expected);
    require_same(attempt(before, [&] { TransDataTo5HD<T>(to, from, params); }), expected);
    const Trial stored =
        attempt(before, [&] { TransDataTo5HD<T>(at<uint64_t>(region2), at<uint64_t>(region3), params); });
    CHECK(stored.after.values(DType::u32, 0, 1024) == expected.values(DType::u32, 0, 1024));
  }
}

TEMPLATE_TEST_CASE("Transpose moves images between NCHW and NHWC for any number of channels", "", uint8_t, half,
                   int32_t) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  const bool to_pixels = GENERATE(true, false);
  using Shape = std::array<uint16_t, 3>;
  for (const Shape& shape : {Shape{2, 1, 3}, Shape{2, 3, 2}, Shape{1, 5, 37}, Shape{1, 35, 4}, Shape{1, 256, 1}}) {
    const uint16_t images = shape[0], channels = shape[1], blocks = shape[2];
    const uint32_t pixels = blocks * 32 / sizeof(T);
    if (channels == 256 && (sizeof(T) == 1 || !to_pixels)) continue;  // its scratch would not fit UB
    CAPTURE(to_pixels, channels, blocks);
    Memory expected = Dice::memory();
    for (uint32_t planar = 0; planar < images * channels * pixels; ++planar) {
      const uint32_t image = planar / (channels * pixels),
                     packed = (image * pixels + planar % pixels) * channels + planar / pixels % channels;
      expected.set_element(type, 0, to_pixels ? packed : planar,
                           expected.element(type, region2, to_pixels ? planar : packed));
    }
    require_same(attempt(Dice::memory(),
                         [&] {
                           Transpose(at<T>(0), at<T>(region2), at<uint8_t>(unwritten, 150000),
                                     TransposeParamsExt(images, channels, blocks, 32 / sizeof(T),
                                                        to_pixels ? TransposeType::TRANSPOSE_NCHW2NHWC
                                                                  : TransposeType::TRANSPOSE_NHWC2NCHW));
                         }),
                 expected);
  }
}

struct SortRecord {
  Exact score;
  uint32_t index;
};

void sort_descending(std::vector<SortRecord>& records) {
  std::stable_sort(records.begin(), records.end(),
                   [](const SortRecord& a, const SortRecord& b) { return a.score > b.score; });
}

void put_records(Memory& memory, DType type, uint32_t address, const std::vector<SortRecord>& records) {
  for (const SortRecord& record : records) {
    memory.set_element(DType::u64, address, &record - records.data(),
                       uint64_t{record.index} << 32 | encode(type, record.score));
  }
}

TEMPLATE_TEST_CASE("Sort32 orders each 32 scores downwards and keeps ties in order", "", half, float) {
  constexpr DType type = isa::dtype_of<TestType>;
  Dice dice(15);
  Memory before = Dice::memory();
  for (uint32_t index = 0; index < 96; ++index)
    before.set_element(type, region1, index, encode(type, dice.between(0, 20) - 10.0L));
  before.forget_accesses();
  Memory expected = before;
  for (uint32_t first = 0; first < 96; first += 32) {
    std::vector<SortRecord> records;
    for (uint32_t index = first; index < first + 32; ++index) {
      records.push_back({decode(type, expected.element(type, region1, index)),
                         static_cast<uint32_t>(expected.element(DType::u32, region2, index))});
    }
    sort_descending(records);
    put_records(expected, type, first * 8, records);
  }
  require_same(attempt(before, [] { Sort32(at<TestType>(0), at<TestType>(region1), at<uint32_t>(region2), 3); }),
               expected);
}

TEMPLATE_TEST_CASE("MrgSort merges up to four lists, and can stop when one runs out", "", half, float) {
  using T = TestType;
  constexpr DType type = isa::dtype_of<T>;
  Dice dice(16);
  for (uint32_t round = 0; round < 18; ++round) {
    CAPTURE(round);
    const bool suspends = round % 3 == 1;
    const uint32_t repeats = round % 3 == 2 ? 3 : 1, lists = repeats > 1 ? 4 : dice.between(2, 4);
    uint16_t lengths[4];
    std::array<uint32_t, 5> starts{region1};
    for (uint32_t list = 0; list < 4; ++list) {
      lengths[list] = repeats > 1 ? 9 : dice.between(1, 40);
      starts[list + 1] = starts[list] + lengths[list] * 8;
    }
    Memory before, merged;
    std::array<uint16_t, 4> taken{}, reported{};
    for (uint32_t skipped = 0; skipped < repeats * 288; skipped += 288) {
      std::vector<SortRecord> all;
      for (uint32_t list = 0; list < lists; ++list) {
        std::vector<SortRecord> records(lengths[list]);
        for (SortRecord& record : records) record = {dice.between(0, 30) - 15.0L, list + 4 * dice.between(0, 999)};
        sort_descending(records);
        put_records(before, type, starts[list] + skipped, records);
        all.insert(all.end(), records.begin(), records.end());
      }
      sort_descending(all);
      for (size_t index = 0; suspends && index < all.size(); ++index) {
        if (++taken[all[index].index % 4] == lengths[all[index].index % 4]) all.resize(index + 1);
      }
      put_records(merged, type, skipped, all);
    }
    const Trial trial = attempt(before, [&] {
      MrgSort(at<T>(0), {at<T>(starts[0]), at<T>(starts[1]), at<T>(starts[2]), at<T>(starts[3])},
              MrgSort4Info(lengths, suspends, (1 << lists) - 1, repeats));
      if (suspends) GetMrgSortResult(reported[0], reported[1], reported[2], reported[3]);
    });
    std::copy_n(merged.bytes.begin(), region1, before.bytes.begin());
    require_values(trial, before);
    CHECK((trial.after.written == merged.written));
    CHECK(reported == taken);
  }
}

}  // namespace
}  // namespace aivsim::test
