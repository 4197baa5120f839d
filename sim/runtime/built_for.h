// The SoC version that a program's build named, as its objects tell through `built_for` while they are loaded.
#pragma once

#include <optional>
#include <string>

namespace aivsim::runtime {

/// The built-in chip of that name, if there is one.
std::optional<std::string> chip_of_build();

/// For the report, if the build named a chip that is not built in.
std::optional<std::string> note_on_build(const std::string& running_chip);

}  // namespace aivsim::runtime
