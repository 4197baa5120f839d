// What the compiler recorded about op_host.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "aivsim/tiling_layout.h"

struct Dwarf;

namespace aivsim::project {

/// Without debug information, it finds nothing.
class DebugInfo {
 public:
  explicit DebugInfo(const std::filesystem::path& library);
  ~DebugInfo();
  DebugInfo(const DebugInfo&) = delete;
  DebugInfo& operator=(const DebugInfo&) = delete;

  /// "file:line" for the first of these code offsets that is in the user's own source; else empty.
  std::string first_user_line(std::span<const uintptr_t> offsets) const;

  /// The structs that a type's spelling may mean: its namespaces and template arguments are not compared.
  std::vector<TilingField> structs_named(const std::string& spelling) const;

 private:
  int file_;
  Dwarf* dwarf_;
};

}  // namespace aivsim::project
