// `aivsim init`: a launch file to start from. Its paths are right for a file in the current folder.
#pragma once

#include <string>

#include "sim/driver/compiler.h"

namespace aivsim::launch {

/// These throw InputError. `request` gives defines and include folders, and `wanted` may pick an entry or operator.
std::string launch_file_for_source(const std::filesystem::path& source, CompileRequest request,
                                   const std::string& wanted);
std::string launch_file_for_project(const std::filesystem::path& folder, const CompileRequest& request,
                                    const std::string& wanted);

/// Parts that the two share.
std::string toml_string(const std::string& text);
std::string build_lines(const CompileRequest& request);
/// Nothing if there are no others.
std::string others_comment(std::vector<std::string> names, const std::string& chosen);
std::string tensor_table(const std::string& name, const std::string& dtype, bool filled, bool output,
                         const std::string& comment = {});

}  // namespace aivsim::launch
