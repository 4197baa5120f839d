// Whole commands, as users wait for them.
#include "benchmarks/bench.h"

namespace aivsim::benchmarks {
namespace {

namespace fs = std::filesystem;

/// The SwiGLU example with its class repeated, as production operators have one for each layout and type.
std::string large_kernel(const std::string& example) {
  constexpr int variants = 32;
  const size_t class_start = example.find("template <"), entry_start = example.find("extern \"C\"");
  std::string classes, calls;
  for (int variant = 0; variant < variants; ++variant) {
    classes += fmt::format("namespace v{} {{\n{}}}\n", variant, example.substr(class_start, entry_start - class_start));
    calls += fmt::format(
        "  if (tilingData.tile % {} == {}) {{ v{}::KernelSwiGlu<DTYPE_GATE> op; op.Init(gate, up, y, tilingData); "
        "op.Process(); }}\n",
        variants, variant, variant);
  }
  const size_t body = example.find("  KernelSwiGlu<", entry_start);
  return example.substr(0, class_start) + classes + example.substr(entry_start, body - entry_start) + calls + "}\n";
}

double seconds_after_edit(const Bench& bench, const fs::path& file, const std::string& text,
                          const std::vector<std::string>& words) {
  return best_seconds([&] {
    const auto unseen = std::chrono::system_clock::now().time_since_epoch().count();
    write_file(bench.scratch.path() / file, fmt::format("{}long edit = {};\n", text, unseen));
    bench.run(words);
  });
}

}  // namespace

void measure_commands(Bench& bench) {
  Table& table = bench.table;
  const double compile = bench.small_compile_seconds();
  const fs::path examples = bench.sources / "examples";
  table.add_times(
      "`aivsim run` of the 256-float Add after an edit",
      seconds_after_edit(bench, "add.asc", read_file(examples / "add_256.asc"), {bench.command, "run", "add.asc"}),
      compile, "2.5");
  table.add_times("The same with no edit", bench.seconds_of({bench.command, "run", examples / "add_256.asc"}), compile,
                  "none");
  table.add_times("A second `aivsim exec -- true`", bench.seconds_of({bench.command, "exec", "--", "true"}), compile,
                  "0.2");

  const fs::path project = examples / "tiling/launch.toml";
  table.add_times("An unchanged operator project",
                  bench.seconds_of({bench.command, "run", project, "--param", "n=4096"}), compile, "0.25");
  table.add_times("A sweep of 20 small points, one at a time",
                  bench.seconds_of({bench.command, "sweep", project, "--jobs", "1", "--vary", "n=4001..4020"}), compile,
                  "3");

  const fs::path kernel = "op_kernel/swi_glu.cpp";
  fs::copy(examples / "tiling", bench.scratch.path() / "large",
           fs::copy_options::recursive | fs::copy_options::skip_existing);
  table.add_times("An operator of 2,000 lines after a one-line edit",
                  seconds_after_edit(bench, "large" / kernel, large_kernel(read_file(examples / "tiling" / kernel)),
                                     {bench.command, "run", "large/launch.toml", "--param", "n=4096"}),
                  compile, "none");

  const char* const in_numpy =
      "import numpy as np; x = np.random.default_rng(0).random(1 << 24, dtype='f4'); "
      "assert np.allclose(2 * x, 2 * x.astype('f8'))";
  table.add_times("A launch file of 16M floats, against NumPy",
                  bench.seconds_of({bench.command, "run", examples / "scale/launch.toml", "--param", "n=16777216"}),
                  bench.seconds_of({"/usr/bin/python3", "-c", in_numpy}), "1");
}

}  // namespace aivsim::benchmarks
