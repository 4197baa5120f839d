// The kinds of finding, and a fault as a lowering or a model raises it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "isa/access.h"
#include "isa/finding_codes.h"
#include "isa/site.h"

namespace aivsim::isa {

enum class Code : uint8_t {
#define AIVSIM_CODE(code, severity, effect) code,
  AIVSIM_FINDING_CODES(AIVSIM_CODE)
#undef AIVSIM_CODE
};

enum class Severity : uint8_t { error, warning, advice };

/// A launch ends only where the device could not go on either; `may_end` leaves that to the place that raises it.
enum class Effect : uint8_t { goes_on, may_end, ends };

std::span<const Code> all_codes();
/// As in reports: "read-after-write".
std::string_view name_of(Code code);
std::optional<Code> code_named(std::string_view name);
Severity severity_of(Code code);
std::string_view name_of(Severity severity);
Effect effect_of(Code code);

constexpr bool is_race_within_block(Code code) {
  return code == Code::read_after_write || code == Code::write_after_read || code == Code::write_after_write;
}
/// Between two instructions of one launch.
constexpr bool is_race(Code code) { return is_race_within_block(code) || code == Code::cross_core_race; }

/// Bytes that nobody wrote, and the instruction that first read them; or a copy's padding, which it writes.
struct UnwrittenBytes {
  SiteId site = no_site;
  Pipe pipe = Pipe::scalar;
  Access access;
};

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
  /// For `uninitialized`: what those bytes derive from, if that is known.
  std::optional<UnwrittenBytes> unwritten;
};

}  // namespace aivsim::isa
