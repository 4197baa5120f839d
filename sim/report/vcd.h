// A value change dump, as IEEE 1364 defines it, with the string variables that GTKWave and Surfer add.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/report/spool.h"

namespace aivsim::report {

class Vcd {
 public:
  enum class Type : uint8_t { bit, number, text };
  using Signal = uint32_t;

  /// `path` is its scopes and then its name. It may be declared at any time, and is 0 or empty until it is first set.
  Signal declare(std::vector<std::string> path, Type type);

  /// Time never goes back.
  void advance_to(uint64_t picoseconds) { now_ = std::max(now_, picoseconds); }
  void set(Signal signal, uint64_t value);
  void set(Signal signal, std::string_view text);

  /// Throws InputError.
  void write(const std::filesystem::path& file) const;

 private:
  struct Variable {
    Type type;
    std::string code;
    std::string value;
  };

  static std::string spelt(Type type, uint64_t value);
  void change(Variable& variable, std::string value);

  std::map<std::vector<std::string>, Signal> paths_;
  std::vector<Variable> variables_;
  uint64_t now_ = 0;
  std::optional<uint64_t> first_change_, last_change_;
  Spool changes_;
};

}  // namespace aivsim::report
