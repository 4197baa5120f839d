// What the plugin's two halves share: the rules see a unit's syntax tree first, and the pass then gets its code.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <set>
#include <string>
#include <vector>

namespace aivsim::compiler {

/// What the driver makes of the device compiler's keywords.
inline constexpr const char* entry_mark = "aivsim_entry";
inline constexpr const char* device_mark = "aivsim_device";
inline constexpr const char* host_mark = "aivsim_host";
inline constexpr const char* gm_mark = "aivsim_gm";
inline constexpr const char* device_half_mark = "aivsim_device_half";
/// The driver's string of "LINE FILE" lines.
inline constexpr const char* cpu_only_lines_name = "aivsim_cpu_only_lines";

enum class Owner { user, api, standard };

inline Owner owner_of_file(llvm::StringRef file) {
  if (file.contains("/include/aivsim/")) return Owner::api;
  const bool is_standard =
      file.contains("/include/c++/") || file.contains("/usr/include/") || file.contains("/lib/clang/");
  return is_standard ? Owner::standard : Owner::user;
}

struct Place {
  std::string file;
  unsigned line = 0;

  bool operator<(const Place& other) const { return line != other.line ? line < other.line : file < other.file; }
};

struct Rejected {
  Place place;
  std::string message;
  std::string help;
  /// These fail only when code is generated, so one that the optimiser removes is fine.
  bool is_bfloat_cast = false;
};

struct UnitFacts {
  /// Leave the native code unoptimised, for a debugger.
  bool for_debugger = false;
  /// As the preprocessor spelt them.
  std::set<std::string, std::less<>> files;
  /// The device's compiler does not get these, or not as they are here.
  std::set<Place> cpu_only;
  std::vector<Rejected> rejected;
};

inline UnitFacts unit_facts;

}  // namespace aivsim::compiler
