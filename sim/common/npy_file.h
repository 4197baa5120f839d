#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace aivsim {

/// A file in NumPy's .npy format. `kind` is NumPy's letter, such as 'f'; `data` is in the host's byte order, by rows.
std::string npy_file(char kind, uint32_t element_bytes, std::span<const int64_t> shape, std::string_view data);

}  // namespace aivsim
