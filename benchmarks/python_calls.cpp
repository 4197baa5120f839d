// The cost of Python's front on the smallest launch.
#include <sstream>

#include "benchmarks/bench.h"

namespace aivsim::benchmarks {

void measure_python_calls(Bench& bench) {
  const std::filesystem::path folder = bench.sources / "benchmarks";
  const std::filesystem::path package = std::filesystem::path(bench.command).parent_path() / "../lib/aivsim/python";
  const double launch = std::stod(bench.run({bench.command, "run", folder / "small_launches.asc", "--", "30000"}));
  double call = 0;
  double early_megabytes = 0;
  double late_megabytes = 0;
  // Debian's Python has the NumPy that `./run.sh test` installs.
  std::istringstream(
      bench.run({"env", "PYTHONPATH=" + package.string(), "/usr/bin/python3", folder / "small_calls.py", "100000"})) >>
      call >> early_megabytes >> late_megabytes;
  bench.table.add("The 256-float Add from Python, against its launch from C++", {1e6 * call, 1e6 * launch}, "µs", "3");
  bench.table.add("Its memory after 100,000 calls, against that after 1,000", {late_megabytes, early_megabytes}, "MB",
                  "1.02");
}

}  // namespace aivsim::benchmarks
