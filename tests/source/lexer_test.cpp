#include "sim/source/code.h"
#include "sim/source/statements.h"
#include "sim/source/tokens.h"
#include "tests/support/catch.h"

namespace aivsim::test {
namespace {

std::string tokens_in(std::string_view text) {
  const Tokens tokens(text);
  std::string listed;
  for (size_t at = 0; at < tokens.size(); ++at) {
    listed.append(tokens[at].text).append("@").append(std::to_string(tokens[at].line)).append(" ");
  }
  return listed;
}

}  // namespace

TEST_CASE("Comments and directives are no tokens, however many lines they take") {
  CHECK(tokens_in("\xEF\xBB\xBF#define A \\\r\n b\r\nc /* d\n e */ f // g \\\n h\n  # if i\nj") == "c@3 f@4 j@7 ");
}

TEST_CASE("A literal ends where the compiler ends it") {
  CHECK(tokens_in(R"("%" PRIxPTR"\n(" x)") == R"("%"@1 PRIxPTR@1 "\n("@1 x@1 )");
  CHECK(tokens_in("case'\"': 1'000") == "case@1 '\"'@1 :@1 1'000@1 ");
  CHECK(tokens_in("R\"x(//)\"\n)x\" y") == "R\"x(//)\"\n)x\"@1 y@2 ");
}

TEST_CASE("Blanking comments and literals moves nothing") {
  CHECK(code_only("f(\"a;\" /* b\n*/, ';'); // c") == "f(\"  \"     \n  , ' ');     ");
}

TEST_CASE("A statement is found behind braces in strings and comments") {
  const std::string text = "void f() {\n  puts(\"}\"); // }\n  for (;;)\n    g(1);\n}";
  const LineStatements found = statements_on(text, 4);
  REQUIRE(found.statements.size() == 1);
  const Statement& call = found.statements[0];
  CHECK(text.substr(call.begin, call.end - call.begin) == "g(1);");
  CHECK(call.head_end == text.find("\n    g"));
  REQUIRE(found.around.size() == 1);
  CHECK(found.around[0].is_loop);
}

}  // namespace aivsim::test
