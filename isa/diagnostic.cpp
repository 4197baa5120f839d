#include "isa/diagnostic.h"

#include <array>

namespace aivsim::isa {
namespace {

constexpr auto code_names = std::to_array<std::string_view>({"read-after-write",
                                                             "write-after-read",
                                                             "write-after-write",
                                                             "cross-core-race",
                                                             "deadlock",
                                                             "flag-set-twice",
                                                             "flag-left-set",
                                                             "bad-event-id",
                                                             "ub-overflow",
                                                             "out-of-bounds",
                                                             "misaligned",
                                                             "bad-argument",
                                                             "queue-misuse",
                                                             "cache-line-conflict",
                                                             "stale-cache",
                                                             "crash",
                                                             "limit",
                                                             "unwritten-output",
                                                             "uninitialized",
                                                             "truncated-copy",
                                                             "atomic-left-on",
                                                             "queue-leftover",
                                                             "padding-access",
                                                             "needless-sync",
                                                             "bank-conflict",
                                                             "no-overlap",
                                                             "small-copies",
                                                             "imbalance"});
static_assert(code_names.size() == static_cast<size_t>(Code::imbalance) + 1);

constexpr auto every_code = [] {
  std::array<Code, code_names.size()> codes{};
  for (size_t index = 0; index < codes.size(); ++index) codes[index] = static_cast<Code>(index);
  return codes;
}();

}  // namespace

std::span<const Code> all_codes() { return every_code; }

std::string_view name_of(Code code) { return code_names[static_cast<size_t>(code)]; }

std::optional<Code> code_named(std::string_view name) {
  for (const Code code : every_code) {
    if (name_of(code) == name) return code;
  }
  return std::nullopt;
}

// The codes are listed by falling severity.
Severity severity_of(Code code) {
  if (code < Code::uninitialized) return Severity::error;
  return code < Code::padding_access ? Severity::warning : Severity::advice;
}

std::string_view name_of(Severity severity) {
  return std::array<std::string_view, 3>{"error", "warning", "advice"}[static_cast<size_t>(severity)];
}

}  // namespace aivsim::isa
