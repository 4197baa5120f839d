// Decides how a source is compiled: whole, or like the vendor's compiler once for the device and once for the host.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/driver/preprocessor.h"
#include "sim/driver/rewriter.h"

namespace aivsim {

/// What one run of the compiler gets.
struct Unit {
  std::filesystem::path source;
  /// Which preprocessed it.
  const Toolchain* toolchain = nullptr;
  std::string preprocessed;
  Half half = Half::both;
  /// It gets the compiler plugin, and keeps its symbols to itself.
  bool has_device_code = false;
  std::set<std::filesystem::path> files_read;
  /// What the plugin printed, once the unit is compiled.
  std::string signatures;
};

struct SourcePlan {
  /// One unit, or a host half and then a device half.
  std::vector<Unit> units;
  /// The host's view only lacks parts of the device's, which can therefore stand in for it.
  bool may_be_whole = false;
  /// Why the device's view stands in for the host's, if it does.
  std::string host_error;
};

/// Those that the preprocessor's output names.
std::set<std::filesystem::path> files_behind(const Tokens& tokens);

SourcePlan plan_source(const std::filesystem::path& source, const CompileRequest& request, Preprocessor& preprocessor,
                       const Toolchain& toolchain);

}  // namespace aivsim
