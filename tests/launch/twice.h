// A launch file for kernels/twice.asc.
#pragma once

#include <string>

#include "tests/support/paths.h"

namespace aivsim::test {

inline const std::string twice_source = (source_dir() / "tests/launch/kernels/twice.asc").string();

/// `x` and `z` end those arguments' tables, and `top` starts the file.
struct TwiceLaunch {
  std::string top;
  std::string x = "fill = 'index'";
  std::string z = "expect_formula = 'factor * x'";

  std::string text() const {
    return top + "\nsources = ['" + twice_source + R"(']
block_dim = 4
params = { n = 1000, tile = 64, fault = 0 }
[[arg]]
name = "x"
dtype = "float32"
shape = ["n"]
)" + x + R"(
[[arg]]
name = "z"
dtype = "float32"
shape = ["n"]
output = true
)" + z + R"(
[[arg]]
name = "factor"
dtype = "float32"
value = 2
[[arg]]
name = "tiling"
fields = [
  { name = "fault", dtype = "uint8", value = "fault" },
  { name = "total", dtype = "uint64", value = "n" },
  { name = "tile", dtype = "uint16", value = ["tile"] },
]
)";
  }
};

}  // namespace aivsim::test
