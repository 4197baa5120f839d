// Transposes of sixteen blocks, and of whole images by way of those.
#include <bitset>

#include "isa/frame/dma.h"
#include "isa/vector/lower/issue.h"
#include "isa/vector/lower/overlap.h"

namespace aivsim::vec {
namespace {

using AscendC::TransposeType;

constexpr uint32_t list_length = AscendC::NCHW_CONV_ADDR_LIST_SIZE;
using BlockList = std::array<UbRef, list_length>;

/// The operand keeps its buffer only if every block has the same one.
VectorOperand listed(const UbRef* blocks, DType type, uint32_t stride, uint32_t skipped, const char* role,
                     std::array<uint16_t, list_length>& numbers) {
  VectorOperand operand{.tensor = blocks[0], .type = type, .repeat_stride = stride};
  for (size_t index = 0; index < list_length; ++index) {
    require_alignment(blocks[index], type, role);
    const uint64_t number = blocks[index].address / isa::block_bytes + skipped;
    if (number >= isa::ub_capacity / isa::block_bytes) {
      stop({Code::out_of_bounds,
            fmt::format("block {} of the {} of {} is at {:#x}, outside UB", index, role, api_name(),
                        number * isa::block_bytes),
            skipped != 0 ? "with one repeat the strides are added before it, so set them to 0"
                         : "check the list's offsets"});
    }
    numbers[index] = static_cast<uint16_t>(number);
    if (blocks[index].buffer != operand.tensor.buffer) operand.tensor.buffer = isa::no_buffer;
  }
  return operand;
}

void check_lists_apart(const isa::BlockLists& lists, const AscendC::TransDataTo5HDParams& params) {
  std::bitset<isa::ub_capacity / isa::block_bytes> written;
  for (uint32_t repeat = 0; repeat < params.repeatTimes; ++repeat) {
    for (const uint32_t first : lists.src) {
      if (const uint32_t block = first + repeat * params.srcRepStride; block < written.size() && written[block])
        return report_overtaken(uint64_t{lists.dst[0]} * isa::block_bytes, uint64_t{lists.src[0]} * isa::block_bytes,
                                repeat);
    }
    for (const uint32_t first : lists.dst) {
      if (const uint32_t block = first + repeat * params.dstRepStride; block < written.size()) written[block] = true;
    }
  }
}

void issue_transpose(Opcode code, const UbRef* dst, const UbRef* src, DType type,
                     const AscendC::TransDataTo5HDParams& params) {
  VectorInstruction instruction{.op = &isa::operation(code),
                                .dst = unstrided({}, type),
                                .src0 = unstrided({}, type),
                                .mode = static_cast<uint8_t>((params.dstHighHalf ? isa::dst_upper_half : 0) |
                                                             (params.srcHighHalf ? isa::src_upper_half : 0)),
                                .rows = params.repeatTimes};
  isa::BlockLists lists{};
  if (params.repeatTimes != 0) {
    // The device adds the strides before a single repeat, but only after the first of several.
    const uint32_t early = params.repeatTimes == 1 ? 1 : 0;
    instruction.dst = listed(dst, type, params.dstRepStride, early * params.dstRepStride, "destination", lists.dst);
    instruction.src0 = listed(src, type, params.srcRepStride, early * params.srcRepStride, "source", lists.src);
  }
  // Bytes use half of each block, so the two sides may share one.
  if (params.repeatTimes > 1 && isa::bytes_of(type) != 1) check_lists_apart(lists, params);
  instruction.more = lists;
  issue_unmasked(instruction, params.repeatTimes * (isa::bytes_of(type) == 1 ? 1 : 2));
}

/// Block numbers within a tensor, which move on by `stride` with each tile.
template <typename Block>
struct TileSide {
  UbRef tensor;
  uint32_t stride;
  Block block;
};
template <typename Block>
TileSide(UbRef, uint32_t, Block) -> TileSide<Block>;

/// Moves between planes, [channel][pixel], and pixels, [pixel][channel], for any number of channels.
/// A strip is one block of every plane, and so `channels` whole blocks of the other layout. Several strips go through
/// the scratch tensor at once, where a row holds the same element of each: there, rows can be put in any order.
class ImageTranspose {
 public:
  ImageTranspose(DType type, uint32_t channels, uint32_t strips, UbRef scratch)
      : type_(type), size_(isa::bytes_of(type)), channels_(channels), strips_(strips), scratch_(scratch) {}

  void run(UbRef planes, UbRef pixels, bool from_planes) const {
    const uint32_t per_block = isa::block_bytes / size_, row_blocks = size_ == 4 ? 2 : 1;
    for (uint32_t first = 0; first < strips_; first += size_ == 1 ? 32 : 16) {
      // Past the last strip it is taken again, which writes the same values twice.
      const auto strip = [&](uint32_t index) { return std::min(first + index, strips_ - 1); };
      const auto move_planes = [&](bool inward) {
        move(TileSide{planes, strips_, strip},
             TileSide{scratch_, row_blocks, [&](uint32_t row) { return row * channels_ * row_blocks; }}, inward,
             strips_ - first);
      };
      const auto move_pixels = [&](bool inward) {
        move(TileSide{pixels, 1, [&](uint32_t index) { return strip(index) * channels_; }},
             TileSide{scratch_, per_block * row_blocks, [&](uint32_t row) { return row * row_blocks; }}, inward,
             strips_ - first);
      };
      from_planes ? move_planes(true) : move_pixels(true);
      from_planes ? move_pixels(false) : move_planes(false);
    }
  }

 private:
  /// Transposes `channels_` tiles, from the strips' blocks into scratch rows or back.
  template <typename Strips, typename Rows>
  void move(const Strips& strips, const Rows& rows, bool inward, uint32_t strips_left) const {
    for (uint32_t done = 0; done < channels_; done += most_repeats) {
      const uint32_t tiles = std::min(channels_ - done, most_repeats);
      const auto at = [&](const auto& side, uint32_t index, uint32_t extra = 0) {
        return advanced(side.tensor, (side.block(index) + uint64_t{done} * side.stride + extra) * isa::block_bytes);
      };
      const auto stride_of = [&](const auto& side) { return static_cast<uint16_t>(tiles > 1 ? side.stride : 0); };
      // A tile of bytes is 32 by 32, and takes four instructions.
      for (uint32_t quarter = 0; quarter < (size_ == 1 ? 4 : 1); ++quarter) {
        const bool upper_strips = quarter % 2 != 0, upper_rows = quarter / 2 != 0;
        if (upper_strips && strips_left <= list_length) continue;
        BlockList outer, inner;
        for (uint32_t index = 0; index < list_length; ++index) {
          if (size_ != 4) {
            outer[index] = at(strips, index + (upper_strips ? list_length : 0));
            inner[index] = at(rows, index + (upper_rows ? list_length : 0));
          } else {
            outer[index] = at(strips, inward ? index : index / 2 + index % 2 * 8);
            inner[index] = inward ? at(rows, index / 2, index % 2) : at(rows, index % 8, index / 8);
          }
        }
        const auto count = static_cast<uint8_t>(tiles);
        inward ? transpose_blocks(inner.data(), outer.data(), type_,
                                  {upper_strips, upper_rows, count, stride_of(rows), stride_of(strips)})
               : transpose_blocks(outer.data(), inner.data(), type_,
                                  {upper_rows, upper_strips, count, stride_of(strips), stride_of(rows)});
        barrier();
      }
    }
  }

  DType type_;
  uint32_t size_, channels_, strips_;
  UbRef scratch_;
};

bool check_images(UbRef dst, UbRef src, UbRef scratch, uint32_t size, const AscendC::TransposeParamsExt& params) {
  constexpr uint32_t longest_side = 4095;
  const uint64_t pixels = uint64_t{params.hSize} * params.wSize, bytes = pixels * params.cSize * params.nSize * size;
  const char* help = "transpose a smaller part at a time";
  if (!frame::check_at_most("cSize", params.cSize, longest_side, help) ||
      !frame::check_at_most("hSize * wSize", pixels, longest_side, help)) {
    return false;
  }
  const auto report = [](std::string message, std::string advice) {
    port().report({Code::bad_argument, std::move(message), std::move(advice)});
    return false;
  };
  if (pixels * size % isa::block_bytes != 0) {
    return report(
        fmt::format("a plane of this Transpose has {} bytes, which is not a whole number of blocks", pixels * size),
        fmt::format("pad hSize * wSize to a multiple of {}", isa::block_bytes / size));
  }
  if (dst.address < src.address + bytes && src.address < dst.address + bytes) {
    return report("the destination of this Transpose overlaps its source", "give the result a buffer of its own");
  }
  const uint32_t tiles =
      params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC ? params.cSize + 2 : 2 * params.cSize + 1;
  const uint32_t needed = tiles * (size == 1 ? 32 : 16) * isa::block_bytes;
  if (params.cSize > 1 && scratch.bytes < needed) {
    return report(fmt::format("the temporary tensor of this Transpose has {} bytes, and the device needs {}",
                              scratch.bytes, needed),
                  "");
  }
  return true;
}

}  // namespace

void transpose_square(UbRef dst, UbRef src, DType type) {
  BlockList to, from;
  for (uint32_t row = 0; row < list_length; ++row) {
    to[row] = advanced(dst, row * isa::block_bytes);
    from[row] = advanced(src, row * isa::block_bytes);
  }
  issue_transpose(Opcode::vtranspose, to.data(), from.data(), type, {});
}

void transpose_blocks(const UbRef* dst, const UbRef* src, DType type, const AscendC::TransDataTo5HDParams& params) {
  constexpr uint32_t address_registers = 4;
  port().write_registers(address_registers);
  issue_transpose(Opcode::scatter_vnchwconv, dst, src, type, params);
}

void transpose_stored_blocks(UbRef dst, UbRef src, DType type, const AscendC::TransDataTo5HDParams& params) {
  // Each list is packed in place into four words of block numbers, from which the device loads its registers.
  const auto pack = [](UbRef list, const char* role) {
    require_alignment(list, DType::u64, role);
    BlockList blocks;
    uint64_t packed = 0;
    for (uint32_t index = 0; index < list_length; ++index) {
      blocks[index] = {static_cast<uint32_t>(load_value(list, DType::u64, index).bits), isa::block_bytes};
      packed = packed >> 16 | uint64_t{blocks[index].address / isa::block_bytes & 0x1FFF} << 48;
      if (index % 4 == 3) store_value(list, DType::u64, index / 4, {packed});
    }
    return blocks;
  };
  const BlockList to = pack(dst, "list of destinations"), from = pack(src, "list of sources");
  hand_over_by_pipe(isa::Pipe::scalar, isa::Pipe::vector);
  transpose_blocks(to.data(), from.data(), type, params);
}

void transpose_images(UbRef dst, UbRef src, UbRef scratch, DType type, const AscendC::TransposeParamsExt& params) {
  const uint32_t size = isa::bytes_of(type);
  const bool from_planes = params.transposeType == TransposeType::TRANSPOSE_NCHW2NHWC;
  if (params.transposeType == TransposeType::TRANSPOSE_TYPE_NONE) return;
  if (params.transposeType == TransposeType::TRANSPOSE_ND2ND_B16 && size == 2 && params.hSize == 16 &&
      params.wSize == 16) {
    return transpose_square(dst, src, type);
  }
  if (!from_planes && params.transposeType != TransposeType::TRANSPOSE_NHWC2NCHW) {
    return port().report(
        {Code::bad_argument, "on A2, Transpose does nothing with these parameters",
         "use TRANSPOSE_NCHW2NHWC or TRANSPOSE_NHWC2NCHW, or TRANSPOSE_ND2ND_B16 on 16 by 16 elements of two bytes"});
  }
  const uint64_t strips = uint64_t{params.hSize} * params.wSize * size / isa::block_bytes;
  if (params.nSize == 0 || params.cSize == 0 || params.hSize == 0 || params.wSize == 0) return;
  if (!check_images(dst, src, scratch, size, params)) return;
  if (params.cSize == 1) {
    return frame::issue_ub_copy(
        dst, src, type, {1, static_cast<uint16_t>(std::min<uint64_t>(params.nSize * strips, UINT16_MAX)), 0, 0});
  }
  const ImageTranspose transpose(type, params.cSize, static_cast<uint32_t>(strips), scratch);
  for (uint64_t image = 0; image < params.nSize; ++image) {
    const uint64_t offset = image * params.cSize * strips * isa::block_bytes;
    transpose.run(advanced(from_planes ? src : dst, offset), advanced(from_planes ? dst : src, offset), from_planes);
  }
}

}  // namespace aivsim::vec
