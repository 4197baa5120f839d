// Places in the user's source, interned so that an instruction carries only a number.
#pragma once

#include <array>
#include <cstdint>

#include "aivsim/call.h"

namespace aivsim::isa {

using SiteId = uint32_t;
/// A site with an empty file and line 0.
inline constexpr SiteId no_site = 0;

/// One API call, reached through one chain of callers. A source line can have several.
struct Site {
  const char* file = "";
  int line = 0;
  const char* api = "";
  CallKind kind = CallKind::free;
  /// Return addresses, innermost first; the unused ones are 0. A crash has these and no file.
  std::array<uintptr_t, 4> stack{};

  /// Word by word, which is faster than the array's own memcmp on a site that was just written.
  bool operator==(const Site& other) const {
    for (size_t index = 0; index < stack.size(); ++index) {
      if (stack[index] != other.stack[index]) return false;
    }
    return file == other.file && line == other.line && api == other.api && kind == other.kind;
  }
};

/// Ids are dense, and valid for the life of the process. A loop's calls are found faster if each names the one before.
SiteId intern(const Site& site, SiteId previous = no_site);
const Site& site_of(SiteId id);

}  // namespace aivsim::isa
