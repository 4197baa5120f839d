#include "sim/report/vcd.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace aivsim::report {
namespace {

/// Codes are made of the printable characters, but for those that can start a keyword or a time.
std::string vcd_code(size_t number) {
  constexpr char first = '%', last = '~';
  std::string code;
  do {
    code += static_cast<char>(first + number % (last - first + 1));
    number /= last - first + 1;
  } while (number != 0);
  return code;
}

}  // namespace

std::string Vcd::spelt(Type type, uint64_t value) {
  if (type == Type::text) return "s- ";
  return type == Type::bit ? (value != 0 ? "1" : "0") : fmt::format("b{:b} ", value);
}

Vcd::Signal Vcd::declare(std::vector<std::string> path, Type type) {
  const auto [known, is_new] = paths_.try_emplace(std::move(path), variables_.size());
  if (is_new) variables_.push_back({type, vcd_code(variables_.size()), spelt(type, 0)});
  return known->second;
}

void Vcd::set(Signal signal, uint64_t value) { change(variables_[signal], spelt(variables_[signal].type, value)); }

void Vcd::set(Signal signal, std::string_view text) {
  std::string value = "s";
  // A value is one word, in which readers take octal escapes.
  for (const unsigned char byte : text.empty() ? "-" : text) {
    value += byte <= ' ' || byte == '\\' ? fmt::format("\\{:03o}", byte) : std::string(1, static_cast<char>(byte));
  }
  change(variables_[signal], value + ' ');
}

void Vcd::change(Variable& variable, std::string value) {
  if (value == variable.value) return;
  if (!first_change_) first_change_ = last_change_ = now_;
  if (std::exchange(last_change_, now_) != now_) changes_.append(fmt::format("#{}\n", now_));
  changes_.append(value + variable.code + '\n');
  variable.value = std::move(value);
}

void Vcd::write(const std::filesystem::path& file) const {
  std::string head = "$version aivsim $end\n$timescale 1 ps $end\n";
  std::vector<std::string> open;
  const auto close_scopes = [&](size_t depth) {
    for (; open.size() > depth; open.pop_back()) head += "$upscope $end\n";
  };
  for (const auto& [path, signal] : paths_) {
    close_scopes(std::mismatch(open.begin(), open.end(), path.begin(), path.end() - 1).first - open.begin());
    while (open.size() + 1 < path.size())
      head += fmt::format("$scope module {} $end\n", open.emplace_back(path[open.size()]));
    constexpr std::array kinds{"wire 1", "integer 32", "string 1"};
    head += fmt::format("$var {} {} {} $end\n", kinds[static_cast<size_t>(variables_[signal].type)],
                        variables_[signal].code, path.back());
  }
  close_scopes(0);
  head += fmt::format("$enddefinitions $end\n#{}\n$dumpvars\n", first_change_.value_or(now_));
  for (const Variable& variable : variables_) head += spelt(variable.type, 0) + variable.code + '\n';
  changes_.write(file, head + "$end\n", last_change_.value_or(now_) != now_ ? fmt::format("#{}\n", now_) : "");
}

}  // namespace aivsim::report
