#include "sim/report/json_writer.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "sim/common/escape.h"

namespace aivsim::report {

void JsonWriter::separate() {
  if (std::exchange(after_value_, false)) text_ += ',';
  if (std::exchange(break_line_, false)) text_ += '\n';
}

JsonWriter& JsonWriter::key(std::string_view name) {
  separate();
  text_.append(json_string(name)).append(":");
  return *this;
}

void JsonWriter::value(std::string_view text) { raw(json_string(text)); }

void JsonWriter::value(double number) {
  raw(std::isfinite(number) ? fmt::format("{}", std::round(number * 1e6) / 1e6) : "null");
}

void JsonWriter::raw(std::string_view json) {
  if (json.empty()) return;
  separate();
  text_ += json;
  after_value_ = true;
}

void JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
}

void JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
}

}  // namespace aivsim::report
