// NumPy's .npy format. Each error is an InputError that starts with `place`.
#pragma once

#include <iosfwd>
#include <string>

#include "sim/launch/tensor.h"

namespace aivsim::launch {

struct NpyHeader {
  ElementType type;
  Shape shape;
  bool foreign_byte_order = false;
  bool column_major = false;
};

/// Also checks that the rest of the stream has the size that the header promises.
NpyHeader read_npy_header(std::istream& stream, const std::string& place);

/// Reads any version, byte order and memory order.
Tensor read_npy(std::istream& stream, const std::string& place);

/// bfloat16, which NumPy lacks, is written as float32.
std::string npy_bytes(const Tensor& tensor);

}  // namespace aivsim::launch
