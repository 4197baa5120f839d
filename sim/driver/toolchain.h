// The host's compiler, and how it is called.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/common/process.h"
#include "sim/driver/compiler.h"

namespace aivsim {

using Words = std::vector<std::string>;

class Toolchain {
 public:
  /// AIVSIM_CXX, or else clang++, or else g++; `with_gcc` asks for g++. Throws InputError if there is none.
  explicit Toolchain(bool with_gcc = false);

  bool is_clang() const { return is_clang_; }
  /// Changes whenever the same commands could give another product.
  const std::string& identity() const { return identity_; }

  /// Each lacks only its inputs and its output.
  Words preprocess_command(bool device_macros) const;
  Words compile_command(int optimization) const;
  /// Gives unset local variables the same bytes on every run, where the compiler can.
  Words poisoned_locals_flags() const { return is_clang_ ? Words{"-ftrivial-auto-var-init=pattern"} : Words{}; }
  Words link_command(bool shared) const;
  Words merge_command() const { return {compiler_, "-r", "-nostdlib"}; }

  /// Makes a unit call the watchdog. Clang leaves out the functions that `exemptions_file` lists.
  Words watchdog_flags(const std::filesystem::path& exemptions_file) const;
  static std::string watchdog_exemptions();
  /// Follows the objects in a link command.
  Words libraries(bool shared) const;

 private:
  std::filesystem::path compiler_;
  bool is_clang_ = false;
  std::string identity_;
  std::filesystem::path headers_;
  std::filesystem::path library_folder_;
};

/// Captures the tool's messages, in English and in ASCII. Its own temporary files go to `scratch`, if that is given.
CommandResult run_tool(Words words, const std::filesystem::path& folder = {},
                       const std::filesystem::path& scratch = {});

inline void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

}  // namespace aivsim
