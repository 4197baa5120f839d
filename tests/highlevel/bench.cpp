#include "tests/highlevel/bench.h"

#include <fmt/core.h>

#include <random>

#include "aivsim/copy.h"
#include "aivsim/pipe.h"
#include "isa/port.h"
#include "sim/checker/checker.h"
#include "tests/support/rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

uint64_t encoded(DType type, double value) {
  if (type == DType::f16) return half(value).bits;
  if (type == DType::bf16) return bfloat16_t(value).bits;
  if (type == DType::f32) return isa::bits_of_float(static_cast<float>(value));
  return static_cast<uint64_t>(static_cast<int64_t>(value));
}

double decoded(DType type, uint64_t bits) {
  if (type == DType::f16) return isa::half_to_float(bits);
  if (type == DType::bf16) return isa::bfloat16_to_float(bits);
  if (type == DType::f32) return isa::float_of_bits(bits);
  const uint32_t unused = 64 - isa::bits_of(type);
  const bool is_signed = type == DType::s4 || type == DType::s8 || type == DType::s16 || type == DType::s32;
  return is_signed ? static_cast<double>(static_cast<int64_t>(bits << unused) >> unused)
                   : static_cast<double>(bits << unused >> unused);
}

std::vector<uint8_t> packed(DType type, const Values& values) {
  std::vector<uint8_t> bytes(values.data.size() * isa::bits_of(type) / 8);
  for (size_t i = 0; i < values.data.size(); ++i) {
    const uint64_t bits = encoded(type, values.data[i]);
    if (type == DType::s4)
      bytes[i / 2] |= (bits & 0xF) << i % 2 * 4;
    else
      std::memcpy(&bytes[i * isa::bytes_of(type)], &bits, isa::bytes_of(type));
  }
  return bytes;
}

/// The rows of a tensor as copies move them.
struct Layout {
  Layout(DType type, const Values& values, uint32_t pitch)
      : rows(pitch == 0 ? 1 : values.rows),
        row_bytes(values.data.size() / rows * isa::bits_of(type) / 8),
        pitch_bytes(pitch == 0 ? row_bytes : pitch * isa::bits_of(type) / 8) {}

  uint32_t gap_blocks() const { return (pitch_bytes - row_bytes) / 32; }

  uint16_t rows;
  uint32_t row_bytes, pitch_bytes;
};

GlobalTensor<uint8_t> global_view(const GmArray<uint8_t>& array) {
  GlobalTensor<uint8_t> tensor;
  tensor.SetGlobalBuffer(array.data);
  return tensor;
}

/// Describes the first element that is off; empty if there is none.
std::string mismatch(DType type, const std::vector<uint8_t>& bytes, const Values& expected, Tolerance tolerance) {
  for (size_t i = 0; i < expected.data.size(); ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, &bytes[i * isa::bits_of(type) / 8], isa::bytes_of(type));
    const double got = decoded(type, type == DType::s4 ? bits >> i % 2 * 4 : bits);
    const double wanted = expected.data[i];
    const bool is_close =
        std::isfinite(wanted) && std::abs(got - wanted) <= tolerance.relative * std::abs(wanted) + tolerance.absolute;
    if (is_close || got == decoded(type, encoded(type, wanted)) || (std::isnan(got) && std::isnan(wanted))) continue;
    return fmt::format("[{}, {}] is {}, not {}", i / expected.columns, i % expected.columns, got, wanted);
  }
  return {};
}

}  // namespace

Values::Values(uint32_t rows, uint32_t columns, const std::function<double(uint32_t, uint32_t)>& at)
    : rows(rows), columns(columns) {
  data.reserve(size_t{rows} * columns);
  for (uint32_t i = 0; i < rows * columns; ++i) data.push_back(at(i / columns, i % columns));
}

Values::Values(std::vector<double> row) : rows(1), columns(row.size()), data(std::move(row)) {}

Values Values::map(const std::function<double(double)>& function) const {
  return {rows, columns, [&](uint32_t row, uint32_t column) { return function((*this)(row, column)); }};
}

Values Values::rounded(DType type) const {
  return map([&](double value) { return decoded(type, encoded(type, value)); });
}

Values Values::transposed() const {
  return {columns, rows, [&](uint32_t row, uint32_t column) { return (*this)(column, row); }};
}

Values uniform(DType type, uint32_t rows, uint32_t columns, double low, double high, uint32_t seed) {
  std::mt19937 random(seed + rows * 1000 + columns);
  return Values(rows, columns, [&](auto...) { return low + (high - low) * (static_cast<double>(random()) / 0x1p32); })
      .rounded(type);
}

Values row_totals(const Values& shape, const std::function<double(uint32_t, uint32_t)>& term) {
  return {1, shape.rows, [&](uint32_t, uint32_t row) {
            double total = 0;
            for (uint32_t column = 0; column < shape.columns; ++column) total += term(row, column);
            return total;
          }};
}

std::vector<Finding> Bench::findings(uint32_t tmp_bytes, const CallWithTmp& call) {
  Rig rig({.auto_sync = false});
  std::vector<GmArray<uint8_t>> sources;
  std::vector<GmArray<uint8_t>> results;
  for (const Tensor& tensor : tensors_) {
    sources.push_back(tensor.before ? rig.gm(packed(tensor.type, *tensor.before)) : GmArray<uint8_t>{});
    results.push_back(tensor.after ? rig.gm<uint8_t>(tensor.after->data.size() * isa::bits_of(tensor.type) / 8)
                                   : GmArray<uint8_t>{});
  }

  const auto kernel = [&] {
    TPipe pipe;
    const auto allocate = [&](uint32_t bytes) {
      TBuf<> buffer;
      pipe.InitBuffer(buffer, bytes);
      return buffer.Get<uint8_t>();
    };
    std::vector<LocalTensor<uint8_t>> views;
    for (const Tensor& tensor : tensors_) {
      const std::optional<Values>& values = tensor.before ? tensor.before : tensor.after;
      const Layout layout(tensor.type, values.value_or(Values({0})), tensor.pitch);
      views.push_back(allocate(layout.rows * layout.pitch_bytes));
      tensor.bind(views.back().Ref());
      if (!tensor.before) continue;
      DataCopyPad(views.back(), global_view(sources[views.size() - 1]),
                  DataCopyExtParams{layout.rows, layout.row_bytes, 0, layout.gap_blocks(), 0},
                  DataCopyPadExtParams<uint8_t>{});
    }
    LocalTensor<uint8_t> tmp = tmp_bytes == 0 ? LocalTensor<uint8_t>() : allocate(tmp_bytes);
    SetFlag<HardEvent::MTE2_V>(0);
    WaitFlag<HardEvent::MTE2_V>(0);
    call(tmp);
    control_ = isa::port().sticky.vector;
    SetFlag<HardEvent::V_MTE3>(0);
    WaitFlag<HardEvent::V_MTE3>(0);
    for (size_t i = 0; i < tensors_.size(); ++i) {
      const std::optional<Values>& after = tensors_[i].after;
      if (!after) continue;
      const Layout layout(tensors_[i].type, *after, tensors_[i].pitch);
      DataCopyPad(global_view(results[i]), views[i],
                  DataCopyExtParams{layout.rows, layout.row_bytes, layout.gap_blocks(), 0, 0});
    }
  };
  Checker checker(rig.chip(), false);
  rig.chip().launch({.kernel = "bench"}, kernel, checker.observers());
  for (size_t i = 0; i < tensors_.size(); ++i) tensors_[i].result = results[i].read();
  return checker.take_findings();
}

void Bench::check_once(uint32_t tmp_bytes, const CallWithTmp& call) {
  std::string faults;
  for (const Finding& finding : findings(tmp_bytes, call))
    faults += fmt::format("{}: {} ({})\n", isa::name_of(finding.code), finding.message, finding.at.label);
  for (size_t i = 0; faults.empty() && i < tensors_.size(); ++i) {
    const Tensor& tensor = tensors_[i];
    const std::string text = tensor.after ? mismatch(tensor.type, tensor.result, *tensor.after, tensor.tolerance) : "";
    if (!text.empty()) faults = fmt::format("tensor {}: {}", i, text);
  }
  if (faults.empty() && (control_.counter_mode || control_.mask != mask_after))
    faults = fmt::format("the mask is left as {:#x}, {:#x}", control_.mask[0], control_.mask[1]);
  REQUIRE(faults == "");
}

void Bench::check_given(TmpRange range, const CallWithTmp& call) {
  constexpr uint32_t most_that_fits = 80 * 1024;
  for (const uint32_t bytes : {range.min, std::clamp(most_that_fits, range.min, range.max)}) {
    INFO("with " << bytes << " bytes of temporary space");
    check_once(bytes, call);
  }
}

}  // namespace aivsim::test
