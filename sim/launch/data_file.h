// Tensors in .npy and .bin files.
#pragma once

#include <filesystem>
#include <string>

#include "sim/launch/npy.h"

namespace aivsim::launch {

/// Its functions throw InputError with the place, the path and the cause.
struct DataFile {
  std::filesystem::path path;
  /// The line that names it.
  std::string place;

  bool is_npy() const;
  bool is_bin() const;
  NpyHeader npy_header() const;
  void check_readable() const;

  /// A .npy file must have this type; bfloat16 is also read from float32.
  Tensor read_input(ElementType type, const Shape& shape) const;
  /// A .npy file may have any type, since references often compute in a wider one.
  Tensor read_expected(ElementType type, const Shape& shape) const;
  void write(const Tensor& tensor) const;
};

}  // namespace aivsim::launch
