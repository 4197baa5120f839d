#include "isa/highlevel/scratch.h"

#include <fmt/format.h>

#include <utility>

#include "aivsim/constants.h"
#include "aivsim/pipe.h"
#include "isa/frame/findings.h"

namespace aivsim::highlevel {

void report_bad_argument(std::string message, std::string help) {
  isa::port().report({isa::Code::bad_argument, std::move(message), std::move(help)});
}

void require_fits_ub(std::initializer_list<uint64_t> shape, DType type) {
  const uint32_t most = isa::ub_capacity * 8 / isa::bits_of(type);
  double elements = 1;
  for (const uint64_t extent : shape) elements *= static_cast<double>(extent);
  if (elements <= most) return;
  frame::stop({isa::Code::out_of_bounds,
               fmt::format("{} is given {} elements of {}, and all of UB holds {}", frame::api_name(),
                           fmt::join(shape, " by "), isa::name_of(type), most),
               "pass the size of one tile, and check that no length has become negative"});
}

bool require_padded_rows(uint32_t rows, uint32_t columns, uint32_t pitch, DType type) {
  require_fits_ub({rows, pitch}, type);
  return require(pitch != 0 && pitch % lanes_per_block(type) == 0,
                 "a row of {} {} elements is not a positive multiple of 32 bytes", pitch, isa::name_of(type)) &&
         require(columns != 0 && columns <= pitch, "a row of {} elements cannot have {} that count", pitch, columns);
}

bool require_apart(const Tile& dst, const Tile& src) {
  if (!dst.overlaps(src)) return true;
  report_bad_argument("the destination overlaps a source that this API still needs after writing to it",
                      "give the result a tensor of its own");
  return false;
}

Scratch::Scratch(const Operand& tmp, TmpSize size)
    : free_(tmp.ref), is_free_ub_(tmp.ref.bytes == free_ub_mark), device_minimum_(size.min) {
  if (is_free_ub_) {
    AscendC::LocalTensor<uint8_t> stack;
    AscendC::PopStackBuffer<uint8_t, AscendC::TPosition::LCM>(stack);
    free_ = stack.Ref();
  } else {
    free_.bytes = static_cast<uint32_t>(std::min<uint64_t>(free_.bytes, isa::round_up<uint64_t>(size.max, 32)));
  }
  free_.bytes -= free_.bytes % isa::block_bytes;
}

void Scratch::report_shortage(const std::string& need, const char* help) {
  if (std::exchange(is_reported_, true)) return;
  report_bad_argument(
      fmt::format("{} {} bytes, and {}", is_free_ub_ ? "the UB above all buffers has" : "the temporary tensor has",
                  taken_ + left(), need),
      help);
}

void Scratch::check_plan(uint32_t rows, uint64_t bytes) {
  if (bytes <= left()) return;
  report_shortage(fmt::format("the tiling takes {} rows at a time, which need at least {}", rows, bytes),
                  "give the tiling function the size that the kernel's temporary space really has");
}

bool Scratch::has(uint64_t bytes) {
  if (bytes <= left()) return true;
  report_shortage(fmt::format("this call needs {} of temporary space", std::max(taken_ + bytes, device_minimum_)),
                  is_free_ub_ ? "leave room for the minimum that this API's Get...TmpSize gives on the host"
                              : "give it at least the minimum that this API's Get...TmpSize gives on the host");
  if (is_free_ub_ || taken_ > 0 || bytes > AscendC::TMP_UB_SIZE) return false;
  free_ = {AscendC::TMP_UB_OFFSET, AscendC::TMP_UB_SIZE};
  return true;
}

Tile Scratch::take(DType type, uint32_t rows, uint32_t columns) {
  const uint32_t pitch = padded(columns, type);
  const uint32_t bytes = rows * pitch * isa::bytes_of(type);
  const Tile tile{{free_.address, bytes, free_.buffer}, type, rows, columns, pitch};
  free_.address += bytes;
  free_.bytes -= std::min(free_.bytes, bytes);
  taken_ += bytes;
  return tile;
}

Tile Scratch::rest(DType type) const {
  const uint32_t count = left() / isa::bytes_of(type);
  return {free_, type, 1, count, count};
}

Piece Scratch::largest_piece(uint32_t rows, uint32_t columns, uint32_t element_bytes, uint32_t granule) {
  if (rows == 0 || columns == 0) return {};
  if (element_bytes == 0) return {0, 0, rows, columns};
  if (!has(uint64_t{element_bytes} * granule)) return {};
  const uint32_t elements = left() / element_bytes;
  const uint64_t pitch = isa::round_up<uint64_t>(columns, granule);
  if (pitch <= elements) return {0, 0, std::min<uint32_t>(rows, elements / pitch), static_cast<uint32_t>(pitch)};
  constexpr uint32_t whole_repeats = 128;
  return {0, 0, 1, elements - elements % (elements >= whole_repeats ? whole_repeats : granule)};
}

}  // namespace aivsim::highlevel
