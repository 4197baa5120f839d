// The copies that the device's library builds from several instructions: slices, ND to NZ and NZ to ND.
#include <algorithm>

#include "isa/frame/dma.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

constexpr uint32_t most_slice_dims = 8;
/// The width of a fractal, in elements.
constexpr uint32_t fractal_side = 16;

[[noreturn]] void stop_at_slice(const char* side, uint32_t dim, std::string fault) {
  fault.insert(0, fmt::format("dimension {} of the {} slice ", dim, side));
  stop({Code::bad_argument, std::move(fault),
        "endIndex is inclusive, stride is the gap between bursts in elements, and burstLen counts 32-byte blocks "
        "in dimension 0 and is 1 in the others"});
}

/// One side of a sliced copy, in elements.
class SliceWalk {
 public:
  SliceWalk(Slice slice, uint32_t dims, uint32_t elements_per_block, const char* side) : dims_(dims) {
    uint64_t weight = 1;
    for (uint32_t dim = 0; dim < dims; ++dim) {
      const AscendC::SliceInfo& info = slice.dims[dim];
      const uint32_t extent = slice.dims[0].shapeValue != 0 ? info.shapeValue : slice.shape.shape[dim];
      if (info.startIndex > info.endIndex || info.endIndex >= extent) {
        stop_at_slice(side, dim,
                      fmt::format("runs from {} to {}, in a shape of {}", info.startIndex, info.endIndex, extent));
      }
      if (dim == 0 ? info.burstLen == 0 : info.burstLen != 1) {
        stop_at_slice(side, dim, fmt::format("has a burstLen of {}", info.burstLen));
      }
      const uint64_t pitch = (dim == 0 ? uint64_t{info.burstLen} * elements_per_block : 1) + info.stride;
      const uint64_t span = uint64_t{info.endIndex} - info.startIndex + 1 + info.stride;
      if (dim == 0 && span % pitch != 0) stop_at_slice(side, dim, "does not hold a whole number of bursts");
      counts_[dim] = span / pitch;
      steps_[dim] = pitch * weight;
      start_ += info.startIndex * weight;
      weight *= extent;
      if (dim != 0) rows_ *= counts_[dim];
    }
  }

  uint64_t rows() const { return rows_; }
  uint64_t bursts() const { return counts_[0]; }
  uint64_t burst_pitch() const { return steps_[0]; }
  uint64_t row_start(uint64_t row) const {
    uint64_t offset = start_;
    for (uint32_t dim = 1; dim < dims_; ++dim) {
      offset += row % counts_[dim] * steps_[dim];
      row /= counts_[dim];
    }
    return offset;
  }

 private:
  uint32_t dims_;
  uint64_t start_ = 0;
  uint64_t rows_ = 1;
  std::array<uint64_t, most_slice_dims> counts_{};
  std::array<uint64_t, most_slice_dims> steps_{};
};

/// A column of `rows` rows, as copies of at most `most_rows`.
void issue_strip(const Transfer& ends, uint32_t rows, uint32_t most_rows, uint64_t bytes, uint64_t gm_pitch,
                 uint64_t ub_pitch) {
  for (uint32_t row = 0; row < rows; row += most_rows) {
    const Transfer part = advanced(ends, row * gm_pitch, row * ub_pitch);
    issue_dma(make_dma(part, std::min(most_rows, rows - row), bytes, gm_pitch, ub_pitch));
  }
}

/// Where A2's library does something else than its documentation says.
const char* nd_to_nz_departure(const AscendC::Nd2NzParams& params, uint32_t strip_blocks) {
  if (params.ndNum > 1) return "copies the same matrix each time when ndNum is above 1";
  if (params.srcNdMatrixStride != 0 || params.dstNzMatrixStride != 0)
    return "adds the matrix strides to the first matrix";
  if (params.nValue > 1 && strip_blocks == 1 && params.dstNzNStride > 1) return "ignores dstNzNStride";
  if (params.nValue > 1 && params.dstNzNStride < strip_blocks)
    return "writes strips of 64 bytes for float, so dstNzNStride must be at least 2";
  if (params.nValue > 255 && params.dValue != params.srcDValue) return "ignores srcDValue after 255 rows";
  return nullptr;
}

}  // namespace

void copy_slice(const Transfer& ends, Slice dst, Slice src, uint32_t dims, Loc loc) {
  const ApiCall call("DataCopy", loc);
  if (dims == 0 || dims > most_slice_dims) {
    stop({Code::bad_argument, fmt::format("a slice has 1 to 8 dimensions, and dimValue is {}", dims)});
  }
  const uint64_t size = isa::bytes_of(ends.type);
  const SliceWalk to(dst, dims, isa::block_bytes / size, "destination");
  const SliceWalk from(src, dims, isa::block_bytes / size, "source");
  if (to.rows() != from.rows() || to.bursts() != from.bursts() || dst.dims[0].burstLen != src.dims[0].burstLen) {
    stop({Code::bad_argument,
          fmt::format("the source slice has {} rows of {} bursts of {} blocks, and the destination {} of {} of {}",
                      from.rows(), from.bursts(), src.dims[0].burstLen, to.rows(), to.bursts(), dst.dims[0].burstLen),
          "give both slices the same size"});
  }
  const bool inward = ends.pipe == isa::Pipe::mte2;
  const SliceWalk& gm = inward ? from : to;
  const SliceWalk& ub = inward ? to : from;
  if (ub.bursts() > 1 && ub.burst_pitch() * size % isa::block_bytes != 0) {
    stop_at_slice(inward ? "destination" : "source", 0, "lies in UB, and its stride is not a multiple of 32 bytes");
  }
  for (uint64_t row = 0; row < gm.rows(); ++row) {
    issue_dma(make_dma(advanced(ends, gm.row_start(row) * size, ub.row_start(row) * size),
                       static_cast<uint32_t>(gm.bursts()), uint64_t{src.dims[0].burstLen} * isa::block_bytes,
                       gm.burst_pitch() * size, ub.burst_pitch() * size));
  }
}

void copy_nd_to_nz(const Transfer& ends, const AscendC::Nd2NzParams& params, Loc loc) {
  const ApiCall call("DataCopy", loc);
  if (!check_at_most("ndNum", params.ndNum, 4095) || !check_at_most("nValue", params.nValue, 16384)) return;
  const uint64_t size = isa::bytes_of(ends.type);
  const uint32_t strip_blocks = ends.type == DType::f32 ? 2 : 1;
  if (const char* departure = nd_to_nz_departure(params, strip_blocks)) {
    port().report(
        {Code::bad_argument, fmt::format("on A2, DataCopy with Nd2NzParams into UB {}", departure),
         "copy one dense matrix in each call, with both matrix strides 0, or use DataCopyPad for each strip"});
  }
  const uint64_t strip_bytes = strip_blocks * isa::block_bytes;
  const uint64_t row_bytes = params.dValue * size;
  const uint64_t ub_pitch = std::max<uint64_t>(params.dstNzNStride, strip_blocks) * isa::block_bytes;
  for (uint64_t matrix = 0; matrix < params.ndNum; ++matrix) {
    for (uint64_t strip = 0; strip * strip_bytes < row_bytes; ++strip) {
      const Transfer part =
          advanced(ends, matrix * params.srcNdMatrixStride * size + strip * strip_bytes,
                   matrix * params.dstNzMatrixStride * size + strip * params.dstNzC0Stride * isa::block_bytes);
      issue_strip(part, params.nValue, 255, std::min(strip_bytes, row_bytes - strip * strip_bytes),
                  params.srcDValue * size, ub_pitch);
    }
  }
}

void copy_nz_to_nd(const Transfer& ends, const AscendC::Nz2NdParamsFull& params, Loc loc) {
  const ApiCall call("DataCopy", loc);
  if (!check_at_most("ndNum", params.ndNum, 4095) || !check_at_most("nValue", params.nValue, 8192) ||
      !check_at_most("dValue", params.dValue, 8192))
    return;
  const uint64_t size = isa::bytes_of(ends.type);
  for (uint64_t matrix = 0; matrix < params.ndNum; ++matrix) {
    for (uint64_t column = 0; column < params.dValue; column += fractal_side) {
      const uint64_t gm_offset = matrix * params.dstNdMatrixStride + column;
      const uint64_t ub_offset =
          matrix * params.srcNdMatrixStride * fractal_side * fractal_side + column * params.srcNStride;
      const uint64_t bytes = std::min<uint64_t>(fractal_side, params.dValue - column) * size;
      issue_strip(advanced(ends, gm_offset * size, ub_offset * size), params.nValue, 4095, bytes,
                  params.dstDStride * size, isa::round_up<uint64_t>(bytes, isa::block_bytes));
    }
  }
}

}  // namespace aivsim::frame
