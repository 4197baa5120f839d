#include "tests/support/paths.h"

namespace aivsim::test {

std::filesystem::path source_dir() { return AIVSIM_SOURCE_DIR; }
std::filesystem::path build_dir() { return AIVSIM_BUILD_DIR; }

}  // namespace aivsim::test
