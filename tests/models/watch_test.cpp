#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

TEST_CASE("A watchpoint ends the launch at the kind of access that it watches, inside its range, while it is on") {
  Rig rig;
  const auto watch = [](bool enable) {
    const uint64_t first = ub_at(64, 16).GetPhyAddr() / 32;
    CheckLocalMemoryIA({1, static_cast<uint32_t>(first), static_cast<uint32_t>(first + 2), false, false, false, true,
                        false, false, enable});
  };
  const auto fill_at = [&](uint32_t address, bool stays_on) {
    return rig.launch([&] {
      watch(true);
      watch(stays_on);
      ub_at(64, 16).SetValue(0, 1.0f);
      Duplicate(ub_at(address, 8), 0.0f, 8);
    });
  };
  for (const uint32_t inside : {64, 96}) CHECK(fill_at(inside, true).raised(isa::Code::crash));
  CHECK(fill_at(64, false).clean());
  for (const uint32_t outside : {32, 128}) CHECK(fill_at(outside, true).clean());
  CHECK(rig.launch([] { Duplicate(ub_at(64, 8), 0.0f, 8); }).clean());
}

}  // namespace
}  // namespace aivsim::test
