#include "tests/frame/checked_rig.h"

namespace aivsim::test {

using namespace AscendC;

// 64 words are padded to 72.
TEST_CASE("A launch goes on after an access that ends within 512 bytes of the padding") {
  CheckedRig rig;
  const auto x = rig.gm(counting<int32_t>(64)), z = rig.gm<int32_t>(200);
  int32_t far_word = 0;
  const CheckedRun run = rig.check([&] {
    const auto tile = local<int32_t>(0, 200);
    Duplicate(tile, 7, 200);
    drain();
    DataCopy(global(x)[56], tile, 144);
    drain();
    global(x).SetValue(199, 7);
    far_word = global(x).GetValue(199);
    DataCopy(tile, global(x), 200);
    drain();
    DataCopy(global(z), tile, 200);
  });
  CHECK(run.result.completed);
  CHECK(std::ranges::count(run.diagnostics, isa::Code::out_of_bounds, &RaisedDiagnostic::code) == 4);
  CHECK(std::ranges::count(run.codes(), "out-of-bounds") == std::ssize(run.findings));
  std::vector<int32_t> expected = counting<int32_t>(56);
  expected.resize(72, 7);
  expected.resize(200, -1);
  CHECK(z.read() == expected);
  CHECK(far_word == -1);
}

TEST_CASE("An access that ends further out ends the launch") {
  CheckedRig rig;
  const auto x = rig.gm(counting<int32_t>(64));
  const CheckedRun run = rig.check([&] { DataCopy(local<int32_t>(0, 208), global(x), 208); });
  CHECK(run.codes() == Strings{"out-of-bounds"});
  CHECK_FALSE(run.result.completed);
}

}  // namespace aivsim::test
