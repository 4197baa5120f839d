// Prints the table of docs/performance.md. Arguments: the aivsim command and the source tree.
#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <stdexcept>

#include "benchmarks/plain_loops.h"
#include "benchmarks/stopwatch.h"
#include "sim/common/files.h"
#include "sim/common/process.h"

namespace aivsim::benchmarks {
namespace {

constexpr size_t elements = 16 << 20;

/// Something of aivsim's, and its baseline from the same seconds.
struct Pair {
  double measured;
  double baseline;

  double ratio() const { return measured / baseline; }
};

/// Rows are measured in turn, round after round, since a shared host is slower in some seconds than in others.
class Table {
 public:
  void add(const std::string& work, Pair pair, const char* unit, const char* target) {
    auto row = std::ranges::find(rows_, work, &Row::work);
    if (row == rows_.end()) row = rows_.insert(row, {work, unit, target});
    row->rounds.push_back(pair);
  }
  void add_times(const std::string& work, double seconds, double baseline_seconds, const char* target) {
    add(work, {1000 * seconds, 1000 * baseline_seconds}, "ms", target);
  }

  void print() {
    fmt::print("| Work | aivsim | Baseline | Ratio | Range | Target |\n|-|-|-|-|-|-|\n");
    for (Row& row : rows_) {
      std::ranges::sort(row.rounds, {}, &Pair::ratio);
      const Pair median = row.rounds[row.rounds.size() / 2];
      fmt::print("| {0} | {1:.0f} {3} | {2:.0f} {3} | {4:.2f} | {5:.2f} to {6:.2f} | {7} |\n", row.work,
                 median.measured, median.baseline, row.unit, median.ratio(), row.rounds.front().ratio(),
                 row.rounds.back().ratio(), row.target);
    }
  }

 private:
  struct Row {
    std::string work;
    const char* unit;
    const char* target;
    std::vector<Pair> rounds;
  };
  std::vector<Row> rows_;
};

double largest_child_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

class Benchmark {
 public:
  Benchmark(std::string command, std::filesystem::path sources)
      : command_(std::move(command)), sources_(std::move(sources)) {}

  void measure_add() {
    const double one_core = add_seconds(elements, 1, 2048);
    table_.add_times("Add of 16M floats, 8 KB tiles, 1 core", one_core, plain_add_seconds(elements), "5");
    table_.add_times("The same on 48 cores", add_seconds(elements, 48, 2048), plain_add_seconds(elements), "7");
    table_.add_times("The same with 1 KB tiles, 1 core", add_seconds(elements, 1, 256), plain_add_seconds(elements),
                     "20");
    table_.add_times("Ten times the elements, against the first row", add_seconds(10 * elements, 1, 2048), one_core,
                     "12");
    constexpr double tensor_megabytes = 3 * 10 * elements * sizeof(float) / 1e6;
    table_.add("Its peak memory, against 1.25 x the tensors + 200 MB",
               {largest_child_megabytes(), 1.25 * tensor_megabytes + 200}, "MB", "1");
  }

  void measure_softmax() {
    constexpr size_t side = 4096;
    table_.add_times("Softmax of 4096 x 4096 halves, 48 cores",
                     kernel_seconds("half_softmax.asc", {std::to_string(side)}), plain_softmax_seconds(side, side),
                     "none");
  }

  void measure_edit() {
    write_file(scratch_.path() / "hello.cpp", "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }\n");
    const double hello = best_seconds([&] { run({"g++", "-O1", "hello.cpp", "-o", "hello"}); });
    const std::string example = read_file(sources_ / "examples/add_256.asc");
    const double edited = best_seconds([&] {
      write_file(scratch_.path() / "add.asc", fmt::format("{}int edit = {};\n", example, ++edits_));
      run({command_, "run", "add.asc"});
    });
    table_.add_times("`aivsim run` of the 256-float Add after an edit", edited, hello, "2.5");
    table_.add_times("The same with no edit", best_seconds([&] { run({command_, "run", "add.asc"}); }), hello, "none");
  }

  void print() { table_.print(); }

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
  Table table_;
  int edits_ = 0;
};

}  // namespace
}  // namespace aivsim::benchmarks

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: aivsim_benchmark AIVSIM SOURCE_TREE");
  aivsim::benchmarks::Benchmark benchmark(std::filesystem::absolute(argv[1]), std::filesystem::absolute(argv[2]));
  constexpr int rounds = 7;
  for (int round = 0; round < rounds; ++round) {
    benchmark.measure_add();
    benchmark.measure_softmax();
    benchmark.measure_edit();
  }
  benchmark.print();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
