#include <fmt/core.h>

#include <algorithm>
#include <regex>

#include "sim/explain/explanation.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/paths.h"

namespace aivsim::test {
namespace {

using Codes = std::vector<std::string>;
constexpr const char* prelude = "#include \"kernel_operator.h\"\nusing namespace AscendC;\n";

/// Launches each code's wrong kernel and then its right one.
std::string all_kernels(const std::vector<isa::Code>& codes) {
  std::string text = fmt::format("#include \"acl/acl.h\"\n{}", prelude);
  std::string launches;
  for (const isa::Code code : codes) {
    const explain::Explanation page = explain::explanation_of(code);
    const int number = static_cast<int>(code);
    text += fmt::format("namespace page{} {{\n{}{}}}\n", number, page.wrong, page.right);
    for (const char* kernel : {"wrong", "right"}) {
      launches += fmt::format("page{}::{}<<<{}, nullptr, nullptr>>>(x, z);\naclrtSynchronizeStream(nullptr);\n", number,
                              kernel, page.blocks);
    }
  }
  return text + fmt::format(R"(int main() {{
  uint8_t *x, *z;
  aclrtSetDevice(0);
  aclrtMalloc((void**)&x, {0}, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc((void**)&z, {0}, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(x, {0}, 0, {0});
  aclrtMemset(z, {0}, 0, {0});
  {1}}})",
                            explain::example_elements * sizeof(float), launches);
}

/// Advice on speed counts only where the page is about it.
Codes codes_of(const Json& launch, std::string_view subject) {
  Codes codes;
  for (const Json& finding : launch["findings"].items()) {
    const std::string code = finding["code"].text();
    if (!finding.has("follows") && (!finding.has("cycles") || code == subject)) codes.push_back(code);
  }
  return codes;
}

bool is_found_in_a_launch(isa::Code code) {
  if (code == isa::Code::device_compiler) return false;
  if (code == isa::Code::unwritten_output) return false;
  if (code == isa::Code::kernel_type) return false;
  return explain::explanation_of(code).blocks != 0;
}

TEST_CASE("Each page's wrong kernel has its finding alone, and its right kernel has none") {
  std::vector<isa::Code> codes;
  std::ranges::copy_if(isa::all_codes(), std::back_inserter(codes), is_found_in_a_launch);
  const Workspace workspace;
  workspace.write("pages.asc", all_kernels(codes));
  const Simulated run = simulate(workspace, {"pages.asc", "--advise", "--trace-nan", "--max-cycles", "1000000"});

  const std::vector<Json> launches = run.report["launches"].items();
  REQUIRE(launches.size() == 2 * codes.size());
  for (size_t index = 0; index < codes.size(); ++index) {
    const std::string name(isa::name_of(codes[index]));
    CAPTURE(name);
    const Json& wrong = launches[2 * index];
    const Json& right = launches[2 * index + 1];
    Codes found = codes_of(wrong, name);
    CHECK(found == Codes{name});
    CHECK(codes_of(right, name).empty());
    if (const isa::Effect effect = isa::effect_of(codes[index]); effect != isa::Effect::may_end) {
      CHECK(wrong["completed"].dump() == (effect == isa::Effect::goes_on ? "true" : "false"));
    }
    if (isa::severity_of(codes[index]) == isa::Severity::advice && codes[index] != isa::Code::padding_access) {
      CHECK(right["task_us"].number() < wrong["task_us"].number());
    }
  }
}

TEST_CASE("The page on the device's compiler holds, where one rejected kernel fails its whole file") {
  const explain::Explanation page = explain::explanation_of(isa::Code::device_compiler);
  const Workspace workspace;
  const std::string main = "int main() { right<<<1>>>(nullptr, (uint8_t*)GmAlloc(32)); }";
  const auto codes_with = [&](const std::string& kernels) {
    workspace.write("page.asc", "#include \"tikicpulib.h\"\n" + (prelude + kernels) + main);
    return simulate(workspace, {"page.asc"}).codes();
  };
  CHECK(codes_with(page.wrong + page.right) == Codes{"device-compiler"});
  CHECK(codes_with(page.right).empty());
}

TEST_CASE("The page on unwritten output holds for a launch file") {
  const explain::Explanation page = explain::explanation_of(isa::Code::unwritten_output);
  const Workspace workspace;
  workspace.write("page.cpp", prelude + page.wrong + page.right);
  const auto codes_for = [&](const char* kernel) {
    workspace.write("page.toml", fmt::format(R"(sources = ["page.cpp"]
kernel = "{0}"
block_dim = {1}
arg = [{{ name = "x", dtype = "float32", shape = [{2}], fill = 0 }},
       {{ name = "z", dtype = "float32", shape = [{2}], output = true }}])",
                                             kernel, page.blocks, explain::example_elements));
    return simulate(workspace, {"page.toml"}).codes();
  };
  CHECK(codes_for("wrong") == Codes{"unwritten-output"});
  CHECK(codes_for("right").empty());
}

TEST_CASE("Each page has a Chinese text, which names the same APIs and options") {
  const std::regex name(R"(--[a-z-]+[a-z]|\b[A-Z][a-z]+[A-Z]\w+)");
  for (const isa::Code code : isa::all_codes()) {
    INFO("sim/explain/pages/zh/" << isa::name_of(code) << ".txt");
    const Bilingual text = explain::explanation_of(code).text;
    CHECK(contains(text.chinese, "。\n\n"));
    for (std::sregex_iterator match(text.english.begin(), text.english.end(), name), end; match != end; ++match) {
      CAPTURE(match->str());
      CHECK(contains(text.chinese, match->str()));
    }
  }
}

TEST_CASE("aivsim explain speaks the locale's language, unless --lang names another") {
  const auto explained = [](std::vector<std::string> words) {
    words.insert(words.begin(), {"env", "-i"});
    std::ranges::replace(words, std::string("aivsim"), (build_dir() / "bin/aivsim").string());
    return run_command({.words = words}).output;
  };
  CHECK(contains(explained({"LANG=zh_CN.UTF-8", "aivsim", "explain", "deadlock"}), "正确写法"));
  CHECK(contains(explained({"LANG=en_US.UTF-8", "LANGUAGE=zh_CN:en", "aivsim", "explain"}), "核函数"));
  CHECK(contains(explained({"LANG=zh_CN.UTF-8", "LC_ALL=C", "aivsim", "explain", "deadlock"}), "Right:"));
  CHECK(contains(explained({"LANG=zh_CN.UTF-8", "aivsim", "explain", "deadlock", "--lang", "en"}), "Right:"));
  CHECK(contains(explained({"aivsim", "explain", "deadlock", "--lang", "zh-CN"}), "正确写法"));
}

TEST_CASE("aivsim explain prints a page, lists the codes, and refuses an unknown one") {
  const Workspace workspace;
  const CommandResult page = workspace.aivsim({"explain", "deadlock"});
  CHECK(page.status == 0);
  CHECK(page.output.starts_with("error[deadlock]: "));
  CHECK(contains(page.output, "WaitFlag<HardEvent::MTE2_V>(EVENT_ID1);  // <--"));

  const std::string list = workspace.aivsim({"explain"}).output;
  for (const isa::Code code : isa::all_codes()) CHECK(contains(list, isa::name_of(code)));

  const CommandResult unknown = workspace.aivsim({"explain", "dead-lock"});
  CHECK(unknown.status == 2);
  CHECK(contains(unknown.errors, "no finding is called 'dead-lock'"));
  CHECK(contains(unknown.errors, "deadlock"));
}

}  // namespace
}  // namespace aivsim::test
