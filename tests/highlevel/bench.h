// Runs one high-level call between a copy in and a copy out, and compares it with a reference in double.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <vector>

#include "aivsim/highlevel.h"
#include "isa/vector/instruction.h"
#include "sim/checker/finding.h"
#include "tests/support/catch.h"
#include "tiling/tiling_api.h"

namespace aivsim::test {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

using AscendC::LocalTensor;
using isa::DType;

struct Values {
  Values(uint32_t rows, uint32_t columns, const std::function<double(uint32_t, uint32_t)>& at);
  Values(std::vector<double> row);

  double operator()(uint32_t row, uint32_t column) const { return data[row * columns + column]; }
  double operator[](uint32_t index) const { return data[index]; }
  Values map(const std::function<double(double)>& function) const;
  /// As elements of this type hold them.
  Values rounded(DType type) const;
  Values transposed() const;

  uint32_t rows, columns;
  std::vector<double> data;
};

/// The same for the same arguments.
Values uniform(DType type, uint32_t rows, uint32_t columns, double low, double high, uint32_t seed = 0);
/// Folds each row's `term(row, column)` into one of a row of results.
Values row_totals(const Values& shape, const std::function<double(uint32_t, uint32_t)>& term);

template <typename T>
inline constexpr DType type_of = isa::dtype_of<T>;

/// `count` elements and their padding to a whole block.
template <typename T>
constexpr uint32_t pitch_of(uint32_t count) {
  return isa::round_up<uint32_t>(count, 32 / sizeof(T));
}

inline ge::Shape shape_of(const std::vector<int64_t>& extents) { return ge::Shape(extents); }
inline const platform_ascendc::PlatformAscendC platform(nullptr);

template <typename Info>
Info masked_rows(uint32_t rows, uint32_t columns, uint32_t mask_columns) {
  Info info;
  info.firstAxis = rows;
  info.srcLastAxis = columns;
  info.maskLastAxis = mask_columns;
  return info;
}

struct Tolerance {
  double relative = 0;
  double absolute = 0;
};

/// A few roundings of a result near 1 or above.
template <typename T>
inline constexpr Tolerance few_roundings = sizeof(T) == 4 ? Tolerance{4e-6, 4e-6} : Tolerance{1.1e-3, 1e-4};

struct TmpRange {
  uint32_t max = 0;
  uint32_t min = 0;
};

/// Each tensor is a buffer of its exact size, and the padding of an input's rows is unwritten. The compiler's syncs are
/// off, and only flags to and from Vector surround the call.
class Bench {
 public:
  /// A pitch of 0 packs the rows. An input must be unchanged afterwards unless it is `expendable`.
  template <typename T>
  LocalTensor<T>& in(const Values& values, uint32_t pitch = 0, bool expendable = false) {
    return add<T>({type_of<T>, pitch, values, expendable ? std::nullopt : std::optional(values)});
  }
  template <typename T>
  LocalTensor<T>& out(const Values& expected, Tolerance tolerance = {}, uint32_t pitch = 0) {
    return add<T>({type_of<T>, pitch, std::nullopt, expected, tolerance});
  }
  template <typename T>
  LocalTensor<T>& in_out(const Values& values, const Values& expected, Tolerance tolerance = {}, uint32_t pitch = 0) {
    return add<T>({type_of<T>, pitch, values, expected, tolerance});
  }
  /// Neither written before nor read after.
  template <typename T>
  LocalTensor<T>& spare(uint32_t count) {
    return add<T>({type_of<T>, count, std::nullopt, std::nullopt});
  }

  /// Requires the right results, no finding and `mask_after`: with the least temporary space, with the most, and
  /// without the argument.
  template <typename Call>
  void check(TmpRange range, const Call& call) {
    check_given(range, call);
    INFO("with the free UB");
    check_once(0, [&](const LocalTensor<uint8_t>&) { call(); });
  }
  using CallWithTmp = std::function<void(LocalTensor<uint8_t>&)>;
  void check_given(TmpRange range, const CallWithTmp& call);
  void check_once(uint32_t tmp_bytes, const CallWithTmp& call);

  /// Runs the call without judging it.
  std::vector<Finding> findings(uint32_t tmp_bytes, const CallWithTmp& call);

  std::array<uint64_t, 2> mask_after{~uint64_t{0}, ~uint64_t{0}};

 private:
  struct Tensor {
    DType type;
    uint32_t pitch;
    std::optional<Values> before, after;
    Tolerance tolerance;
    std::function<void(isa::UbRef)> bind;
    std::vector<uint8_t> result;
  };

  template <typename T>
  LocalTensor<T>& add(Tensor tensor) {
    const auto view = std::make_shared<LocalTensor<T>>();
    tensor.bind = [view](isa::UbRef ref) { *view = LocalTensor<T>(ref); };
    tensors_.push_back(std::move(tensor));
    return *view;
  }

  std::vector<Tensor> tensors_;
  isa::VectorControl control_;
};

}  // namespace aivsim::test
