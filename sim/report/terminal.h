// Text for a terminal: its width in columns, and colour.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aivsim::report {

inline constexpr size_t report_width = 100;

/// Valid UTF-8 on one line, with spaces for tabs and nothing that could steer a terminal.
std::string printable(std::string_view text);

/// Chinese characters take two columns, and combining marks none.
size_t width_of(std::string_view text);
/// With "…" at the end, if it was wider.
std::string clipped(std::string_view text, size_t width);
std::string padded(std::string_view text, size_t width);
/// Printable lines, broken at line ends and, where too long, at spaces.
std::vector<std::string> wrapped(std::string_view text, size_t width);

enum class Ink : uint8_t { plain, strong, faint, error, warning, advice, margin, scalar, mte2, vector, mte3 };

struct Painter {
  bool colour = false;

  std::string operator()(Ink ink, std::string_view text) const;
};

}  // namespace aivsim::report
