// Prints the table of docs/performance.md. Arguments: the aivsim command and the source tree.
#include <fmt/core.h>
#include <sys/resource.h>

#include <stdexcept>

#include "benchmarks/plain_loops.h"
#include "benchmarks/stopwatch.h"
#include "sim/common/files.h"
#include "sim/common/process.h"

namespace aivsim::benchmarks {
namespace {

constexpr size_t elements = 16 << 20;

void print_row(const char* work, double measured, double baseline, const char* unit, const char* target) {
  fmt::print("| {} | {:.0f} {} | {:.0f} {} | {:.2f} | {} |\n", work, measured, unit, baseline, unit,
             measured / baseline, target);
  std::fflush(stdout);
}

void print_times(const char* work, double seconds, double baseline_seconds, const char* target) {
  print_row(work, 1000 * seconds, 1000 * baseline_seconds, "ms", target);
}

double largest_child_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

class Benchmark {
 public:
  Benchmark(std::string command, std::filesystem::path sources)
      : command_(std::move(command)), sources_(std::move(sources)) {}

  void measure_add() const {
    const double one_core = add_seconds(elements, 1, 2048);
    print_times("Add of 16M floats, 8 KB tiles, 1 core", one_core, plain_add_seconds(elements), "5");
    print_times("The same on 48 cores", add_seconds(elements, 48, 2048), plain_add_seconds(elements), "7");
    print_times("The same with 1 KB tiles, 1 core", add_seconds(elements, 1, 256), plain_add_seconds(elements), "20");
    print_times("Ten times the elements, against the first row", add_seconds(10 * elements, 1, 2048), one_core, "12");
    constexpr double tensor_megabytes = 3 * 10 * elements * sizeof(float) / 1e6;
    print_row("Its peak memory, against 1.25 x the tensors + 200 MB", largest_child_megabytes(),
              1.25 * tensor_megabytes + 200, "MB", "1");
  }

  void measure_softmax() const {
    constexpr size_t side = 4096;
    print_times("Softmax of 4096 x 4096 halves, 48 cores", kernel_seconds("half_softmax.asc", {std::to_string(side)}),
                plain_softmax_seconds(side, side), "none");
  }

  void measure_edit() const {
    write_file(scratch_.path() / "hello.cpp", "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n");
    const double hello = best_seconds([&] { run({"g++", "-O1", "hello.cpp", "-o", "hello"}); });
    const std::string example = read_file(sources_ / "examples/add_256.asc");
    int edits = 0;
    const double edited = best_seconds([&] {
      write_file(scratch_.path() / "add.asc", fmt::format("{}int edit = {};\n", example, ++edits));
      run({command_, "run", "add.asc"});
    });
    print_times("`aivsim run` of the 256-float Add after an edit", edited, hello, "2.5");
    print_times("The same with no edit", best_seconds([&] { run({command_, "run", "add.asc"}); }), hello, "none");
  }

 private:
  std::string run(const std::vector<std::string>& words) const {
    const CommandResult result = run_command({.words = words, .folder = scratch_.path()});
    if (result.status != 0) throw std::runtime_error(fmt::format("{} failed:\n{}", words.front(), result.errors));
    return result.output;
  }

  /// The kernel programs check their result and print their own time.
  double kernel_seconds(const char* source, const std::vector<std::string>& arguments) const {
    std::vector<std::string> words{command_, "run", sources_ / "benchmarks" / source, "--"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return std::stod(run(words));
  }

  double add_seconds(size_t count, int cores, int tile) const {
    return kernel_seconds("stream_add.asc", {std::to_string(count), std::to_string(cores), std::to_string(tile)});
  }

  std::string command_;
  std::filesystem::path sources_;
  TemporaryFolder scratch_;
};

}  // namespace
}  // namespace aivsim::benchmarks

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: aivsim_benchmark AIVSIM SOURCE_TREE");
  const aivsim::benchmarks::Benchmark benchmark(std::filesystem::absolute(argv[1]), std::filesystem::absolute(argv[2]));
  fmt::print("| Work | aivsim | Baseline | Ratio | Target |\n|-|-|-|-|-|\n");
  benchmark.measure_add();
  benchmark.measure_softmax();
  benchmark.measure_edit();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
