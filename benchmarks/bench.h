// What every group of rows works with.
#pragma once

#include <stdexcept>

#include "benchmarks/stopwatch.h"
#include "benchmarks/table.h"
#include "sim/common/files.h"
#include "sim/common/process.h"

namespace aivsim::benchmarks {

struct Bench {
  std::string command;
  std::filesystem::path sources;
  TemporaryFolder scratch;
  Table table;

  /// In the scratch folder. Returns the standard output.
  std::string run(const std::vector<std::string>& words) const {
    const CommandResult result = run_command({.words = words, .folder = scratch.path()});
    if (result.status != 0) throw std::runtime_error(fmt::format("{} failed:\n{}", words.front(), result.errors));
    return result.output;
  }

  double seconds_of(const std::vector<std::string>& words) const {
    return best_seconds([&] { run(words); });
  }

  /// The baseline of whole commands.
  double small_compile_seconds() const {
    write_file(scratch.path() / "hello.cpp", "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n");
    return seconds_of({"g++", "-O1", "hello.cpp", "-o", "hello"});
  }
};

/// Each adds one round of its rows.
void measure_kernels(Bench& bench);
void measure_commands(Bench& bench);
void measure_python_calls(Bench& bench);

}  // namespace aivsim::benchmarks
