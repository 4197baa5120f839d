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

  bool operator==(const Site&) const = default;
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

  SiteId follow(const Site& site);

  /// What came after the last site last time. If the next site is that one, `confirm` does what `follow` would.
  const Entry& guess() const { return *last_->successors[0]; }
  void confirm() { last_ = last_->successors[0]; }

 private:
  Entry* last_;
};

}  // namespace aivsim::isa
