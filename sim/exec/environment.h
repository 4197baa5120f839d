// The variables with which a command finds aivsim in the toolkit's place.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace aivsim::exec {

/// To be added to our own. Search paths get the stand-in in front, and lose the folders of any other toolkit.
std::map<std::string, std::string> toolkit_environment(const std::filesystem::path& toolkit);

}  // namespace aivsim::exec
