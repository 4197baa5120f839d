// Launches, against the same work as a native loop.
#include <sys/resource.h>

#include "benchmarks/bench.h"
#include "benchmarks/plain_loops.h"

namespace aivsim::benchmarks {
namespace {

constexpr size_t elements = 16 << 20;

double largest_child_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

/// The kernel programs check their result and print their own time.
double kernel_seconds(const Bench& bench, const char* source, const std::vector<size_t>& arguments) {
  std::vector<std::string> words{bench.command, "run", bench.sources / "benchmarks" / source, "--"};
  for (const size_t argument : arguments) words.push_back(std::to_string(argument));
  return std::stod(bench.run(words));
}

}  // namespace

void measure_kernels(Bench& bench) {
  const auto add_seconds = [&](size_t count, size_t cores, size_t tile) {
    return kernel_seconds(bench, "stream_add.asc", {count, cores, tile});
  };
  Table& table = bench.table;
  const double one_core = add_seconds(elements, 1, 2048);
  table.add_times("Add of 16M floats, 8 KB tiles, 1 core", one_core, plain_add_seconds(elements), "5");
  table.add_times("The same on 48 cores", add_seconds(elements, 48, 2048), plain_add_seconds(elements), "7");
  table.add_times("The same with 1 KB tiles, 1 core", add_seconds(elements, 1, 256), plain_add_seconds(elements), "20");
  table.add_times("Ten times the elements, against the first row", add_seconds(10 * elements, 1, 2048), one_core, "12");
  constexpr double tensor_megabytes = 3 * 10 * elements * sizeof(float) / 1e6;
  table.add("Its peak memory, against 1.25 x the tensors + 200 MB",
            {largest_child_megabytes(), 1.25 * tensor_megabytes + 200}, "MB", "1");

  constexpr size_t side = 4096;
  table.add_times("Softmax of 4096 x 4096 halves, 48 cores", kernel_seconds(bench, "half_softmax.asc", {side}),
                  plain_softmax_seconds(side, side), "none");
  constexpr size_t summed = 1 << 20;
  table.add_times("Running sum of 1M floats by `GetValue` and `SetValue`",
                  kernel_seconds(bench, "running_sum.asc", {summed}), plain_running_sum_seconds(summed), "none");
}

}  // namespace aivsim::benchmarks
