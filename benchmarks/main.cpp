// Prints the table of docs/performance.md. Arguments: the aivsim command and the source tree.
#include "benchmarks/bench.h"

int main(int argc, char** argv) try {
  using namespace aivsim::benchmarks;
  if (argc != 3) throw std::runtime_error("usage: aivsim_benchmark AIVSIM SOURCE_TREE");
  Bench bench{std::filesystem::absolute(argv[1]), std::filesystem::absolute(argv[2])};
  constexpr int rounds = 7;
  for (int round = 0; round < rounds; ++round) {
    measure_kernels(bench);
    measure_commands(bench);
    measure_python_calls(bench);
  }
  bench.table.print();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
