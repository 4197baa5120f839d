// Places in the user's source, interned so that an instruction carries only a number.
#pragma once

#include <array>
#include <cstdint>

#include "aivsim/call.h"

namespace aivsim::isa {

using SiteId = uint32_t;
/// A site with an empty file and line 0.
inline constexpr SiteId no_site = 0;

/// Return addresses, innermost first; the unused ones are 0.
using CallStack = std::array<uintptr_t, 4>;

/// One API call, reached through one chain of callers. A source line can have several.
struct Site {
  const char* file = "";
  int line = 0;
  const char* api = "";
  CallKind kind = CallKind::free;
  /// A crash has this and no file.
  CallStack stack{};

  /// Word by word, so that a site that was just made can stay in registers.
  [[gnu::always_inline]] bool operator==(const Site& other) const {
    return stack[0] == other.stack[0] && stack[1] == other.stack[1] && stack[2] == other.stack[2] &&
           stack[3] == other.stack[3] && file == other.file && line == other.line && api == other.api &&
           kind == other.kind;
  }
};

/// Ids are dense, and valid for the life of the process.
SiteId intern(const Site& site);
const Site& site_of(SiteId id);

/// Interns a kernel's calls one after another. A loop's are found with no search, as each site knows what came next.
class SiteTrail {
 public:
  struct Entry {
    Site site;
    SiteId id = no_site;
    /// The last two.
    std::array<Entry*, 2> successors{this, this};
  };

  SiteTrail();

  [[gnu::always_inline]] SiteId follow(const Site& site) {
    Entry* const guess = last_->successors[0];
    last_ = guess->site == site ? guess : search(site);
    return last_->id;
  }

 private:
  Entry* search(Site site);

  Entry* last_;
};

}  // namespace aivsim::isa
