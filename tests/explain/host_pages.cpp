#include <fmt/core.h>

#include "sim/explain/explanation.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace aivsim::test {

TEST_CASE("Each page on host code has its finding in the wrong function alone") {
  std::string text = R"(#include <cstdio>
#include "acl/acl.h"
#include "kernel_operator.h"
__global__ __vector__ void copy(GM_ADDR, GM_ADDR z) {
  AscendC::GlobalTensor<float> zGm;
  zGm.SetGlobalBuffer((__gm__ float*)z);
  zGm.SetValue(0, 1);
}
)";
  std::string calls;
  std::vector<std::string> codes;
  for (const isa::Code code : isa::all_codes()) {
    const explain::Explanation page = explain::explanation_of(code);
    if (page.blocks != 0) continue;
    text += fmt::format("namespace page{} {{\n{}{}}}\n", codes.size(), page.wrong, page.right);
    calls += fmt::format("(count > 1 ? page{0}::wrong : page{0}::right)(z, z, nullptr);\n", codes.size());
    codes.emplace_back(isa::name_of(code));
  }
  const Workspace workspace;
  workspace.write("pages.asc", text + "int main(int count, char**) {\nuint8_t* z;\naclrtSetDevice(0);\n" +
                                   "aclrtMalloc((void**)&z, 64, ACL_MEM_MALLOC_HUGE_FIRST);\n" + calls + "}");
  CHECK(simulate(workspace, {"pages.asc", "--", "wrong"}).codes() == codes);
  CHECK(simulate(workspace, {"pages.asc"}).codes().empty());
}

}  // namespace aivsim::test
