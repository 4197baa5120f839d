#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

TEST_CASE("Scalar takes longer to issue an instruction in a kernel with a TPipe") {
  Rig rig;
  const auto spacing = [&](bool with_pipe) {
    const auto fills = rig.launch([&] {
                            std::optional<TPipe> pipe;
                            if (with_pipe) pipe.emplace();
                            const auto x = ub_at(0, 16);
                            for (const uint32_t at : {0, 8}) Duplicate(x[at], 0.0f, 8);
                          })
                           .named("vector_dup");
    return fills.at(1).timing.issued - fills.at(0).timing.issued;
  };
  CHECK(spacing(true) - spacing(false) == rig.chip().parameters().scalar.pipe_operands);
}

TEST_CASE("A cold start is slower than a warm one, unless dispatching many cores hides it") {
  const auto start_up = [](bool warm, uint32_t cores) {
    return Rig({.warm_l2 = warm}).launch([] { const TPipe pipe; }, cores).cycles();
  };
  CHECK(start_up(false, 1) > 3 * start_up(true, 1));
  CHECK(start_up(false, 8) < start_up(false, 1));
  CHECK(start_up(false, 48) == start_up(true, 48));
}

}  // namespace
}  // namespace aivsim::test
