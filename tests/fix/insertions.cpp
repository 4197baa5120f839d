#include "sim/fix/patch.h"
#include "tests/support/catch.h"

namespace aivsim::fix {
namespace {

std::string with_sync(const std::string& text, int line, bool after = false, Layout layout = Layout::tidy) {
  std::vector<Insertion> insertions;
  for (const Statement& statement : statements_on(text, line).statements)
    insertions.push_back({statement, after, {"S();"}});
  return with_insertions(text, insertions, layout);
}

TEST_CASE("A sync goes on a line of its own, with the file's indentation and line ends") {
  CHECK(with_sync("void f() {\n\tA();\n}\n", 2) == "void f() {\n\tS();\n\tA();\n}\n");
  CHECK(with_sync("void f() {\r\n  A();  // why\r\n}\r\n", 2, true) ==
        "void f() {\r\n  A();  // why\r\n  S();\r\n}\r\n");
  CHECK(with_sync("void f() {\n  auto x =\n      A(1,\n        {2, 3});\n}", 3) ==
        "void f() {\n  S();\n  auto x =\n      A(1,\n        {2, 3});\n}");
}

TEST_CASE("A branch or loop without braces gets them, and covers the sync too") {
  CHECK(with_sync("void f() {\n  if (a) A();\n  else B();\n}", 2) ==
        "void f() {\n  if (a) {\n    S();\n    A();\n  }\n  else B();\n}");
  CHECK(with_sync("void f() {\n  for (;;)\n    A();\n  B();\n}", 3, true) ==
        "void f() {\n  for (;;) {\n    A();\n    S();\n  }\n  B();\n}");
  CHECK(with_sync("void f() {\n  if ASCEND_IS_AIV A();\n}", 2, false, Layout::same_lines) ==
        "void f() {\n  if ASCEND_IS_AIV {S();A();}\n}");
}

TEST_CASE("A sync finds its statement in a class, a lambda and a switch, and past comments and directives") {
  const auto flat = [](const std::string& text, int line) { return with_sync(text, line, false, Layout::same_lines); };
  CHECK(flat("class K {\n public:\n  K() : a{1}, b(2) {\n    A();\n  }\n};", 4) ==
        "class K {\n public:\n  K() : a{1}, b(2) {\n    S();A();\n  }\n};");
  CHECK(flat("void f() {\n  each([&](int i) {\n    A(i);\n  });\n}", 3) ==
        "void f() {\n  each([&](int i) {\n    S();A(i);\n  });\n}");
  CHECK(flat("void f() {\n  switch (k) {\n    case E::a: A(); break;\n  }\n}", 3) ==
        "void f() {\n  switch (k) {\n    case E::a: S();A(); break;\n  }\n}");
  CHECK(flat("void f() {\n#define X { \\\n;\n  /* } */ A(\"};\", '}', 1'000);\n}", 4) ==
        "void f() {\n#define X { \\\n;\n  /* } */ S();A(\"};\", '}', 1'000);\n}");
}

TEST_CASE("A sync never parts a loop from its pragma") {
  const auto before_loop = [](const std::string& head, Layout layout) {
    const std::string text = head + "\n#pragma unroll  // all\n  for (;;) {\n    A();\n  }\n}";
    const std::string patched =
        with_insertions(text, {{statements_on(text, 4).around[0].whole, false, {"S();"}}}, layout);
    return patched.substr(0, patched.find("for"));
  };
  CHECK(before_loop("void f() {", Layout::tidy) == "void f() {\n  S();\n#pragma unroll  // all\n  ");
  CHECK(before_loop("void f() {", Layout::same_lines) == "void f() {\n\nS();");
  CHECK(before_loop("void f() { if (a)", Layout::tidy) == "void f() { if (a) {\n  S();\n#pragma unroll  // all\n  ");
  CHECK(before_loop("void f() { if (a)", Layout::same_lines) == "void f() { if (a)\n\n{S();");
}

TEST_CASE("A line without a call knows the statements that may follow a pointer") {
  const auto outermost = [](const std::string& line) {
    const std::string text = "void f() {\n" + line + "\n}";
    const std::vector<Statement> found = statements_on(text, 2).following_pointers;
    return found.empty() ? "" : text.substr(found.back().begin, found.back().end - found.back().begin);
  };
  CHECK(outermost("for (int i = 0; i < n * m; ++i) sum += p[i];") == "sum += p[i];");
  CHECK(outermost("if (*p > 0) q->n = 1;") == "if (*p > 0) q->n = 1;");
  CHECK(outermost("return *p;") == "return *p;");
  CHECK(outermost("n = a * b;").empty());
}

TEST_CASE("A line knows the loops around it, and the last statement of each") {
  const std::string text = "void f() {\n  for (;;) {\n    if (a) {\n      A();\n    }\n    if (b) { B(); }\n  }\n}";
  const LineStatements found = statements_on(text, 4);
  REQUIRE(found.around.size() == 2);
  CHECK(!found.around[0].is_loop);
  const Statement last = found.around[1].last.value();
  CHECK(text.substr(last.begin, last.end - last.begin) == "if (b) { B(); }");
}

TEST_CASE("Text that is cut off anywhere gives only statements that lie inside it") {
  const std::string text =
      "struct K { void f() { do { if constexpr (a) A({1}); else switch (b) { default: B(\"(\"); } } while (C()); } };";
  for (size_t length = 0; length <= text.size(); ++length) {
    for (const std::string& part : {text.substr(0, length), text.substr(length)}) {
      for (const Statement& statement : statements_on(part, 1).statements) REQUIRE(statement.end <= part.size());
    }
  }
}

}  // namespace
}  // namespace aivsim::fix
