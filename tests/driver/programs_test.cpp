#include "sim/driver/link_errors.h"
#include "tests/support/catch.h"
#include "tests/support/paths.h"
#include "tests/support/scenario.h"

namespace aivsim::test {
namespace {

const std::filesystem::path programs = source_dir() / "tests/driver/programs";

Workspace& with_compiler(Workspace& workspace, const std::string& compiler) {
  workspace.environment["AIVSIM_CXX"] = compiler;
  return workspace;
}

void check_refusal(const CommandResult& run, std::initializer_list<std::string> parts) {
  INFO(run.errors);
  CHECK(run.status == 2);
  for (const std::string& part : parts) {
    CAPTURE(part);
    CHECK(contains(run.errors, part));
  }
}

}  // namespace

TEST_CASE("Kernel files keep their own classes and libm its names, in all three spellings of a launch") {
  Workspace workspace;
  const Simulated run = simulate(with_compiler(workspace, GENERATE("clang++", "g++")),
                                 {programs / "tanh.asc", programs / "three_spellings.asc", programs / "sqrt.asc"});
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.output == "11 144 11 0.762 1.414");
  CHECK(run.report["launches"][1]["kernel"].text() == "sqrt");
}

TEST_CASE("The kernel sees the device's macros, and the host code of the same file does not") {
  const Simulated run = simulate(Workspace(), {programs / "both_sides.asc"});
  CHECK(run.status == 0);
  CHECK(run.output == "once 2201 220 13 -1");
}

TEST_CASE("Each file's host code launches that file's own entries") {
  Workspace workspace;
  workspace.write("entries.h", R"(
#ifdef __CCE_AICORE__
#define SHOW(kind) __builtin_printf("%s%d ", kind, NUMBER)
#endif
enum class Mode { a, b };
template <typename T, Mode mode, int offset> __global__ void generic(T*) { SHOW("template"); }
static __global__ void file_local() { SHOW("static"); }
namespace {
__global__ void hidden() { SHOW("unnamed"); }
template <bool flag> __global__ void hidden_generic() { SHOW("both"); }
}
#ifndef __CCE_AICORE__
void RUN() {
  generic<float, Mode::b, -1><<<1>>>(nullptr);
  file_local<<<1>>>();
  hidden<<<1>>>();
  hidden_generic<true><<<1>>>();
}
#endif
)");
  workspace.write("one.cpp", "#define NUMBER 1\n#define RUN one\n#include \"entries.h\"");
  workspace.write("two.cpp",
                  "#define NUMBER 2\n#define RUN two\n#include \"entries.h\"\nvoid one();\nvoid two();\nint main() { "
                  "one(), two(); }");
  const CommandResult run = workspace.aivsim({"run", "one.cpp", "two.cpp"});
  INFO(run.errors);
  CHECK(run.output == "template1 static1 unnamed1 both1 template2 static2 unnamed2 both2 ");
}

TEST_CASE("Host code that needs the device's macros runs with a warning, unless that would drop some of it") {
  const Workspace workspace;
  const std::string program = "__global__ void k() {}\nint main() { k<<<1>>>(); }\n";
  for (const char* need :
       {"static_assert(__NPU_ARCH__ == 2201);\n", "#if __CCE_AICORE__ != 220\n#error no\n#endif\n"}) {
    workspace.write("a.asc", program + need);
    const CommandResult run = workspace.aivsim({"run", "a.asc"});
    CHECK(run.status == 0);
    CHECK(contains(run.errors, "warning: host code here needs the device's macros"));
  }
  workspace.write("a.asc", program + "#ifndef __CCE_AICORE__\nint broken = missing;\n#endif\n");
  check_refusal(workspace.aivsim({"run", "a.asc"}), {"a.asc:4: error"});
}

TEST_CASE("AIVSIM_CXX may name g++ for the sources that have no device code") {
  Workspace workspace;
  const std::string which = "#ifdef __clang__\n\"clang\"\n#else\n\"gcc\"\n#endif\n";
  workspace.write("host.cpp", "const char* host() { return\n" + which + "; }");
  workspace.write("a.asc", "const char* host();\n__global__ void k() { __builtin_printf(\n" + which +
                               "); }\nint main() { k<<<1>>>(); __builtin_printf(\" %s\", host()); }");
  CHECK(with_compiler(workspace, "g++").aivsim({"run", "a.asc", "host.cpp"}).output == "clang gcc");
}

TEST_CASE("A clang that the plugin does not fit is refused with the remedy") {
  Workspace workspace;
  write_file(workspace.path() / "clang-old",
             "#!/bin/sh\n[ \"$1\" = -dumpversion ] && echo 9.0.1 || exec clang++ \"$@\"\n", FileKind::program);
  workspace.write("a.asc", "__global__ void k() {}\nint main() { k<<<1>>>(); }");
  with_compiler(workspace, workspace.path() / "clang-old");
  check_refusal(workspace.aivsim({"run", "a.asc"}), {"is clang 9, but this aivsim was built for clang", "./run.sh"});
}

TEST_CASE("Launches in headers and macros keep their lines, with a BOM, CRLF and GBK") {
  const Workspace workspace;
  workspace.write("头 文件/launch.h",
                  "\xEF\xBB\xBF// 注释 k<<<9>>>(); it's no launch\r\n"
                  "__global__ void k() {}\r\n"
                  "#define LAUNCH(n) \\\r\n  k<<<n>>>()\r\n"
                  "inline void start() { /* k<<<9>>>() */ k<<<2>>>();\r\n"
                  "  LAUNCH(0); }\r\n");
  workspace.write("main.cpp",
                  "\xEF\xBB\xBF#include \"launch.h\"\r\n// \xD6\xD0\xCE\xC4\r\n"
                  "int main() { start(); k<<<\r\n3>>>();\r\n"
                  "  k<<<0>>>(); /* \xD7\xA2\xCA\xCD */ __builtin_printf(\"k<<<1>>>()\"); }");
  const Simulated run = simulate(workspace, {"main.cpp", "-I头 文件"});
  CHECK(run.output == "k<<<1>>>()");
  CHECK(run.report["launches"].size() == 2);
  std::string places;
  for (const Json& finding : run.findings())
    places += finding["at"]["file"].text() + finding["at"]["line"].dump() + ";";
  CHECK(places == "头 文件/launch.h6;main.cpp5;");
}

TEST_CASE("A comment that names a launch header changes nothing") {
  const Workspace workspace;
  workspace.write("a.asc",
                  "// aclrtlaunch_k.h\ntemplate <int n> __global__ void k() {}\nint main() { k<1><<<1>>>(); }");
  CHECK(workspace.aivsim({"run", "a.asc"}).status == 0);
}

TEST_CASE("A program names the same lines after its source is gone") {
  Workspace workspace;
  workspace.write("a.asc",
                  "__aicore__ inline int f(int n) { return 8 / n; }\n"
                  "__global__ void k(int n) { __builtin_printf(\"%d\", f(n)); }\nint main() { k<<<1>>>(0); }");
  REQUIRE(workspace.aivsim({"cc", "a.asc", "-o", "a"}).status == 0);
  std::filesystem::remove(workspace.path() / "a.asc");
  const CommandResult run = workspace.run({"./a"});
  INFO(run.errors);
  CHECK((contains(run.errors, "a.asc:1") && contains(run.errors, "a.asc:2")));
}

TEST_CASE("All that is unsupported is named at once, each on one line") {
  Workspace workspace;
  const std::filesystem::path source = programs / "unsupported.asc";
  const CommandResult run = workspace.aivsim({"run", source});
  const auto at = [&](const char* tag) { return place_tagged(source, tag) + ": "; };
  check_refusal(
      run, {at("type") + "A2 has no Add for bfloat16_t", at("cube") + "Mmad", at("other_chip") + "MicroAPI",
            at("unknown") + "AscendC::NoSuchApi", at("entry") + "kernel product", at("acl") + "aclrtLaunchCallback"});
  CHECK(std::count(run.errors.begin(), run.errors.end(), '\n') == 7);
}

TEST_CASE("A compile error shows the user's own file and line") {
  Workspace workspace;
  workspace.write("kernel.h", "__global__ void k(int n) {\n  n = missing;\n}\n");
  workspace.write("main.asc", "#include \"kernel.h\"\nint main() {\n  k<<<1>>>(1, 2);\n}\n");
  check_refusal(workspace.aivsim({"run", "main.asc"}), {"\nkernel.h:2: error", "n = missing;", "\nmain.asc:3: error"});
  workspace.write("main.asc", "#include \"kernel_operator.h\"\n__global__ void k() { AscendC::Silu(1, 2, 3); }\n");
  const CommandResult mismatch = workspace.aivsim({"run", "main.asc"});
  check_refusal(mismatch, {"main.asc:2: error", "Silu"});
  CHECK(mismatch.errors.find("Result") == std::string::npos);
  workspace.write("main.asc", "\n#include \"absent.h\"\n");
  check_refusal(workspace.aivsim({"run", "main.asc"}), {"main.asc:2: error", "absent.h"});
  workspace.write("main.asc", "\n#include \"torch_npu/csrc/core/npu/NPUStream.h\"\n");
  check_refusal(workspace.aivsim({"run", "main.asc"}), {"main.asc:2: torch_npu/", "aivsim exec"});
}

TEST_CASE("Sources that do not make one program are told what is missing or double") {
  const Workspace workspace;
  workspace.write("a.cpp", "extern \"C\" __global__ void k() {}");
  workspace.write("b.cpp", "extern \"C\" __global__ void k() {}");
  workspace.write("main.cpp", "#include \"aclrtlaunch_k.h\"\nint main() { ACLRT_LAUNCH_KERNEL(k)(1, nullptr, 5); }");
  check_refusal(workspace.aivsim({"run", "a.cpp"}), {"a.cpp has no main", "aivsim init a.cpp"});
  check_refusal(workspace.aivsim({"run", "main.cpp"}), {"no source defines the kernel k"});
  check_refusal(workspace.aivsim({"run", "main.cpp", "a.cpp", "b.cpp"}), {"both a.cpp and b.cpp define"});
  check_refusal(workspace.aivsim({"run", "main.cpp", "a.cpp"}), {"main.cpp:2: cannot launch k: the number of"});
}

TEST_CASE("A function that is defined twice is named with its lines, and not with the cache's files") {
  const Workspace workspace;
  workspace.write("inc/twice (1).h", "\nint twice(int x) { return 2 * x; }");
  workspace.write("a.cpp", "#include \"inc/twice (1).h\"\nint other() { return 1; }\nint main() {}");
  workspace.write("b.cpp", "#include \"inc/twice (1).h\"\n\nint other() { return 2; }");
  const auto run = workspace.aivsim({"run", "a.cpp", "b.cpp"});
  check_refusal(run, {"\ntwice (1).h:2: twice(int) is defined in each source that includes this file",
                      "\na.cpp:2: other() is defined here and at b.cpp:3\n"});
  CHECK(!contains(run.errors, ".o:"));
  CHECK(explain_link_errors({"a.cpp"},
                            "ld.lld: error: duplicate symbol: f\n>>> defined at a.o:(f)\n>>> defined at b.o:(f)\n") ==
        "cannot link a.cpp\nf is defined twice");
}

}  // namespace aivsim::test
