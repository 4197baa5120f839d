// printf and assertions.
#include <fmt/printf.h>

#include <cstdlib>
#include <span>

#include "aivsim/debug.h"
#include "isa/frame/findings.h"

namespace aivsim::frame {
namespace {

using Kind = Printed::Kind;

/// `spec` is a percent sign with its flags, width and precision.
std::string converted(const std::string& spec, char conversion, const Printed& value) {
  const auto contains = [&](std::string_view set) { return set.find(conversion) != std::string_view::npos; };
  const bool is_signed = value.kind == Kind::signed_integer;
  if (value.kind == Kind::real) return fmt::sprintf(spec + (contains("fFeEgGaA") ? conversion : 'f'), value.real);
  if (contains("fFeEgGaA")) {
    return fmt::sprintf(spec + conversion, is_signed ? static_cast<double>(static_cast<int64_t>(value.integer))
                                                     : static_cast<double>(value.integer));
  }
  if (conversion == 's' && value.kind == Kind::text && value.integer != 0) {
    return fmt::sprintf(spec + 's', reinterpret_cast<const char*>(value.integer));
  }
  if (conversion == 'c') return fmt::sprintf(spec + 'c', static_cast<char>(value.integer));
  if (contains("di") && is_signed) return fmt::sprintf(spec + "lld", static_cast<int64_t>(value.integer));
  const uint64_t bits = value.bytes < 8 ? static_cast<uint32_t>(value.integer) : value.integer;
  if (contains("diuoxX")) return fmt::sprintf(spec + "ll" + (contains("di") ? 'u' : conversion), bits);
  return fmt::sprintf(spec + 's', fmt::format("{:#x}", bits));
}

/// A conversion without an argument stays as it is written.
std::string formatted(std::string_view format, std::span<const Printed> values) {
  std::string text;
  size_t next = 0;
  for (size_t at = 0; at < format.size(); ++at) {
    const size_t end = format[at] == '%' ? format.find_first_not_of("-+ #0123456789.*hlLjzt", at + 1) : format.npos;
    if (end == format.npos) {
      text += format[at];
      continue;
    }
    std::string spec;
    for (const char letter : format.substr(at, end - at)) {
      if (letter == '*' && next < values.size()) spec += std::to_string(static_cast<int32_t>(values[next++].integer));
      if (std::string_view("*hlLjzt").find(letter) == format.npos) spec += letter;
    }
    if (format[end] == '%') {
      text += '%';
    } else {
      try {
        text += next < values.size() ? converted(spec, format[end], values[next++]) : spec + format[end];
      } catch (const fmt::format_error&) {
        text += spec + format[end];
      }
    }
    at = end;
  }
  return text;
}

std::string assertion_message(const char* condition, const char* format, std::span<const Printed> values) {
  std::string detail = formatted(format, values);
  detail.erase(detail.find_last_not_of(" .\n") + 1);
  return fmt::format("the assertion `{}` failed{}{}", condition, detail.empty() ? "" : ": ", detail);
}

}  // namespace

bool in_kernel() { return isa::running_port != nullptr; }

int print(const char* format, const Printed* values, size_t count) {
  const std::string text = formatted(format, {values, count});
  return static_cast<int>(std::fwrite(text.data(), 1, text.size(), stdout));
}

void fail_assertion(Loc loc, const char* condition, const char* format, const Printed* values, size_t count) {
  if (!in_kernel()) {
    fmt::print(stderr, "{}:{}: {}\n", loc.file, loc.line, assertion_message(condition, format, {values, count}));
    std::abort();
  }
  const ApiCall call("assert", loc, CallKind::free);
  stop({Code::crash, assertion_message(condition, format, {values, count})});
}

void trap(Loc loc) {
  const ApiCall call("Trap", loc, CallKind::free);
  stop({Code::crash, "the kernel called Trap"});
}

void print_time_stamp(uint32_t id, Loc loc) {
  const ApiCall call("PrintTimeStamp", loc, CallKind::free);
  fmt::print("descId is {}, rsv is 0, timeStamp is {}, pcPtr is {}.\n", id, port().system_ticks(), loc.line);
}

}  // namespace aivsim::frame

void aivsim_assert_fail(const char* condition, const char* file, unsigned line, const char* /*function*/) noexcept {
  aivsim::frame::assertion_failed({file, static_cast<int>(line)}, condition);
}
