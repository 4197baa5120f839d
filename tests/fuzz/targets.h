// Each feeds any bytes to one parser, and returns whether it accepted them. A broken promise throws std::logic_error.
#pragma once

#include <string_view>

namespace aivsim::test {

/// The rewriter refuses nothing, so this returns whether it found a launch or an entry.
bool fuzz_rewriter(std::string_view input);
bool fuzz_npy(std::string_view input);
bool fuzz_launch_file(std::string_view input);
bool fuzz_chip_file(std::string_view input);

}  // namespace aivsim::test
