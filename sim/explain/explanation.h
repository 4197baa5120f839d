// What each finding means, with a kernel that has it and the same kernel without.
#pragma once

#include <string>

#include "isa/diagnostic.h"
#include "sim/common/language.h"

namespace aivsim::explain {

/// The floats that each kernel's x and z hold.
inline constexpr unsigned example_elements = 65536;

struct Explanation {
  /// Its first line sums it up.
  Bilingual text;
  /// The entries `wrong` and `right`, which take (GM_ADDR x, GM_ADDR z).
  std::string wrong;
  std::string right;
  /// With 0 they are host functions, which also take a stream and may launch a kernel `copy(x, z)`.
  unsigned blocks = 1;
};

/// A page in sim/explain/pages is its text, a line "--- BLOCKS" or "--- host", and a function's body in the form of a
/// diff. Lines of the diff that start with `__global__` give the entries' qualifiers.
/// pages/zh has the text alone in Chinese, under the same name.
Explanation explanation_of(isa::Code code);

}  // namespace aivsim::explain
