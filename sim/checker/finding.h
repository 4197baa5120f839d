// A finding as data. Reports word and draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "isa/diagnostic.h"
#include "isa/instruction.h"
#include "sim/source/source.h"

namespace aivsim {

/// One side of a finding, the first time that it happened.
struct FindingPlace {
  SourceLine source;
  std::vector<SourceLine> callers;
  uint32_t block = 0;
  uint32_t core = 0;
  isa::Pipe pipe = isa::Pipe::scalar;
  /// None where no instruction is at fault.
  isa::InstructionId instruction = isa::no_instruction;
  /// Stands under the source line: "MTE2 writes xLocal[0..256)".
  std::string label;
  /// For a side of a race or of a cache finding.
  std::optional<isa::AccessKind> access;
  /// The API that is called there, if one is.
  std::string api;
};

/// A further line worth showing, such as a buffer's allocation.
struct RelatedLine {
  SourceLine source;
  std::string label;

  bool operator==(const RelatedLine&) const = default;
};

/// What following a piece of advice saves.
struct Saving {
  /// Of the slowest core.
  uint64_t cycles = 0;
  /// The launch's time before and after.
  double old_us = 0;
  double new_us = 0;
  /// The change itself could not be tried, and may save less.
  bool is_bound = false;
};

struct Finding {
  isa::Code code = isa::Code::crash;
  std::string message;
  /// How many instructions raised it.
  uint64_t count = 1;
  FindingPlace at;
  std::optional<FindingPlace> other;
  std::vector<RelatedLine> related;
  /// Facts; one may span lines, as a table does.
  std::vector<std::string> notes;
  /// What to do, and the lines to add for it.
  std::string help;
  std::vector<std::string> suggested_lines;
  /// The HardEvent or PIPE_ name that mends a race; else empty.
  std::string fix_sync;
  /// The HardEvent of the flag at fault; else empty.
  std::string flag;
  /// The line of the finding whose fix mends this one too. That finding shows it, so a report need not draw it.
  std::optional<SourceLine> follows;
  std::optional<Saving> saving;
  /// Accepted by --allow or --baseline, so it does not fail the run.
  bool allowed = false;

  isa::Severity severity() const { return isa::severity_of(code); }
};

}  // namespace aivsim
