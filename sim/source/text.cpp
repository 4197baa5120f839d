#include <iconv.h>

#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "isa/input_error.h"
#include "sim/common/files.h"
#include "sim/source/code.h"
#include "sim/source/source.h"

namespace aivsim {
namespace {

/// A byte that is not valid in `encoding` fails the conversion, unless `lossy` lets it become U+FFFD.
std::optional<std::string> to_utf8(std::string bytes, const char* encoding, bool lossy) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  while (iconv(converter, &in, &in_left, &out, &out_left) == static_cast<size_t>(-1) && lossy) {
    const size_t written = std::string_view("\uFFFD").copy(out, out_left);
    out += written;
    out_left -= written;
    ++in;
    --in_left;
  }
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

std::string decoded(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  for (const char* encoding : {"UTF-8", "GB18030"}) {
    if (auto text = to_utf8(bytes, encoding, false)) return *text;
  }
  return to_utf8(bytes, "UTF-8", true).value_or("");
}

std::vector<std::string> read_lines(const std::string& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  try {
    std::vector<std::string> lines = split_lines(decoded(read_file(file)));
    for (std::string& line : lines) line.erase(line.find_last_not_of("\r\n") + 1);
    return lines;
  } catch (const InputError&) {
    return {};
  }
}

const std::vector<std::string>& newest_edition(const std::string& file, bool again) {
  // Reports are also written while the process exits, so the cache is never destroyed.
  static auto* const files = new std::map<std::string, std::list<std::vector<std::string>>>;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  auto& editions = (*files)[file];
  if (editions.empty() || again) {
    std::vector<std::string> lines = read_lines(file);
    if (editions.empty() || lines != editions.back()) editions.push_back(std::move(lines));
  }
  return editions.back();
}

}  // namespace

const std::vector<std::string>& lines_of_file(const std::string& file) { return newest_edition(file, false); }

void read_again(const std::string& file) { newest_edition(file, true); }

}  // namespace aivsim
