#include "sim/launch/launch_file.h"

#include <cstring>

#include "sim/launch/operand.h"
#include "tests/launch/twice.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::launch;
using test::contains;

namespace {

/// `rest` starts on line 2.
LaunchFile parsed(const std::string& rest, const std::vector<Parameter>& overrides = {}) {
  return parse_launch_file("sources = ['" + test::twice_source + "']\n" + rest, "l.toml", overrides);
}

const TensorSpec& first_tensor(const LaunchFile& file) { return std::get<TensorSpec>(file.arguments.at(0).spec); }

}  // namespace

TEST_CASE("Formulas stand for numbers, with real division, and follow overridden parameters") {
  const std::string text = R"toml(block_dim = "min(cores, 6)"
defines = { PER_CORE = "share", HALF = "cores / 16", T = "type", ON = true, NAME = "other_text" }
[params]
share = "ceil(n / cores)"
n = 100
cores = 8
type = "float16"
[[arg]]
name = "x"
dtype = "type"
shape = ["floor(n / 3)", "2 ** 3", "n % 7"]
)toml";
  const LaunchFile file = parsed(text);
  CHECK(file.block_dim == 6);
  CHECK(file.defines == std::vector<std::string>{"PER_CORE=13", "HALF=0.5", "T=half", "ON=1", "NAME=other_text"});
  CHECK(first_tensor(file).shape == Shape{33, 8, 2});
  CHECK(first_tensor(file).type.name() == "float16");

  const LaunchFile other = parsed(text, {parse_assignment("--param", "n=8*1000"), {"type", "int8", ""}});
  CHECK(other.defines[0] == "PER_CORE=1000");
  CHECK(first_tensor(other).type.name() == "int8");
}

TEST_CASE("A parameter may be named like a function") {
  CHECK(parsed("block_dim = 'max(max, sum) + 1'\nparams = { max = 3, sum = 2 }").block_dim == 4);
}

TEST_CASE("A parameter may be a formula over pi alone, and a macro keeps such text") {
  const LaunchFile file = parsed("block_dim = 'turn'\nparams.turn = 'floor(2 * pi)'\ndefines.UP = 'ceil(pi)'");
  CHECK(file.block_dim == 6);
  CHECK(file.defines == std::vector<std::string>{"UP=ceil(pi)"});
}

TEST_CASE("A block_dim that slipped below [params] gets a warning") {
  CHECK(contains(parsed("[params]\nblock_dim = 8").warnings.at(0), "l.toml:3: this `block_dim` is only a parameter"));
  CHECK(parsed("block_dim = 'block_dim'\n[params]\nblock_dim = 8").warnings.empty());
}

TEST_CASE("Fields are laid out as the compiler lays out a struct") {
  struct Inner {
    uint16_t rows;
    double scale;
  };
  struct Tiling {
    uint8_t mode;
    uint64_t total;
    int16_t sizes[3];
    Inner inner;
    float last;
  } tiling{};
  const LaunchFile file = parsed(R"([[arg]]
name = "tiling"
fields = [
  { name = "mode", dtype = "uint8", value = 7 },
  { name = "total", dtype = "uint64", value = 9007199254740993 },
  { name = "sizes", dtype = "int16", value = [1, -2, "1 + 2"] },
  { name = "inner", fields = [{ name = "rows", dtype = "uint16", value = 5 }, { name = "s", dtype = "float64", value = 0.1 }] },
  { name = "last", dtype = "float32", value = 1.5 },
])");
  const auto& bytes = std::get<StructSpec>(file.arguments[0].spec).bytes;
  REQUIRE(bytes.size() == sizeof tiling);
  std::memcpy(&tiling, bytes.data(), sizeof tiling);
  CHECK(tiling.mode == 7);
  CHECK(tiling.total == 9007199254740993);
  CHECK(std::vector(tiling.sizes, tiling.sizes + 3) == std::vector<int16_t>{1, -2, 3});
  CHECK(tiling.inner.rows == 5);
  CHECK(tiling.inner.scale == 0.1);
  CHECK(tiling.last == 1.5F);
}

TEST_CASE("A uint64 keeps all its bits") {
  for (const std::string value : {"0xAAAAAAAAAAAAAAAA", "12297829382473034410", "mask"}) {
    const LaunchFile file = parsed(
        "params.mask = '0xAAAAAAAAAAAAAAAA'\narg = [{ name = 't', fields = [{ name = 'm', "
        "dtype = 'uint64', value = '" +
        value + "' }] }]");
    CHECK(std::get<StructSpec>(file.arguments[0].spec).bytes == std::vector(8, std::byte{0xAA}));
  }
}

TEST_CASE("A BOM, CRLF and Chinese names change nothing") {
  const LaunchFile file = parse_launch_file("\xEF\xBB\xBFsources = ['" + test::twice_source +
                                                "']\r\n# 核数\r\nblock_dim = '核数 * 2'\r\n[params]\r\n'核数' = 4\r\n",
                                            "l.toml");
  CHECK(file.block_dim == 8);
}

TEST_CASE("A bad launch file is refused with its line and the cause") {
  const std::string x = "[[arg]]\nname = 'x'\ndtype = 'int8'\n";
  const std::pair<std::string, std::string> cases[]{
      {"blok_dim = 4", "l.toml:2: unknown key `blok_dim`; did you mean `block_dim`?"},
      {"block_dim = [4]", "l.toml:2: `block_dim` needs an integer or a formula, not a list"},
      {"block_dim = 0", "l.toml:2: `block_dim` needs 1 to 65535, not 0"},
      {"block_dim = '9 / 2'", "l.toml:2: an integer is needed, not \"9 / 2\" = 4.5"},
      {"block_dim = '1 / 0'", "l.toml:2: an integer is needed, not \"1 / 0\" = inf"},
      {"block_dim = 'core'\nparams.cores = 8", "l.toml:2: unknown name `core` in the formula \"core\"; did you mean"},
      {"block_dim = 'cel(3)'", "l.toml:2: unknown function `cel`"},
      {"block_dim = '(1 +'", "l.toml:2: cannot read the formula"},
      {"block_dim = '8 // 2'", "write floor(a / b)"},
      {"block_dim = ", "l.toml:2: not valid TOML"},
      {"# \xD6\xD0\xCE\xC4", "l.toml:2: this is not UTF-8"},
      {"block_dim = 'np.ceil(2)'", "l.toml:2: write the formula \"np.ceil(2)\" without `np.`"},
      {"allow = ['dedlock']", "l.toml:2: cannot allow 'dedlock'"},
      {"schema = 2", "l.toml:2: this aivsim reads schema 1, not 2"},
      {"project = '.'", "l.toml:1: `sources` has no meaning beside `project`"},
      {"[attrs]\nalpha = 1", "l.toml:2: `attrs` has no meaning without `project`"},
      {"include = ['nowhere']", "l.toml:2: there is no folder nowhere"},
      {"params = { a = 'b + 1', b = 'a' }", "depends on itself"},
      {"[params]\nauto_sync = false", "l.toml:3: `auto_sync` belongs at the top of the file"},
      {"defines = { B = 'bufers' }\nparams.buffers = 2", "l.toml:2: unknown name `bufers`; did you mean `buffers`?"},
      {"[arg]\nname = 'x'", "l.toml:2: write [[arg]]"},
      {x + "shap = [4]", "l.toml:5: unknown key `shap` in `arg`; did you mean `shape`?"},
      {x + "shape = 4", "l.toml:5: `shape` needs a list, not a number"},
      {x + "shape = [-1]", "l.toml:5: `shape` needs 0 or more, not -1"},
      {x + "value = 128", "l.toml:5: 128 does not fit in int8"},
      {x + "value = 1.5", "l.toml:5: an integer is needed, not 1.5"},
      {x + "shape = [4]\nfill = 'randm'", "`fill` takes \"random\", \"special\", \"index\", a number"},
      {x + "shape = [4]\nfill = 'random'\nrange = [0, 200]", "l.toml:7: the range [0, 200) does not fit in int8"},
      {x + "shape = [4]\nfill = 1\nfile = 'x.bin'", "l.toml:7: `file` has no meaning beside `fill`"},
      {x + "shape = [4]\nexpect = 'x.npy'", "l.toml:6: `expect` has no meaning without output = true"},
      {x + "shape = [4]\n" + x + "shape = [4]", "l.toml:6: a second argument is named `x`"},
      {"arg = [{ name = 'x', dtype = 'flaot16', value = 1 }]", "unknown dtype `flaot16`; did you mean `float16`?"},
  };
  for (const auto& one : cases) {
    const std::string message = test::refusal_of([&] { parsed(one.first); });
    CAPTURE(one.first, message);
    CHECK(contains(message, one.second));
  }
  CHECK(test::refusal_of([] { parsed("params.tile = 1", {parse_assignment("--param", "til=2")}); }) ==
        "--param til=2: l.toml has no parameter `til`; did you mean `tile`?");
}

TEST_CASE("Tensors that the chip or the host cannot hold are refused before they are made") {
  const auto refusal = [](const std::string& shape, uint64_t chip_bytes) {
    const LaunchFile file = parsed("arg = [{ name = 'x', dtype = 'float32', fill = 0, shape = " + shape + " }]");
    return test::refusal_of([&] { check_room(operands_of(file), chip_bytes); });
  };
  CHECK(refusal("[256]", 1024) == "accepted");
  CHECK(contains(refusal("[257]", 1024), "l.toml:2: with `x` (float32 [257]) the tensors take"));
  CHECK(contains(refusal("[4294967296, 4294967296]", 1ULL << 36), "but the chip's memory is 64.0 GiB"));
  CHECK(contains(refusal("['2^44']", 1ULL << 60), "but this host has"));
}
