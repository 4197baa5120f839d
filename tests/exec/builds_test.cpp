// Builds that were written for the vendor's toolkit.
#include "tests/exec/executed.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

using Names = std::vector<std::string>;

struct KernelProject : Workspace {
  KernelProject() { environment["KERNELS"] = exec_fixture("kernels"); }

  Simulated build_and_run(const std::string& settings, const Names& options = {}) const {
    Simulated run = execute(*this,
                            R"(source "$ASCEND_HOME_PATH/bin/setenv.bash"; cmake -S "$KERNELS" -B build )" + settings +
                                " >&2; cmake --build build >&2; build/main",
                            options);
    UNSCOPED_INFO(run.errors);
    return run;
  }
};

}  // namespace

TEST_CASE("Kernels that CMake hands to the host's compiler are simulated, on the chip that it names") {
  const KernelProject project;
  const Simulated run = project.build_and_run("-DRUN_MODE=cpu -DSOC_VERSION=Ascend910B4");
  CHECK(run.status == 0);
  // 15.5 squared, which needs each file's own class Kernel.
  CHECK(run.output == "40 cores, HostTiling of 16, 240.25, marks 1 0\n");
  CHECK(kernels_of(run) == Names{"ramp", "square"});
  CHECK(run.report["chip"].text() == "910B4");

  const Simulated chosen = execute(project, "build/main", {"--chip", "910B2"});
  CHECK(chosen.output.starts_with("48 cores"));
  CHECK(chosen.report["chip"].text() == "910B2");

  // Outside exec it is a program that reports by itself.
  const CommandResult alone = project.run({"build/main"});
  CHECK(alone.status == 0);
  CHECK(contains(alone.errors, "aivsim: no findings"));
}

TEST_CASE("An ascendc_library gives g++ its launch functions, and keeps each source's flags") {
  const KernelProject project;
  const Simulated run = project.build_and_run("-GNinja -DRUN_MODE=npu -DSOC_VERSION=ascend910b3");
  CHECK(run.status == 0);
  CHECK(run.output == "40 cores, HostTiling of 16, 240.25, marks 0 1\n");
  CHECK(run.report["chip"].text() == "910B3");

  const Simulated unsynced = project.build_and_run("'-DSQUARE_OPTIONS=--cce-auto-sync=off;-mllvm;-cce-vf-fusion'");
  CHECK(unsynced.status == 1);
  REQUIRE(unsynced.codes() == Names{"read-after-write"});
  CHECK(unsynced.findings()[0]["at"]["text"].text().starts_with("Mul("));
  CHECK(unsynced.report["auto_sync"].dump() == "true");
  CHECK(unsynced.report["launches"][1]["auto_sync"].dump() == "false");
  CHECK(contains(unsynced.errors, "aivsim ignores -mllvm -cce-vf-fusion"));
}

TEST_CASE("The language ASC builds libraries, and another architecture is named in the report") {
  const Simulated run = KernelProject().build_and_run("-DRUN_MODE=asc -DCMAKE_ASC_ARCHITECTURES=dav-3510");
  CHECK(run.status == 0);
  CHECK(run.output == "48 cores, HostTiling of 16, 240.25, marks 0 1\n");
  CHECK(contains(run.errors, "The build asked for dav-3510"));
}

TEST_CASE("aivsim cc takes the flags of a gtest build") {
  const Workspace workspace;
  const CommandResult built = workspace.aivsim({"cc",           "-std=c++17",
                                                "-O3",          "-g",
                                                "-Wall",        "-fPIC",
                                                "-include",     exec_fixture("kernels/unit_test_tiling.h"),
                                                "-DSHIFT=1",    "-USHIFT",
                                                "-D",           "SHIFT=6",
                                                "-MD",          exec_fixture("kernels/square_test.cpp"),
                                                "-L/absent",    "-lgtest",
                                                "-lgtest_main", "-lascendcl",
                                                "-pthread",     "-o",
                                                "test"});
  REQUIRE(built.errors.empty());
  CHECK(contains(workspace.read("test.d"), "kernels/square.cpp"));
  const Simulated run = execute(workspace, "./test");
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(contains(run.output, "[  PASSED  ] 1 test"));
  CHECK(kernels_of(run) == Names{"tiled_square"});
}

TEST_CASE("bisheng makes objects and libraries by hand") {
  const Simulated run = execute(KernelProject(), R"sh(
    set -- --npu-arch=dav-2201 --run-mode=cpu
    bisheng "$@" -lib "$KERNELS/ramp.cpp" -o libramp.a
    bisheng "$@" -dc "$KERNELS/square.cpp"
    bisheng -shared square.o -o libsquare.so
    bisheng "$@" "$KERNELS/main.cpp" -L. -lramp ./libsquare.so -ltiling_api
    ./a.out)sh");
  INFO(run.errors);
  CHECK(run.output == "48 cores, HostTiling of 16, 240.25, marks 1 0\n");
}

TEST_CASE("ACL's headers serve C and C++11") {
  const Workspace workspace;
  workspace.write(
      "host.c",
      "#include \"acl/acl.h\"\n#include \"aclnn/acl_meta.h\"\nint main(void) { return aclrtSetDevice(0); }\n");
  const Simulated run = execute(workspace, R"sh(
    set -- -Wall -Wextra -Wpedantic -Werror -I"$ASCEND_HOME_DIR/runtime/include" -c
    g++ "$@" -std=c++11 host.c; gcc "$@" -std=c99 host.c
    $CXX $LDFLAGS host.o -L"$NPU_HOST_LIB" -lascendcl; ./a.out)sh");
  INFO(run.errors);
  CHECK(run.status == 0);
}

TEST_CASE("What is not supported is named, with what to do instead") {
  const Workspace workspace;
  workspace.write("package/CMakeLists.txt", "find_package(ASC REQUIRED)\nnpu_op_package(custom TYPE RUN)\n");
  workspace.write("declared.cpp", "extern \"C\" int aclnnAdd();\nint main() { return aclnnAdd(); }\n");
  workspace.write("model.cpp", "#include \"acl/acl.h\"\nint main() { return aclopSetModelDir(\"m\"); }\n");
  const auto including = [](const std::string& header) {
    return "echo '#include <" + header + R"(>' > a.cpp; aivsim-launcher g++ -I"$ASCEND_HOME_PATH/include" -c a.cpp)";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {including("aclnnop/aclnn_add.h"), "aclnnop/aclnn_add.h declares a built-in operator"},
      {including("aclnnop/aclnn_ctc_loss.h"), "aclnnop/aclnn_ctc_loss.h is for a built-in operator"},
      {including("aclnn_add_custom.h"), "to 'aivsim exec --project'"},
      {including("ge/ge_api.h"), "is for graph mode"},
      {R"(echo '#include <kernel_operator.h>' | g++ -I"$ASCEND_HOME_PATH/include" -xc++ -c -)",
       "compile it with bisheng"},
      {"aivsim-launcher $CXX $LDFLAGS declared.cpp -L\"$NPU_HOST_LIB\" -lopapi", "aclnnAdd belongs to no operator"},
      {"bisheng declared.cpp -lopapi", "aclnnAdd belongs to no operator"},
      {"bisheng model.cpp; ./a.out || true", "model.cpp:2: aclopSetModelDir needs graph mode"},
      {"cmake -S package -B build", "does not build operator packages"},
      {"msopgen gen", "builds no operator packages"},
  };
  for (const auto& [script, message] : cases) {
    const Simulated run = execute(workspace, script);
    INFO(script << "\n" << run.errors);
    CHECK(run.status == (contains(script, "model.cpp") ? 2 : 3));
    CHECK(contains(run.errors, message));
  }

  const Simulated profiled = execute(workspace, "msprof op --output=out --application='echo it ran'");
  CHECK(profiled.output == "it ran\n");
  CHECK(contains(profiled.errors, "aivsim exec --msprof DIR"));
}

TEST_CASE("A real toolkit on the machine is out of the command's sight") {
  Workspace workspace;
  const std::string real = workspace.write("cann/opp/version.info", "").parent_path().parent_path();
  workspace.environment = {{"ASCEND_HOME_PATH", real},
                           {"LD_LIBRARY_PATH", real + "/lib64:/usr/local/Ascend/driver/lib64:/opt/mine"},
                           {"PATH", real + "/bin:/usr/bin:/bin"}};
  const std::string variables = execute(workspace, "env").output;
  CHECK_FALSE(contains(variables, real));
  CHECK_FALSE(contains(variables, "/usr/local/Ascend"));
  CHECK(contains(variables, ":/opt/mine\n"));
}

}  // namespace aivsim::test
