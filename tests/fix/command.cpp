#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "sim/source/code.h"
#include "tests/fix/patched.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

using Added = std::vector<std::string>;

Added added_by(const std::string& diff) {
  Added added;
  for (const std::string& line : split_lines(diff)) {
    if (line.starts_with("+ ")) added.emplace_back(trimmed(line.substr(1)));
  }
  return added;
}

/// A launch file's kernel, which needs no host code.
void write_kernel(const Workspace& workspace, std::string_view body, int blocks = 1) {
  workspace.write("kernel.cpp", fmt::format(R"(#include "kernel_operator.h"
using namespace AscendC;
extern "C" __global__ __aicore__ void kernel(GM_ADDR z) {{
  GlobalTensor<float> zGm;
  zGm.SetGlobalBuffer((__gm__ float*)z);
  LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
{}}}
)",
                                            body));
  workspace.write("launch.toml", fmt::format(R"(sources = ["kernel.cpp"]
block_dim = {}
arg = [{{ name = "z", dtype = "float32", shape = [1024], output = true, fill = 0 }}])",
                                             blocks));
}

TEST_CASE("The racy examples get the flags that they lack, and no more") {
  const Workspace workspace;
  const std::string include = "-I" + (source_dir() / "examples").string();
  const std::string source = read_file(source_dir() / "examples/tiled_add_racy.asc");
  workspace.write("add.asc", source);
  const CommandResult result = workspace.aivsim({"fix", "add.asc", include});
  CHECK(result.status == 0);
  CHECK(contains(result.errors, "confirmed"));
  CHECK(added_by(result.output) ==
        Added{"SetFlag<HardEvent::V_MTE2>(EVENT_ID0);", "WaitFlag<HardEvent::V_MTE2>(EVENT_ID0);",
              "SetFlag<HardEvent::MTE3_V>(EVENT_ID0);", "WaitFlag<HardEvent::MTE3_V>(EVENT_ID0);"});
  CHECK(workspace.read("add.asc") == source);
}

TEST_CASE("The patch applies to a header with a BOM, CRLF and a space in its name, and avoids the ids in use") {
  const Workspace workspace;
  workspace.write("my ops/step one.h",
                  "\xEF\xBB\xBF// 加载\r\ntemplate <typename T>\r\n__aicore__ void Step(AscendC::LocalTensor<T> tile, "
                  "AscendC::GlobalTensor<T> gm) {\r\n"
                  "    AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(0);\r\n    AscendC::DataCopy(tile, gm, 64);\r\n"
                  "    if (gm.GetSize() > 0) AscendC::Abs(tile, tile, 64);\r\n    "
                  "AscendC::WaitFlag<AscendC::HardEvent::MTE2_V>(0);\r\n}");
  write_kernel(workspace, "  zGm.SetGlobalBuffer((__gm__ float*)z, 64);\n  Step(tile, zGm);\n");
  std::string kernel = workspace.read("kernel.cpp");
  workspace.write("kernel.cpp", kernel.insert(kernel.find("using"), "#include \"my ops/step one.h\"\n"));

  const CommandResult result = fix_and_apply(workspace, {"launch.toml"});
  INFO(result.errors);
  CHECK(contains(result.output, "AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(EVENT_ID1);\r\n"));
  const CommandResult again = workspace.aivsim({"fix", "launch.toml"});
  CHECK(again.status == 0);
  CHECK(again.output.empty());
  CHECK(contains(again.errors, "nothing to fix"));
}

TEST_CASE("A backward flag gets its set before the loop and its wait after it") {
  const Workspace workspace;
  write_kernel(workspace, R"(  for (int at = 0; at < 256; at += 64) {
    WaitFlag<HardEvent::MTE3_V>(EVENT_ID2);
    Duplicate(tile, 1.0f, 64);
    SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
    WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
    DataCopy(zGm[at], tile, 64);
    SetFlag<HardEvent::MTE3_V>(EVENT_ID2);
  }
)");
  CHECK(fix_and_apply(workspace, {"launch.toml"}).status == 0);
  CHECK(contains(workspace.read("kernel.cpp"), "  SetFlag<HardEvent::MTE3_V>(EVENT_ID2);\n  for (int"));
  CHECK(contains(workspace.read("kernel.cpp"), "  }\n  WaitFlag<HardEvent::MTE3_V>(EVENT_ID2);\n}"));
}

constexpr const char* hand_over_in_gm = R"(  if (GetBlockIdx() == 0) zGm.SetValue(0, 1.0f);
  if (GetBlockIdx() == 1) {
    DataCopy(tile, zGm, 64);
  }
)";

TEST_CASE("Blocks that hand over a value get a barrier that all reach, and the writer cleans its cache") {
  const Workspace workspace;
  write_kernel(workspace, hand_over_in_gm, 2);
  const CommandResult result = fix_and_apply(workspace, {"launch.toml"});
  INFO(result.output << result.errors);
  CHECK(result.status == 0);
  CHECK(contains(workspace.read("kernel.cpp"),
                 "DcciDst::CACHELINE_OUT>(zGm);\n  }\n  SyncAll();\n  if (GetBlockIdx() == 1)"));
}

TEST_CASE("A sync that another one makes needless is left out") {
  const Workspace workspace;
  write_kernel(workspace, R"(  LocalTensor<float> other(TPosition::VECCALC, 256, 64);
  DataCopy(zGm, tile, 64);
  DataCopy(other, zGm, 64);
  SetFlag<HardEvent::MTE2_MTE3>(EVENT_ID0);
  WaitFlag<HardEvent::MTE2_MTE3>(EVENT_ID0);
  DataCopy(zGm, other, 64);
)");
  CHECK(added_by(workspace.aivsim({"fix", "launch.toml"}).output) ==
        Added{"SetFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);", "WaitFlag<HardEvent::MTE3_MTE2>(EVENT_ID0);"});
}

TEST_CASE("An accepted race gets no sync, also where the patch moves its line") {
  const Workspace workspace;
  write_kernel(workspace, "  DataCopy(tile, zGm, 64);\n  Abs(tile, tile, 64);\n  DataCopy(zGm[64], tile, 64);\n");
  workspace.write("launch.toml", "allow = ['read-after-write@kernel.cpp:9']\n" + workspace.read("launch.toml"));
  const CommandResult result = workspace.aivsim({"fix", "launch.toml"});
  INFO(result.errors);
  CHECK(result.status == 0);
  CHECK(added_by(result.output) ==
        Added{"SetFlag<HardEvent::MTE2_V>(EVENT_ID0);", "WaitFlag<HardEvent::MTE2_V>(EVENT_ID0);"});
}

TEST_CASE("Each attempt gets the same standard input, and confirms only with the same launches") {
  const Workspace workspace;
  write_kernel(workspace, "  DataCopy(tile, zGm, 64);\n  Abs(tile, tile, 64);\n");
  workspace.write("main.asc", workspace.read("kernel.cpp") + R"(#include <cstdio>
#include "acl/acl.h"
int main(int count, char** words) {
  int launches = 1;
  if (count == 1 && std::scanf("%d", &launches) != 1) return 0;
  if (count > 1 && words[1][0] == 'o' && std::remove("once") != 0) return 0;
  void* z = nullptr;
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtMalloc(&z, 256, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(z, 256, 0, 256);
  while (launches-- > 0) kernel<<<1, nullptr, nullptr>>>((uint8_t*)z);
  return aclrtSynchronizeDevice();
})");
  const auto shell = [&](const char* script) { return workspace.run({"bash", "-c", script, aivsim_executable()}); };
  for (const char* script : {"echo 2 | \"$0\" fix main.asc", "echo 2 > in; \"$0\" fix main.asc < in",
                             "yes 2 | \"$0\" fix main.asc", "mkfifo open; \"$0\" fix main.asc -- deaf <> open"}) {
    const CommandResult result = shell(script);
    CAPTURE(script, result.errors);
    CHECK((result.status == 0 && contains(result.output, "MTE2_V")));
  }
  CHECK(shell("echo kept | { \"$0\" fix main.asc -- deaf > /dev/null; cat; }").output == "kept\n");
  CHECK(contains(shell("\"$0\" fix main.asc").errors, "launched no kernel"));
  const CommandResult fickle = shell("touch once; \"$0\" fix main.asc -- once");
  CHECK((fickle.status == 1 && fickle.output.empty()));
  CHECK(contains(fickle.errors, "did not make the same launches"));
}

TEST_CASE("Where no sync helps, aivsim fix prints no patch and says why") {
  const Workspace workspace;
  const auto reason = [&] {
    const CommandResult result = workspace.aivsim({"fix", "launch.toml"});
    CHECK(result.status == 1);
    CHECK(result.output.empty());
    return result.errors;
  };
  write_kernel(workspace, hand_over_in_gm, 50);
  CHECK(contains(reason(), "launch at most 48 blocks"));
  write_kernel(workspace, "  DataCopy(zGm, tile, 64);\n", 2);
  CHECK(contains(reason(), "give each block its own elements"));
  CHECK(workspace.aivsim({"fix", "missing.asc"}).status == 2);
}

TEST_CASE("An interrupt leaves no temporary file, and nothing that the reference command started") {
  Workspace workspace;
  write_kernel(workspace, "");
  workspace.write("launch.toml", "reference = ['sh', '-c', 'sleep 60 & echo $! > \"$NOTE\"; kill -TERM $FIX; wait']\n" +
                                     workspace.read("launch.toml"));
  const std::filesystem::path temporary = workspace.path() / "tmp";
  std::filesystem::create_directory(temporary);
  workspace.environment["TMPDIR"] = temporary;
  workspace.environment["NOTE"] = workspace.path() / "sleeper";
  CHECK(workspace.run({"sh", "-c", "FIX=$$ exec \"$0\" fix launch.toml", aivsim_executable()}).status == 128 + 15);
  CHECK(std::filesystem::is_empty(temporary));
  // One that has ended, and that nobody has reaped yet, has no program.
  const std::string sleeper = "/proc/" + std::to_string(std::stoi(workspace.read("sleeper"))) + "/exe";
  std::error_code ignored;
  for (int tries = 0; tries < 200 && std::filesystem::exists(sleeper, ignored); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  CHECK_FALSE(std::filesystem::exists(sleeper, ignored));
}

}  // namespace
}  // namespace aivsim::test
