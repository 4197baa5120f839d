#include "sim/driver/rewriter.h"

#include "sim/driver/entries.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

std::string rewritten(const std::string& text) { return rewrite(Tokens(text)); }

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

std::string launch_of(const std::string& configuration, const std::string& call) {
  return without_spaces("(::aivsim::runtime::Configuration(" + configuration + ")," + call + ")");
}

}  // namespace

TEST_CASE("A launch becomes a call, however its kernel is named") {
  const std::string kernel =
      GENERATE("add", "::add", "ns::add", "add<half, 8>", "add<Pair<int, Box<int>>>", "add<(2 > 1)>", "add<1 << 4>",
               "table[i + 1]", "entries->add", "(*entry)", "Ops<T>::template add<T>", "pick(1)");
  CHECK(without_spaces(rewritten("if (x) " + kernel + "<<<8, nullptr, s>>>(a, f(b));")) ==
        "if(x)" + launch_of("8, nullptr, s", kernel + "(a, f(b))") + ";");
}

TEST_CASE("A launch's configuration may hold any expression") {
  const std::string blocks = GENERATE("n >> 1", "static_cast<uint32_t>(n)", "count<Box<Box<int>>>(n)", "a < b ? a : b",
                                      "n--", "1'000", "size<int>", "f(\">>>(\")");
  CHECK(without_spaces(rewritten("k<<<" + blocks + ">>>(x);")) == launch_of(blocks, "k(x)") + ";");
}

TEST_CASE("What only looks like a launch stays as it is") {
  const std::string text =
      GENERATE("puts(\"k<<<1>>>(x)\");", "puts(\"\\\"k<<<1>>>(x)\");", "f('\"', \"k<<<1>>>(x)\");",
               "puts(R\"x(\n)\" k<<<1>>>(x);\n__global__ void k() {}\n)x\");", "operator<<<Box<Box<int>>>(out, x);",
               "#pragma note k<<<1>>>(x)\n", "# 1 \"/usr/include/a.h\" 1 3\nk<<<1>>>(x);\n");
  CHECK(rewritten(text) == text);
}

TEST_CASE("Every token stays on its line") {
  const std::string text = rewritten("__global__\nvoid k(int* x)\n{\nfirst;\n}\nk\n<<<1,\n0>>>\n(second);\nthird;");
  const auto line_of_word = [&](const char* word) {
    return 1 + std::count(text.begin(), text.begin() + static_cast<long>(text.find(word)), '\n');
  };
  CHECK(line_of_word("first") == 4);
  CHECK(line_of_word("second") == 9);
  CHECK(line_of_word("third") == 10);
}

TEST_CASE("A raw string in a launch's configuration keeps its text") {
  CHECK(without_spaces(rewritten("k<<<f(u8R\"x(a\n)b)x\")>>>();")) == launch_of("f(u8\"a\\012)b\")", "k\n()") + ";");
}

TEST_CASE("An entry is found with its place and parameters") {
  const std::vector<KernelEntry> entries = find_entries(
      "# 7 \"a b.asc\"\n__global__ void declared(int);\n"
      "template <int N> __global__ __vector__ void k(const float* x, Pair<int, int> p, unsigned int, int n = 2) {}");
  REQUIRE(entries.size() == 1);
  const KernelEntry& entry = entries[0];
  CHECK(entry.name + "@" + entry.file + ":" + std::to_string(entry.line) == "k@a b.asc:8");
  CHECK((entry.is_template && entry.vector_only));
  std::string parameters;
  for (const EntryParameter& parameter : entry.parameters) parameters += parameter.type + "|" + parameter.name + ";";
  CHECK(parameters == "const float *|x;Pair < int , int >|p;unsigned int|;int|n;");
}

}  // namespace aivsim::test
