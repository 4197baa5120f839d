// A composition's temporary space, and its complaints about arguments.
#pragma once

#include <fmt/core.h>

#include "isa/highlevel/tile.h"
#include "isa/highlevel/tmp_size.h"

namespace aivsim::highlevel {

void report_bad_argument(std::string message, std::string help = {});

/// Raises `bad-argument` unless `holds`.
template <typename... Values>
bool require(bool holds, fmt::format_string<Values...> message, Values&&... values) {
  if (!holds) report_bad_argument(fmt::format(message, std::forward<Values>(values)...));
  return holds;
}

/// Ends the launch if a tensor of this shape is larger than UB. Sizes and offsets within one that passes cannot wrap.
void require_fits_ub(std::initializer_list<uint64_t> shape, DType type);

/// Rows must be whole blocks, no shorter than what counts of them, and fit UB.
bool require_padded_rows(uint32_t rows, uint32_t columns, uint32_t pitch, DType type);

/// For a source that the device still reads after it has begun to write the destination.
bool require_apart(const Tile& dst, const Tile& src);

class Scratch {
 public:
  /// It leaves alone what a caller's tensor has beyond `size.max`.
  Scratch(const Operand& tmp, TmpSize size);

  uint32_t left() const { return free_.bytes; }
  /// Raises `bad-argument` unless that much is left. If it can, it then moves to the reserved end of UB and says yes,
  /// so that one fault does not also spoil the result.
  bool has(uint64_t bytes);
  /// Raises `bad-argument` if the device would need more than there is, for the `rows` that a tiling takes at a time.
  void check_plan(uint32_t rows, uint64_t bytes);
  /// Each row fills whole blocks.
  Tile take(DType type, uint32_t rows, uint32_t columns);
  Tile take(DType type, Piece size) { return take(type, size.rows, size.columns); }
  /// All that has been taken, as one row of bytes.
  Tile taken() const { return {{free_.address - taken_, taken_, free_.buffer}, DType::u8, 1, taken_, taken_}; }
  /// All that is left, as one row. It stays free.
  Tile rest(DType type) const;

  /// The largest piece of a matrix for which `element_bytes` for each element are left. Its columns are a multiple
  /// of `granule`. It is empty, after a finding, if nothing fits.
  Piece largest_piece(uint32_t rows, uint32_t columns, uint32_t element_bytes, uint32_t granule);

 private:
  void report_shortage(const std::string& need, const char* help);

  UbRef free_;
  uint32_t taken_ = 0;
  bool is_free_ub_;
  bool is_reported_ = false;
  uint64_t device_minimum_;
};

}  // namespace aivsim::highlevel
