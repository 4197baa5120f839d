#include <cmath>
#include <numeric>
#include <set>
#include <sstream>

#include "sim/launch/fill.h"
#include "sim/launch/outcome.h"
#include "tests/launch/twice.h"
#include "tests/support/catch.h"
#include "tests/support/refusal.h"
#include "tests/support/workspace.h"

using namespace aivsim;
using namespace aivsim::launch;
using namespace std::string_literals;
using test::contains;

namespace {

using Values = std::vector<double>;

ElementType type_named(std::string_view name) { return element_type_named(name).value_or(ElementType()); }

Values values_in(const Tensor& tensor) {
  Values values;
  for (uint64_t index = 0; index < tensor.size(); ++index) values.push_back(tensor.type.load(tensor.at(index)));
  return values;
}

Tensor tensor_with(std::string_view type, const Values& values) {
  Tensor tensor(type_named(type), {static_cast<int64_t>(values.size())});
  for (size_t index = 0; index < values.size(); ++index) tensor.type.store(values[index], tensor.at(index));
  return tensor;
}

std::string npy_file(char version, const std::string& dictionary, const std::string& data) {
  return "\x93NUMPY"s + version + '\0' + static_cast<char>(dictionary.size()) +
         std::string(version == 1 ? 1 : 3, '\0') + dictionary + data;
}

Tensor from_npy(const std::string& bytes) {
  std::istringstream stream(bytes);
  return read_npy(stream, "x.npy");
}

/// The expected values of the last argument.
Values expected_by(const std::string& arguments) {
  const std::string text = "sources = ['" + test::twice_source + "']\narg = [" + arguments + "]";
  std::vector<Operand> operands = operands_of(parse_launch_file(text, "l.toml"));
  fill_operands(operands);
  compute_expected(operands, {{"alpha", 10.0}});
  return values_in(operands.back().expected.value_or(Tensor(float32, {0})));
}

}  // namespace

TEST_CASE("Every version, byte order and memory order of .npy gives the same tensor") {
  const char version = GENERATE(1, 2, 3);
  const bool big_endian = GENERATE(false, true);
  const bool by_columns = GENERATE(false, true);
  std::string data;
  for (const char value : by_columns ? "\1\4\2\5\3\6"s : "\1\2\3\4\5\6"s) {
    data += big_endian ? std::string{0, value} : std::string{value, 0};
  }
  const Tensor tensor = from_npy(npy_file(version,
                                          "{'descr': '"s + (big_endian ? ">" : "<") + "i2', 'fortran_order': " +
                                              (by_columns ? "True" : "False") + ", 'shape': (2, 3), }\n",
                                          data));
  CHECK(tensor.shape == Shape{2, 3});
  CHECK(values_in(tensor) == Values{1, 2, 3, 4, 5, 6});
}

TEST_CASE("A saved tensor is read back as it was, and bfloat16 goes through float32") {
  const test::Workspace workspace;
  for (const ElementType type : element_types()) {
    for (const char* name : {"x.npy", "x.bin"}) {
      CAPTURE(type.name(), name);
      const Tensor tensor = filled(IndexFill(), type, {3, 5}, "x", "");
      const DataFile file{workspace.path() / name, ""};
      file.write(tensor);
      CHECK(file.read_input(type, {3, 5}).bytes == tensor.bytes);
      if (file.is_npy()) CHECK(file.npy_header().type == (type == bfloat16 ? float32 : type));
    }
  }
}

TEST_CASE("A .npy file that is cut anywhere is refused") {
  const std::string whole = npy_bytes(tensor_with("float32", {1, 2, 3}));
  for (size_t length = 1; length < whole.size(); ++length) {
    CHECK(contains(test::refusal_of([&] { from_npy(whole.substr(0, length)); }), "x.npy: it is truncated"));
  }
}

TEST_CASE("A data file of another size, shape or type is refused") {
  const test::Workspace workspace;
  const auto refusal = [&](const char* name, const std::string& bytes, const char* type, const Shape& shape) {
    return test::refusal_of([&] {
      DataFile{workspace.write(name, bytes), "l.toml:7"}.read_input(type_named(type), shape);
    });
  };
  const std::string matrix = npy_bytes(Tensor(float32, {3, 4}));
  CHECK(refusal("x.npy", matrix, "float32", {12}) == "accepted");
  CHECK(contains(refusal("x.npy", matrix, "float32", {4, 3}), "its shape is [3, 4], but the argument's is [4, 3]"));
  CHECK(contains(refusal("x.npy", matrix, "int32", {3, 4}), "it holds float32, but the argument is int32"));
  CHECK(contains(refusal("x.npy", matrix + "!", "float32", {3, 4}), "it is too long"));
  CHECK(contains(refusal("x.npy", "1,2,3\n4,5,6\n", "float32", {6}), "it is not a .npy file"));
  CHECK(contains(refusal("x.bin", "123456789", "float32", {2}), "it has 9 bytes, but float32 [2] takes 8"));
  const std::string objects = npy_file(1, "{'descr': '|O', 'fortran_order': False, 'shape': (1,)}", "");
  CHECK(contains(refusal("x.npy", objects, "float32", {1}), "its element type 'O' is none of"));
}

TEST_CASE("Random values are the same everywhere, and depend on the seed and the name") {
  const auto drawn = [](uint64_t seed, const char* name) {
    return values_in(filled(RandomFill{0.0, 100.0, seed}, type_named("int32"), {6}, name, ""));
  };
  CHECK(drawn(0, "x") == Values{12, 78, 45, 50, 22, 83});
  CHECK(drawn(1, "x") != drawn(0, "x"));
  CHECK(drawn(0, "y") != drawn(0, "x"));
}

TEST_CASE("Random values cover their range, and rounding never takes them out of it") {
  for (const char* type : {"float32", "float16", "bfloat16"}) {
    const Values values = values_in(filled(RandomFill{-1.0, 1.0, 0}, type_named(type), {20000}, "x", ""));
    const std::set<double> distinct(values.begin(), values.end());
    CHECK((*distinct.begin() >= -1 && *distinct.begin() < -0.99));
    CHECK((*distinct.rbegin() < 1 && *distinct.rbegin() > 0.99));
    CHECK(std::abs(std::accumulate(values.begin(), values.end(), 0.0)) < 300);
  }
  const Values integers = values_in(filled(RandomFill{-2.0, 2.0, 0}, type_named("int8"), {100}, "x", ""));
  CHECK(std::set(integers.begin(), integers.end()) == std::set<double>{-2, -1, 0, 1});
}

TEST_CASE("An expected formula broadcasts its inputs and sees constants") {
  const std::string inputs =
      "{ name = 'x', dtype = 'int32', shape = [2, 3], fill = 'index' },"
      "{ name = 'b', dtype = 'int32', shape = [2, 1], fill = 'index' },"
      "{ name = 'z', dtype = 'int32', shape = [2, 3], output = true, expect_formula = ";
  CHECK(expected_by(inputs + "'x + alpha * b' }") == Values{0, 1, 2, 13, 14, 15});
  CHECK(expected_by(inputs + "'x > 2 ? -x ** 2 : max(x, 1)' }") == Values{1, 1, 2, -9, -16, -25});
  CHECK(expected_by(inputs + "'where(b, clip(x, 0, 4), minimum(-x, maximum(b, -1)))' }") == Values{0, -1, -2, 3, 4, 4});
  CHECK(contains(test::refusal_of([&] { expected_by(inputs + "'x + y' }"); }), "l.toml:2: unknown name `y`"));
  CHECK(contains(test::refusal_of([&] { expected_by(inputs + "'x / 2' }"); }), "gives 0.5 for element 1"));
}

TEST_CASE("An element is right within atol + rtol * |expected|, and NaN equals only NaN") {
  const auto wrong = [](double result, double expected) {
    return compare(tensor_with("float64", {0, result}), tensor_with("float64", {-0.0, expected}), {0.25, 1})
        .has_value();
  };
  CHECK_FALSE(wrong(11, 8));
  CHECK(wrong(11.001, 8));
  CHECK_FALSE(wrong(NAN, -NAN));
  CHECK(wrong(NAN, 8));
  CHECK(wrong(8, NAN));
  CHECK_FALSE(wrong(INFINITY, INFINITY));
  CHECK(wrong(1e300, INFINITY));
}
