#pragma once

#include <filesystem>

namespace aivsim::test {

std::filesystem::path source_dir();
std::filesystem::path build_dir();

}  // namespace aivsim::test
