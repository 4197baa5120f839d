// The host's compiler, and how it is called.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/common/process.h"
#include "sim/driver/compiler.h"

namespace aivsim {

using Words = std::vector<std::string>;

/// Only the clang that the plugin was built for compiles device code. Host code may go to another compiler.
enum class CompilerChoice {
  /// AIVSIM_CXX if that is a clang, or else the plugin's own.
  device,
  /// AIVSIM_CXX, or else the same.
  host,
  gcc,
};

/// Where the loader found our library: lib/ beside the command's bin/, wherever the two were moved.
std::filesystem::path library_folder();

class Toolchain {
 public:
  /// Throws InputError if there is no such compiler.
  explicit Toolchain(CompilerChoice choice);

  bool is_clang() const { return is_clang_; }
  /// Throws InputError unless the plugin fits this compiler.
  void check_version() const;
  /// Changes whenever the same commands could give another product.
  const std::string& identity() const { return identity_; }

  /// Each lacks only its inputs and its output.
  Words preprocess_command(bool device_macros) const;
  Words compile_command(int optimization, bool has_device_code) const;
  /// Makes the plugin print the signatures of the entries.
  static Words signature_flags() { return {"-Xclang", "-plugin-arg-aivsim", "-Xclang", "signatures"}; }
  /// Gives unset local variables the same bytes on every run, where the compiler can.
  Words poisoned_locals_flags() const { return is_clang_ ? Words{"-ftrivial-auto-var-init=pattern"} : Words{}; }
  Words link_command(bool shared) const;
  Words merge_command() const { return {compiler_, "-r", "-nostdlib"}; }

  /// Follows the objects in a link command.
  Words libraries(bool shared) const;

 private:
  std::filesystem::path compiler_;
  bool is_clang_ = false;
  std::string identity_;
  std::filesystem::path headers_;
  std::filesystem::path library_folder_;
  std::filesystem::path plugin_;
};

/// Captures the tool's messages, in English and in ASCII. Its own temporary files go to `scratch`, if that is given.
CommandResult run_tool(Words words, const std::filesystem::path& folder = {},
                       const std::filesystem::path& scratch = {});

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

}  // namespace aivsim
