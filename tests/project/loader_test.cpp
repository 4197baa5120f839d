#include "sim/project/loader/macro_calls.h"
#include "sim/project/loader/matched_call.h"
#include "sim/project/loader/project_files.h"
#include "sim/project/loader/tiling_fields.h"
#include "sim/project/runtime/registry.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

namespace aivsim::project {
namespace {

using test::refusal_of;

Definition read_back(const ops::OpDef& declared) {
  registry() = {};
  register_operator("Probe", declared);
  return read_registry().definitions.at(0);
}

TEST_CASE("An operator's name becomes its entry's name") {
  CHECK(snake_case("AddV2") == "add_v2");
  CHECK(snake_case("LSTMCell") == "lstm_cell");
  CHECK(snake_case("MaxPool3D") == "max_pool3_d");
  CHECK(snake_case("ThreeNN") == "three_nn");
}

TEST_CASE("A key or a template value may be an integer expression") {
  const auto value_of = [](const std::string& text) {
    const Tokens tokens(text);
    return constant_in(tokens, {0, tokens.size()});
  };
  CHECK(value_of("(1 + 2) * 100UL + 0x10") == 316);
  CHECK(value_of("1 << 2 + 1 | 1") == 9);
  CHECK(value_of("20 - 8 / 2 - (6)") == 10);
  for (const char* text : {"1 / 0", "1 << 64", "1 < 2", "name + 1", "1 +", "()", "1 2"}) CHECK(!value_of(text));
}

TEST_CASE("Sources for other chips and for aclnn are left out") {
  const test::Workspace workspace;
  for (const char* name : {"op_host/a.cpp", "op_host/arch22/b.cpp", "op_host/arch35/c.cpp", "op_host/op_api/d.cpp",
                           "op_host/aclnn_e.cpp", "op_host/.ipynb_checkpoints/f.cpp", "op_kernel/arch35/probe.cpp"}) {
    workspace.write(name, "");
  }
  const std::filesystem::path& folder = workspace.path();
  CHECK(host_requests({folder}).back().sources ==
        std::vector{folder / "op_host/a.cpp", folder / "op_host/arch22/b.cpp"});

  const Definition probe{.name = "Probe"};
  CHECK(test::contains(refusal_of([&] { kernel_request({folder}, probe); }), "should be in probe.cpp"));
  workspace.write("op_kernel/other/other.cpp", "__global__ void other(");
  const auto holder = workspace.write("op_kernel/probe/kernel.cpp", "__global__ void probe(");
  CHECK(kernel_request({folder}, probe).sources == std::vector{holder});
}

TEST_CASE("Host code that only g++ accepts is loaded") {
  const test::Workspace workspace;
  test::use_test_cache();
  workspace.write("op_kernel/probe.cpp", "");
  workspace.write("op_host/probe.cpp", R"(#include "register/op_def_registry.h"
int first_of(int count) { int lengths[count] = {1}; return lengths[0]; }
namespace ops {
struct Probe : OpDef { explicit Probe(const char* name) : OpDef(name) { Input("x").DataType({ge::DT_FLOAT}); } };
OP_ADD(Probe);
})");
  CHECK(OperatorProject({workspace.path()}).operators().at(0).name == "Probe");
}

TEST_CASE("A DataTypeList combines with every column, and Follow copies the result") {
  ops::OpDef declared("Probe");
  declared.Input("x").DataType({ge::DT_FLOAT, ge::DT_BF16});
  declared.Input("index").DataTypeList({ge::DT_INT32, ge::DT_INT64});
  declared.Output("y").Follow("index");
  const Definition definition = read_back(declared);
  const Operator spread = to_operator(definition);
  using Names = std::vector<std::string>;
  CHECK(spread.inputs[0].dtypes == Names{"float32", "bfloat16", "float32", "bfloat16"});
  CHECK(spread.inputs[1].dtypes == Names{"int32", "int32", "int64", "int64"});
  CHECK(spread.outputs[0].dtypes == spread.inputs[1].dtypes);
  CHECK(test::contains(definition.warnings.at(0), "no AddConfig(\"ascend910b\")"));

  declared.Input("z").DataType({ge::DT_FLOAT});
  CHECK(test::contains(refusal_of([&] { read_back(declared); }), "x lists 2 data types and z lists 1"));
}

TEST_CASE("Attributes take their defaults, and numbers convert only without loss") {
  ops::OpDef declared("Probe");
  declared.Input("x").ParamType(ops::OPTIONAL).DataType({ge::DT_FLOAT});
  declared.Attr("epsilon").Float(0.1F);
  declared.Attr("axes").ListInt();
  const Definition definition = read_back(declared);
  const auto match = [&](const std::string& name, const AttributeValue& value) {
    return match_call(definition, {.attributes = {{name, value, "launch.toml:4"}}}).attributes;
  };
  CHECK(match("axes", std::vector{1.0, -2.0}) == std::vector<AttributeValue>{0.1, std::vector<int64_t>{1, -2}});
  CHECK(refusal_of([&] { match("axes", std::vector{1.5}); }) ==
        "launch.toml:4: attribute axes must be a list of integers");
  CHECK(refusal_of([&] { match("axis", 1.0); }) == "launch.toml:4: Probe has no attribute axis; it has epsilon, axes");
  CHECK(refusal_of([&] { match("epsilon", int64_t{1}); }) == "Probe needs its attribute axes, a list of integers");
}

TEST_CASE("An override must name a number, and fit into it") {
  const TilingField layout{
      .size = 12,
      .members = {{.name = "grid", .kind = FieldKind::signed_integer, .size = 2, .extents = {2, 2}},
                  {.name = "scale", .kind = FieldKind::real, .offset = 8, .size = 4}},
  };
  std::vector<std::byte> bytes(layout.size);
  const auto change = [&](const std::string& field, double value) {
    return refusal_of([&] { override_field(layout, bytes, {field, value, ""}); });
  };
  CHECK(change("grid[1][0]", -32768) == "accepted");
  CHECK(change("scale", HUGE_VAL) == "accepted");
  CHECK(change("grid[0][0]", 32768) == "tiling field grid[0][0] holds -32768 to 32767, not 32768");
  CHECK(change("grid[0][0]", 0.5) == "tiling field grid[0][0] is an integer, and cannot hold 0.5");
  CHECK(change("grid[2][0]", 0) == "the tiling has no grid[2][0]: grid is an array of 2");
  CHECK(change("grid[0]", 0) == "tiling field grid[0] is an array, not a number");
  CHECK(change("tile", 0) == "the tiling has no field tile; it has grid, scale");
  CHECK(fields_as_json(layout, bytes) == R"({"grid": [[0, 0], [-32768, 0]], "scale": "inf"})");
}

}  // namespace
}  // namespace aivsim::project
