#include "aivsim/host_log.h"

#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace aivsim::project {

bool is_logged(LogLevel level) {
  const char* chosen = std::getenv("ASCEND_GLOBAL_LOG_LEVEL");
  const std::string_view lowest = chosen != nullptr ? chosen : "";
  return level >= LogLevel::warning || lowest == "0" || (lowest == "1" && level == LogLevel::info);
}

void host_log(LogLevel level, const char* file, int line, const char* format, ...) {
  constexpr std::array names{"debug", "info", "warning", "error"};
  std::array<char, 2048> buffer{};
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(buffer.data(), buffer.size(), format, arguments);
  va_end(arguments);

  std::string_view text = buffer.data();
  while (text.ends_with('\n')) text.remove_suffix(1);
  if (file != nullptr) std::fprintf(stderr, "%s:%d: ", file, line);
  std::fprintf(stderr, "%s: %.*s\n", names[static_cast<size_t>(level)], static_cast<int>(text.size()), text.data());
}

}  // namespace aivsim::project
