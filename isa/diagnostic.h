// The kinds of finding, and a fault as a lowering or a model raises it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "isa/access.h"
#include "isa/site.h"

namespace aivsim::isa {

enum class Code : uint8_t {
  read_after_write,
  write_after_read,
  write_after_write,
  cross_core_race,
  deadlock,
  flag_set_twice,
  flag_left_set,
  bad_event_id,
  ub_overflow,
  out_of_bounds,
  misaligned,
  bad_argument,
  queue_misuse,
  cache_line_conflict,
  stale_cache,
  crash,
  limit,
  unwritten_output,
  uninitialized,
  truncated_copy,
  atomic_left_on,
  queue_leftover,
  padding_access,
  needless_sync,
  bank_conflict,
  no_overlap,
  small_copies,
  imbalance,
};

enum class Severity : uint8_t { error, warning, advice };

std::span<const Code> all_codes();
/// As in reports: "read-after-write".
std::string_view name_of(Code code);
std::optional<Code> code_named(std::string_view name);
Severity severity_of(Code code);
std::string_view name_of(Severity severity);

struct Diagnostic {
  Code code;
  /// One sentence with the values at fault, starting in lower case, without a full stop.
  std::string message;
  /// What to write instead; may be empty.
  std::string help;
  /// Left empty, it becomes the open API call.
  SiteId site = no_site;
  Pipe pipe = Pipe::scalar;
  /// As Instruction::turn; 0 if unknown.
  uint32_t turn = 0;
  /// The bytes at fault, from which the checker names the tensor.
  std::optional<Access> access;
};

}  // namespace aivsim::isa
