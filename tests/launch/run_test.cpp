#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "sim/launch/data_file.h"
#include "sim/launch/fill.h"
#include "tests/launch/twice.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

using namespace aivsim;
using namespace aivsim::test;

namespace {

int64_t line_tagged(const std::string& tag) {
  const std::string source = read_file(twice_source);
  const std::string before = source.substr(0, source.find("// [" + tag + "]"));
  return std::count(before.begin(), before.end(), '\n') + 1;
}

Simulated run_twice(const Workspace& workspace, const TwiceLaunch& launch, std::vector<std::string> options = {}) {
  workspace.write("launch.toml", launch.text());
  options.emplace_back("launch.toml");
  return simulate(workspace, options);
}

launch::Tensor indices(int64_t count) { return launch::filled(launch::IndexFill(), launch::float32, {count}, "", ""); }

}  // namespace

TEST_CASE("A launch file runs its kernel on data beside it, and saves the result there") {
  const Workspace workspace;
  workspace.write("我的 算子/输入 x.npy", launch::npy_bytes(indices(1001)));
  workspace.write("我的 算子/l.toml",
                  TwiceLaunch{.x = "file = '输入 x.npy'", .z = "expect_formula = '2 * x'\nsave = 'z.bin'"}.text());
  const Simulated run = simulate(workspace, {"我的 算子/l.toml", "--param", "n=1001"});
  CAPTURE(run.errors);
  CHECK(run.status == 0);
  CHECK(run.output.empty());
  CHECK(contains(run.errors, "output z: right (1001 elements"));
  CHECK(run.report["program_exit"].integer() == 0);
  CHECK(run.report["launches"][0]["block_dim"].integer() == 4);

  const std::string saved = workspace.read("我的 算子/z.bin");
  REQUIRE(saved.size() == 4004);
  float last = 0;
  std::memcpy(&last, &saved[4000], sizeof last);
  CHECK(last == 2000);
}

TEST_CASE("A mismatch names the first wrong element, and the core and line that wrote it") {
  const Simulated run = run_twice(Workspace(), {}, {"--param", "fault=1"});
  CAPTURE(run.errors);
  CHECK(run.status == 3);
  CHECK(run.report["program_exit"].integer() == 1);
  CHECK(run.errors.ends_with("aivsim: no findings; an output is wrong\n"));
  CHECK(contains(run.errors, "wrong in 250 of 1000 elements"));
  CHECK(contains(run.errors, "first: z[500] is 1500, expected 1000"));
  CHECK(contains(run.errors,
                 "core 2 (block 2) wrote it on MTE3 at " + twice_source + ":" + std::to_string(line_tagged("store"))));
  CHECK(run.report["launches"][0]["outputs"][0]["wrong"]["at"]["core"].integer() == 2);
}

TEST_CASE("Elements that no core wrote are an error at the entry, unless the output has a fill") {
  const std::vector<std::string> drops_three{"--param", "fault=2", "--param", "n=1003"};
  const Simulated run = run_twice(Workspace(), {}, drops_three);
  CHECK(run.status == 1);
  REQUIRE(run.codes() == std::vector<std::string>{"unwritten-output"});
  CHECK(contains(run.findings()[0]["message"].text(), "z[1000..1003)"));
  CHECK(run.findings()[0]["at"]["line"].integer() == line_tagged("entry"));

  CHECK(run_twice(Workspace(), {.z = "fill = 7\nexpect_formula = 'x < 1000 ? 2 * x : z'"}, drops_three).status == 0);
}

TEST_CASE("A store through a raw pointer counts as written, even where it looks like fresh memory") {
  const Simulated run = run_twice(Workspace(), {.z = ""}, {"--param", "fault=3", "--param", "n=1024"});
  CHECK(run.codes().empty());
  CHECK(contains(run.errors, "output z: not compared"));
}

TEST_CASE("A launch that a finding ends has no unwritten output, and saves nothing") {
  const Workspace workspace;
  const Simulated run = run_twice(workspace, {.z = "save = 'z.npy'"}, {"--param", "tile=16384"});
  CHECK(run.status == 1);
  CHECK(run.codes() == std::vector<std::string>{"ub-overflow"});
  CHECK_FALSE(workspace.has("z.npy"));
}

TEST_CASE("A warm L2 times a second launch on the same inputs") {
  const auto time_with = [](const char* l2) {
    const Simulated run = run_twice(Workspace(), {}, {"--l2", l2, "--param", "n=20000"});
    CHECK(run.status == 0);
    CHECK(run.report["launches"].size() == 1);
    return run.report["launches"][0]["task_us"].number();
  };
  CHECK(time_with("warm") < time_with("cold"));
}

TEST_CASE("A reference command gets the inputs and parameters, and gives the expected outputs") {
  const Workspace workspace;
  const TwiceLaunch launch{.top = "reference = ['sh', 'my ref.sh']", .z = ""};
  workspace.write("my ref.sh", "cat params.json; cp x.npy z.npy");
  const Simulated run = run_twice(workspace, launch);
  CHECK(run.status == 3);
  CHECK(contains(run.errors, R"({"n": 1000, "tile": 64, "fault": 0})"));
  CHECK(contains(run.errors, "first: z[1] is 2, expected 1"));

  workspace.write("my ref.sh", "echo no numpy >&2; exit 5");
  const CommandResult failed = workspace.aivsim({"run", "launch.toml"});
  CHECK(failed.status == 2);
  CHECK(contains(failed.errors, "launch.toml:1: the reference command"));
  CHECK(contains(failed.errors, "status 5\nno numpy"));
}

TEST_CASE("What a reference command wrote counts, however old its date") {
  const Workspace workspace;
  const auto status_after = [&](const std::string& script, const std::string& z) {
    workspace.write("launch.toml", TwiceLaunch{.top = "reference = ['sh', '-c', '" + script + "']", .z = z}.text());
    return workspace.aivsim({"run", "launch.toml"}).status;
  };
  CHECK(status_after("mv x.npy z.npy", "expect_formula = '2 * x'") == 3);
  CHECK(status_after("touch -t 200001010000 z.npy", "fill = 0") == 3);
  CHECK(status_after("true", "fill = 0") == 2);
}

TEST_CASE("Arguments that do not match the kernel's signature are refused") {
  const Workspace workspace;
  const auto refusal = [&](const std::string& from, const std::string& to) {
    std::string text = TwiceLaunch{.z = ""}.text();
    workspace.write("launch.toml", text.replace(text.find(from), from.size(), to));
    const CommandResult result = workspace.aivsim({"run", "launch.toml"});
    CHECK(result.status == 2);
    return result.errors;
  };
  CHECK(contains(refusal("[[arg]]\nname = \"factor\"\ndtype = \"float32\"\nvalue = 2", ""),
                 "launch.toml:2: the file gives 3 arguments, but the kernel takes 4: twice(GM_ADDR x, GM_ADDR z,"));
  CHECK(contains(refusal("\"float32\"\nvalue", "\"int32\"\nvalue"),
                 "launch.toml:16: `factor` does not match the kernel: its argument 3 is float32, not int32"));
  CHECK(contains(refusal("block_dim = 4", "kernel = 'twize'"), "launch.toml:3: the sources have no entry `twize`"));
}

TEST_CASE("No output overwrites an input") {
  const Workspace workspace;
  const std::string data = launch::npy_bytes(indices(1000));
  std::filesystem::create_symlink(workspace.write("x.npy", data), workspace.path() / "link.npy");
  workspace.write("launch.toml", TwiceLaunch{.x = "file = 'x.npy'", .z = "save = 'link.npy'"}.text());
  workspace.write("tiling.h", "");
  for (const auto& [option, cause] :
       {std::pair("--advise", "launch.toml:15: this would overwrite the input x.npy"),
        std::pair("--json=launch.toml", "--json: this would overwrite the input launch.toml"),
        std::pair("--html=./x.npy", "--html: this would overwrite the input x.npy"),
        std::pair("--trace=tiling.h", "--trace: tiling.h would overwrite a source")}) {
    const CommandResult result = workspace.aivsim({"run", "launch.toml", option});
    CHECK(result.status == 2);
    CHECK(result.errors == "error: " + std::string(cause) + "\n");
  }
  CHECK(workspace.read("x.npy") == data);
}

TEST_CASE("A launch file picks a template entry from one of several sources, and passes a struct by value") {
  const Workspace workspace;
  workspace.write("value.cpp", "__aicore__ int Offset() { return OFFSET; }");
  workspace.write("kernels.cpp", R"(#include "kernel_operator.h"
__aicore__ int Offset();
struct Pair { int8_t a; int32_t b; };
__global__ __aicore__ void other(GM_ADDR) {}
namespace ops {
template <typename T> __global__ __aicore__ void sum(__gm__ T* z, Pair pair) { z[0] += pair.a + pair.b + Offset(); }
})");
  workspace.write("launch.toml", R"(sources = ["value.cpp", "kernels.cpp"]
kernel = "ops::sum<int64_t>"
defines = { OFFSET = 1 }
arg = [
  { name = "z", dtype = "int64", shape = [1], fill = 4000, output = true, expect_formula = "z + 321" },
  { name = "pair", fields = [{ name = "a", dtype = "int8", value = 1 }, { name = "b", dtype = "int32", value = 20 }] },
])");
  const CommandResult result = workspace.aivsim({"run", "launch.toml", "-DOFFSET=300"});
  CAPTURE(result.errors);
  CHECK(result.status == 0);
}

TEST_CASE("The example project runs with its own tiling, or with fields replaced") {
  const Workspace workspace;
  const std::filesystem::path folder = source_dir() / "examples/tiling";
  const Simulated own = simulate(workspace, {folder / "launch.toml", "--param", "n=1001"});
  CHECK(own.status == 0);
  CHECK(own.report["launches"][0]["block_dim"].integer() == 42);
  CHECK(own.report["launches"][0]["tiling"]["perCore"].integer() == 24);
  CHECK(own.report["launches"][0]["tiling"]["tile"].integer() == 16360);

  const Simulated replaced = simulate(workspace, {folder / "sweep.toml", "--param", "n=1001", "--param", "tile=8"});
  CHECK(replaced.status == 0);
  CHECK(replaced.report["launches"][0]["cores"][0]["ub_bytes"].integer() == 3 * 2 * 8 * 4);
}

TEST_CASE("A project's bad formula, data file or reference is refused before anything is compiled") {
  const Workspace workspace;
  workspace.write("op_host/broken.cpp", "#error");
  workspace.write("op_kernel/broken.cpp", "#error");
  workspace.write("ref.sh", "");
  for (const auto& [output, top, cause] : std::initializer_list<std::array<std::string, 3>>{
           {"expect_formula = 'exq(x)'", "", "l.toml:3: unknown function `exq`"},
           {"expect_formula = 'alpha * (x'", "", "l.toml:3: cannot read the formula"},
           {"expect_formula = 'np.exp(x)'", "", "without `np.`"},
           {"expect_formula = 'x', shape = [3]", "", "l.toml:3: `x` [4] does not broadcast to `y` [3]"},
           {"expect = 'gone.npy'", "", "l.toml:3: cannot read gone.npy"},
           {"file = 'gone.bin'", "", "l.toml:3: cannot read gone.bin"},
           {"rtol = 0", "reference = ['pyhton3']", "l.toml:4: cannot start pyhton3: there is no such program"},
           {"rtol = 0", "reference = ['./ref.sh']", "ref.sh: it is not executable"}}) {
    workspace.write("l.toml", fmt::format(R"(project = "."
arg = [{{ name = "x", dtype = "float32", shape = [4], fill = 0 }},
       {{ name = "y", dtype = "float32", output = true, {} }}]
{})",
                                          output, top));
    const CommandResult result = workspace.aivsim({"run", "l.toml"});
    INFO(result.errors);
    CHECK(contains(result.errors, cause));
  }
}

TEST_CASE("An unknown name in a project's formula is refused before the tiling runs") {
  const Workspace workspace;
  const std::filesystem::path folder = source_dir() / "examples/tiling";
  std::string text = read_file(folder / "launch.toml");
  text.replace(text.find("\".\""), 3, "'" + folder.string() + "'").replace(text.find("(-gate)"), 7, "(-gat)");
  workspace.write("l.toml", text + "[tiling]\nno_field = 1");
  CHECK(contains(workspace.aivsim({"run", "l.toml", "--param", "n=8"}).errors, "unknown name `gat`"));
}

TEST_CASE("include and auto_sync mirror the user's build") {
  const Workspace workspace;
  workspace.write("op/headers/length.h", "constexpr int LENGTH = 64;");
  workspace.write("op/chain.cpp", R"(#include "kernel_operator.h"
#include "length.h"
__global__ __aicore__ void chain() {
  AscendC::LocalTensor<float> local(AscendC::TPosition::VECCALC, 0, LENGTH);
  AscendC::Duplicate(local, 1.0f, LENGTH);
  AscendC::Adds(local, local, 1.0f, LENGTH);
})");
  const auto status_with = [&](const std::string& line) {
    workspace.write("op/launch.toml", "sources = ['chain.cpp']\ninclude = ['headers']\n" + line);
    return workspace.aivsim({"run", "op/launch.toml"}).status;
  };
  CHECK(status_with("") == 0);
  CHECK(status_with("auto_sync = false") == 1);
}

TEST_CASE("With --zero-gm a tensor without a fill holds zeros, and an unwritten output is still found") {
  const Workspace workspace;
  const TwiceLaunch launch{.x = "", .z = "expect_formula = '0'"};
  CHECK(run_twice(workspace, launch).status != 0);
  CHECK(run_twice(workspace, launch, {"--zero-gm"}).status == 0);
  CHECK(run_twice(workspace, launch, {"--zero-gm", "--l2", "warm"}).status == 0);
  const Simulated tail = run_twice(workspace, launch, {"--zero-gm", "--param", "n=1001", "--param", "fault=2"});
  CHECK(contains(tail.errors, "no core wrote z[1000..1001)"));
}
