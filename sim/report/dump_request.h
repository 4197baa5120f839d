#pragma once

#include <optional>

#include "sim/report/window.h"
#include "sim/source/source.h"

namespace aivsim::report {

/// One --dump: FILE:LINE[,launch=RANGE][,block=RANGE][,round=RANGE].
struct DumpRequest {
  /// As the user wrote it.
  std::string text;
  SourceLine place;
  /// Unset, each is the lowest that runs the line. Launches count from 1.
  std::optional<NumberRange> launches, blocks;
  /// Of the times that a block runs the line, counted from 1.
  NumberRange rounds{1, 3};

  /// Throws InputError.
  static DumpRequest parse(const std::string& text);
};

}  // namespace aivsim::report
