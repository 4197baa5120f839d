#pragma once

#include "sim/checker/finding.h"

namespace aivsim {

/// One --allow: CODE[@FILE[:LINE]].
struct Allowance {
  /// As the user wrote it.
  std::string text;
  isa::Code code = isa::Code::crash;
  /// Empty for any file, and 0 for any line.
  SourceLine place;

  /// Throws InputError.
  static Allowance parse(const std::string& text);
  bool covers(const Finding& finding) const;
};

}  // namespace aivsim
