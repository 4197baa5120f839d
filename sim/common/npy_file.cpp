#include "sim/common/npy_file.h"

#include <fmt/core.h>

#include <bit>

namespace aivsim {

std::string npy_file(char kind, uint32_t element_bytes, std::span<const int64_t> shape, std::string_view data) {
  std::string extents;
  for (const int64_t extent : shape) extents += fmt::format("{}, ", extent);
  const char order = element_bytes == 1 ? '|' : std::endian::native == std::endian::little ? '<' : '>';
  std::string dictionary = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}), }}", order, kind,
                                       element_bytes, extents);
  std::string file = "\x93NUMPY";
  // The data start on a multiple of 64 bytes: after the magic, a version, a length and the padded dictionary.
  dictionary.append(63 - (file.size() + 4 + dictionary.size()) % 64, ' ').push_back('\n');
  file += {1, 0, static_cast<char>(dictionary.size() & 0xFF), static_cast<char>(dictionary.size() >> 8)};
  return file.append(dictionary).append(data);
}

}  // namespace aivsim
