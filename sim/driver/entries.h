// Finds the kernel entries of a source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/source/tokens.h"

namespace aivsim {

/// The declaration or definition of a function with `__global__` or `__aicore__`, as positions among the tokens.
struct DeviceFunction {
  size_t first = 0;
  /// For an entry: its name, and the parentheses around its parameters.
  size_t name = 0;
  size_t open = 0;
  size_t close = 0;
  /// The body's braces; without a body, both are the closing semicolon.
  size_t body = 0;
  size_t last = 0;
  bool is_entry = false;

  bool has_body() const { return body != last; }
};

/// In source order. What does not parse is left out, for the compiler to explain.
std::vector<DeviceFunction> find_device_functions(const Tokens& tokens);

/// Whether this word stands before the function's body.
bool head_has(const Tokens& tokens, const DeviceFunction& function, std::string_view word);

struct EntryParameter {
  /// Empty if it has none.
  std::string name;
  /// Tokens joined by spaces, after macros: "uint8_t *".
  std::string type;
};

struct KernelEntry {
  std::string name;
  std::string file;
  int line = 0;
  bool vector_only = false;
  bool is_template = false;
  std::vector<EntryParameter> parameters;
};

KernelEntry describe_entry(const Tokens& tokens, const DeviceFunction& entry);

/// The entries that the result of `preprocess` defines.
std::vector<KernelEntry> find_entries(std::string_view preprocessed);

}  // namespace aivsim
