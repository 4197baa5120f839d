// A tiling costs a fork, and tests repeat a call many times. The device's framework remembers tilings too.
#pragma once

#include "sim/project/loader/host_library.h"

namespace aivsim::project {

class TilingMemory {
 public:
  /// As `compute_tiling`, which runs, and adds to `log`, only for a call that is new.
  TilingResult compute(const std::filesystem::path& library, const MatchedCall& matched, std::string& log);

 private:
  std::map<std::string, TilingResult> results_;
};

}  // namespace aivsim::project
