#include "sim/project/loader/build_settings.h"
#include "sim/project/loader/project_files.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace aivsim::test {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

TEST_CASE("A project's CMake files count only for this chip and this operator") {
  const Workspace workspace;
  const fs::path shared = workspace.write("common/src/tiling.cpp", "");
  const fs::path headers = workspace.write("common/inc/list/list.h", "").parent_path();
  workspace.write(
      "a b/CMakeLists.txt",
      "\xEF\xBB\xBFTARGET_SOURCES(optiling PRIVATE ${OP_COMMON_DIR}/src/tiling.cpp gone.cpp)\r\n"
      "# add_ops_compile_options(ALL OPTIONS -DCOMMENTED) 注释\r\n"
      "#[[\r\nadd_ops_compile_options(ALL OPTIONS -DBRACKETED)\r\n]]\r\n"
      "add_ops_compile_options(OP_NAME Mine OPTIONS \"-I${OP_COMMON_DIR}/inc/list\" -DROWS=2 # why (not)\r\n"
      "  --cce-auto-sync=off)\r\n"
      "add_ops_compile_options(Other OPTIONS -DOTHER)\r\n"
      "if((DEBUG))\r\n  add_ops_compile_options(ALL OPTIONS -DMAYBE)\r\nendif()\r\n"
      "npu_op_kernel_options(kernels ALL OPTIONS -DEVERY)\r\n"
      "npu_op_kernel_sources(kernels OP_TYPE Mine KERNEL_DIR mine KERNEL_FILE entry.cpp)\r\n"
      "add_kernel_sources(KERNEL_SRC newer.cpp COMPUTE_UNITS ascend950 AUTO_SYNC false)\r\n"
      "unfinished(\"");
  const project::BuildSettings mine = project::read_build_settings(workspace.path() / "a b", "Mine");
  CHECK(mine.tiling_sources == std::vector{fs::canonical(shared)});
  CHECK(mine.kernel_include_folders == std::vector{fs::canonical(headers)});
  CHECK(mine.kernel_defines == Words{"ROWS=2", "EVERY"});
  CHECK(mine.kernel_file == "mine/entry.cpp");
  CHECK(mine.auto_sync_off_at.ends_with("a b/CMakeLists.txt:6"));

  const project::BuildSettings other = project::read_build_settings(workspace.path() / "a b", "Other");
  CHECK(other.kernel_defines == Words{"OTHER", "EVERY"});
  CHECK(other.kernel_file.empty());
  CHECK(other.auto_sync_off_at.empty());
}

/// `Stamp` takes its tiling function and a kernel header from a sibling, and has three host files that do not compile.
void write_stamp_library(const Workspace& workspace) {
  workspace.write("common/inc/op_kernel/tens.h", "constexpr int tens = 30;");
  workspace.write("shared/utils/op_kernel/sum.h", "#include \"../inc/tens.h\"\nconstexpr int sum = tens + UNITS;");
  workspace.write("shared/utils/op_host/tiling.cpp", R"(#include "log/log.h"
IMPL_OP_OPTILING(Stamp).Tiling([](gert::TilingContext* context) {
  OP_LOGD("a text without a name");
  const int64_t hundreds = 400;
  const uint32_t narrowed{hundreds + context->GetOutputShape(0)->GetStorageShape().GetDim(0) - 1};
  *context->GetRawTilingData() << narrowed;
  return context->SetBlockDim(1);
});)");
  workspace.write("math/stamp/CMakeLists.txt", R"(add_modules_sources(OPTYPE stamp DEPENDENCIES utils)
add_kernel_sources(AUTO_SYNC false OPTIONS "-DUNITS=2"))");
  workspace.write("math/stamp/op_host/stamp_def.cpp", R"(#include "register/op_def_registry.h"
struct Stamp : ops::OpDef {
  explicit Stamp(const char* name) : OpDef(name) {
    Output("y").DataType({ge::DT_INT32});
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Stamp);)");
  workspace.write("math/stamp/op_host/stamp_proto.cpp", "#include \"graph/absent.h\"  // InferShape");
  workspace.write("math/stamp/op_host/stamp_tiling_arch35.cpp", "#error for another chip");
  workspace.write("math/stamp/op_host/cube.cpp", "#error another operator\nOP_ADD(Cube);");
  workspace.write("math/stamp/op_kernel/stamp.cpp", R"(#include "kernel_operator.h"
#include "../utils/sum.h"
namespace AscendC { __aicore__ inline void Skip(GM_ADDR) {} }
#define SetSysWorkspaceForce Skip
struct Part { uint32_t hundreds; };
struct Whole { Part part; };
extern "C" __global__ __aicore__ void stamp(GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  GET_TILING_DATA_PTR_WITH_STRUCT(Whole, whole, tiling);
  COPY_TILING_WITH_STRUCT(Part, whole->part, by_value);
  COPY_TILING_WITH_STRUCT(Part, &whole->part, by_address);
  AscendC::GlobalTensor<int32_t> out;
  out.SetGlobalBuffer((__gm__ int32_t*)y);
  out.SetValue(0, by_value->hundreds + by_address->hundreds + sum);
})");
}

TEST_CASE("A project takes what it needs from its library, and nothing else has to compile") {
  const Workspace workspace;
  write_stamp_library(workspace);
  const std::string launch = R"(project = "math/stamp"
operator = "Stamp"
arg = [{name = "y", dtype = "int32", shape = [1], output = true, expect_formula = "832"}]
)";
  const Simulated run = simulate(workspace, {workspace.write("launch.toml", launch)});
  INFO(run.errors);
  CHECK(run.status == 0);
  CHECK(run.report["launches"][0]["tiling"].dump() == R"({"words":[400]})");
  CHECK(contains(run.errors, "InferShape is left out"));
  CHECK(contains(run.errors, "graph/absent.h"));
  CHECK(contains(run.errors, "CMakeLists.txt:2 builds this kernel without auto-sync"));

  const Simulated mirrored = simulate(workspace, {workspace.write("launch.toml", launch + "auto_sync = false")});
  CHECK(!contains(mirrored.errors, "builds this kernel without auto-sync"));
}

TEST_CASE("Another chip's folder is compiled only for a function that is missing") {
  const Workspace workspace;
  write_stamp_library(workspace);
  for (const char* name : {"stamp_proto.cpp", "stamp_tiling_arch35.cpp", "cube.cpp"}) {
    std::filesystem::remove(workspace.path() / "math/stamp/op_host" / name);
  }
  workspace.write("math/stamp/op_host/choice.cpp", "int for_950();\nint choose() { return for_950(); }");
  workspace.write("math/stamp/op_host/arch35/tiling.cpp", "#error does not compile");
  CHECK(contains(workspace.aivsim({"init", "math/stamp"}).errors, "no source defines for_950()"));
  workspace.write("math/stamp/op_host/arch35/tiling.cpp", "int for_950() { return 950; }");
  CHECK(workspace.aivsim({"init", "math/stamp"}).status == 0);
}

TEST_CASE("Host sources are tried from the likeliest to those of other chips and operators") {
  const Workspace workspace;
  write_stamp_library(workspace);
  workspace.write("shared/utils/op_host/helper.cpp", "");
  workspace.write("shared/utils/op_host/utils_def.cpp", "OP_ADD(Utils);");
  workspace.write("math/lender/op_host/lent.cpp", "");
  workspace.write("math/stamp/op_host/CMakeLists.txt", "add_dependent_ops(lender)");
  std::vector<Words> added;
  size_t known = 0;
  for (const CompileRequest& request :
       project::host_requests({.folder = workspace.path() / "math/stamp", .operator_name = "Stamp"})) {
    added.emplace_back();
    for (; known < request.sources.size(); ++known) added.back().push_back(request.sources[known].stem());
  }
  CHECK(added == std::vector<Words>{
                     {"stamp_def", "stamp_proto", "tiling"}, {"helper", "lent"}, {"cube", "stamp_tiling_arch35"}});
}

}  // namespace
}  // namespace aivsim::test
