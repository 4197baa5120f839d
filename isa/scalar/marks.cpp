// The findings for a value that was never set, or that lost bits.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "isa/port.h"

namespace aivsim::isa {
namespace {

constexpr size_t most_narrowings = 7;

std::string unset_message(const ValueUse& use) {
  if (use.kind == ValueUse::branch) return "this condition depends on a variable that was never set";
  if (use.kind == ValueUse::divisor) return "this divides by a variable that was never set";
  if (use.kind == ValueUse::address) return "this address depends on a variable that was never set";
  return fmt::format("{}'s `{}` depends on a variable that was never set", use.api, use.parameter);
}

Diagnostic narrowed_finding(const ValueUse& use, const NarrowedValue& value) {
  const Narrowing& where = *value.where;
  const uint64_t low = static_cast<uint64_t>(value.whole) & ((uint64_t{1} << where.bits) - 1);
  const bool is_conversion = where.kind == Narrowing::conversion;
  const std::string whole =
      where.is_signed != 0 ? fmt::format("{}", value.whole) : fmt::format("{}", static_cast<uint64_t>(value.whole));
  const int64_t kept =
      where.is_signed != 0 && !is_conversion ? int64_t{static_cast<int32_t>(low)} : static_cast<int64_t>(low);
  const std::string user =
      use.kind == ValueUse::address ? "an address" : fmt::format("{}'s `{}`", use.api, use.parameter);
  const std::string line = std::strcmp(use.loc.file, where.loc.file) == 0
                               ? fmt::format("line {}", use.loc.line)
                               : fmt::format("{}:{}", use.loc.file, use.loc.line);
  const char* help = where.bits == 32
                         ? "compute it in 64 bits: cast the first operand to uint64_t, and keep the result so"
                         : "split the work into several calls; for a copy, DataCopyExtParams has 32-bit fields";
  return {Code::narrowed_argument,
          fmt::format("{} {} becomes {} in {} bits, and then reaches {} at {}",
                      is_conversion                  ? "the value"
                      : where.kind == Narrowing::sum ? "the sum"
                                                     : "the product",
                      whole, kept, where.bits, user, line),
          help, intern({where.loc.file, where.loc.line})};
}

}  // namespace

void aivsim_use_marked(const ValueUse* use, uint64_t marks) {
  if (running_port == nullptr) return;
  if ((marks & unset_marks) != 0) {
    const ApiCall call("", use->loc, CallKind::free);
    return running_port->report({Code::uninitialized, unset_message(*use), unset_help});
  }
  const std::vector<NarrowedValue>& narrowed = running_port->code.narrowed;
  for (size_t index = 0; index < narrowed.size(); ++index) {
    // Kernels take the low byte of a number to index a table.
    const bool is_lookup = use->kind != ValueUse::argument && narrowed[index].where->bits < 32;
    if ((marks >> (index + 1) & unset_marks) != 0 && !is_lookup)
      return running_port->report(narrowed_finding(*use, narrowed[index]));
  }
}

uint64_t aivsim_narrow(const Narrowing* narrowing, int64_t whole) {
  if (running_port == nullptr) return 0;
  std::vector<NarrowedValue>& narrowed = running_port->code.narrowed;
  const size_t index = std::ranges::find(narrowed, narrowing, &NarrowedValue::where) - narrowed.begin();
  if (index == most_narrowings) return 0;
  narrowed.resize(std::max(narrowed.size(), index + 1));
  narrowed[index] = {narrowing, whole};
  return unset_marks << (index + 1);
}

void aivsim_clear_marks(const void* address, uint64_t bytes) {
  if (running_port == nullptr || !running_port->code.is_on_stack(address, 1)) return;
  std::memset(running_port->code.marks_of(address), 0, std::min(bytes, mark_window));
}

}  // namespace aivsim::isa
