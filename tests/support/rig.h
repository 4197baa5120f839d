// Runs a lambda as a kernel in the test's own process, which is far quicker than compiling a program.
#pragma once

#include <cstring>
#include <functional>
#include <string>
#include <vector>

#include "models/chip.h"

namespace aivsim::test {

struct RaisedDiagnostic {
  isa::Code code;
  int line;
  std::string message;
};

struct TimedInstruction {
  models::Place place;
  isa::KeptInstruction instruction;
  models::Timing timing;
};

struct Run {
  models::LaunchResult result;
  /// What lowerings and models raised. Races need a Checker among the observers.
  std::vector<RaisedDiagnostic> diagnostics;
  /// By core, then in program order.
  std::vector<TimedInstruction> instructions;

  bool clean() const { return result.completed && diagnostics.empty(); }
  bool raised(isa::Code code) const;
  /// Those with this mnemonic.
  std::vector<TimedInstruction> named(std::string_view mnemonic) const;
  models::Cycle cycles() const;
};

/// An array in GM.
template <typename T>
struct GmArray {
  T* data;
  size_t count;

  std::vector<T> read() const { return {data, data + count}; }
};

/// A chip as after power-on, with empty GM.
class Rig {
 public:
  explicit Rig(const models::RunOptions& options = {}, const std::string& chip = "910B2",
               const std::vector<std::string>& overrides = {});

  models::Chip& chip() { return models::Chip::instance(); }

  template <typename T>
  GmArray<T> gm(size_t count) {
    return {reinterpret_cast<T*>(chip().gm().allocate(count * sizeof(T))), count};
  }
  template <typename T>
  GmArray<T> gm(const std::vector<T>& values) {
    const auto array = gm<T>(values.size());
    std::memcpy(static_cast<void*>(array.data), values.data(), values.size() * sizeof(T));
    return array;
  }

  /// Keep Catch2's assertions outside `kernel`.
  Run launch(const std::function<void()>& kernel, uint32_t blocks = 1, std::vector<models::Observer*> observers = {});
};

}  // namespace aivsim::test
