#include "models/byte_set.h"

#include <random>

#include "tests/support/catch.h"

namespace aivsim::test {

TEST_CASE("A set of bytes agrees with a plain bitmap") {
  // Around the border of two chunks.
  constexpr uint64_t base = (256 << 10) - 6000, size = 16000;
  std::mt19937 random(1);
  const auto any_range = [&] {
    const uint64_t unit = random() % 2 == 0 ? 1 : 32;
    const uint64_t begin = (base + 32 + random() % (size - 32)) / unit * unit;
    return models::ByteRange{begin, std::min(base + size, begin + unit * (random() % (random() % 8 == 0 ? 300 : 9)))};
  };
  for (int round = 0; round < 20; ++round) {
    std::array<models::ByteSet, 2> sets;
    std::array<std::vector<bool>, 2> plain{std::vector<bool>(size), std::vector<bool>(size)};
    const auto run_where = [&](models::ByteRange range, const auto& holds) {
      while (!range.empty() && !holds(range.begin - base)) ++range.begin;
      uint64_t end = range.begin;
      while (end < range.end && holds(end - base)) ++end;
      return models::ByteRange{range.begin, end};
    };
    for (int step = 0; step < 40; ++step) {
      const models::ByteRange changed = any_range(), asked = any_range();
      const size_t which = random() % 2;
      const bool adds = random() % 3 != 0;
      adds ? sets[which].add(changed) : sets[which].erase(changed);
      for (uint64_t at = changed.begin; at < changed.end; ++at) plain[which][at - base] = adds;

      REQUIRE(sets[which].first_gap(asked) == run_where(asked, [&](uint64_t at) { return !plain[which][at]; }));
      const auto common = run_where({base, base + size}, [&](uint64_t at) { return plain[0][at] && plain[1][at]; });
      REQUIRE(sets[0].first_common(sets[1]) == (common.empty() ? std::nullopt : std::optional(common)));
    }
    const auto only_second = run_where({base, base + size}, [&](uint64_t at) { return !plain[0][at] && plain[1][at]; });
    CHECK(sets[0].covers(sets[1]) == only_second.empty());
    sets[0].add(sets[1]);
    CHECK(sets[0].covers(sets[1]));
  }
}

}  // namespace aivsim::test
