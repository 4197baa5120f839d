// Keeps a slip on the command line from costing the user a file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace aivsim {

enum class OutputKind {
  json_report,
  sweep_json,
  html,
  trace,
  /// A sweep's table.
  csv,
  profiler_csv,
  vcd,
  npy,
  raw_data,
  patch,
  /// An executable or an object file.
  program,
  depfile,
};

struct Output {
  /// Empty if it was not asked for.
  std::filesystem::path path;
  OutputKind kind;
  /// Where the user named it: an option, or a line of a file.
  std::string place;
};

/// Throws InputError if an output cannot be written, shares its file with another, or would replace one of `inputs`,
/// the running program, or a file that is plainly of another kind. Links are followed.
void check_outputs(const std::vector<Output>& outputs, const std::vector<std::filesystem::path>& inputs = {});

/// Also for paths where no file is yet.
bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace aivsim
