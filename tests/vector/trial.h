// Runs a few calls on given UB contents, and compares what they did with the reference.
#pragma once

#include "aivsim/vector.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"
#include "tests/vector/reference.h"

namespace aivsim::test {

template <typename T>
AscendC::LocalTensor<T> at(uint32_t address, uint32_t bytes = Memory::region) {
  return AscendC::LocalTensor<T>(isa::UbRef{address, bytes});
}

inline constexpr uint32_t region0 = 0, region1 = Memory::region, region2 = 2 * region1, region3 = 3 * region1;
/// Beyond `Memory`, so nobody has written it.
inline constexpr uint32_t unwritten = Memory::size;

struct Trial {
  /// The mnemonics, with a space between them. A pair of flags is one name, such as "V_S".
  std::string sequence() const;
  /// That of the only finding, or else a list of them all.
  std::string finding() const;
  /// The ranges of undefined bytes in `after`: "[0,4) [32,64)".
  std::string undefined_ranges() const;
  std::string written_ranges() const;
  std::string read_ranges() const;

  Run run;
  /// Its accesses are those that the instructions declared.
  Memory after;
  std::vector<uint8_t> undefined;
  isa::VectorControl control;
};

Trial attempt(const Memory& before, const std::function<void()>& calls);
inline Trial attempt(const std::function<void()>& calls) { return attempt(Memory{}, calls); }

/// No finding, no sync that the compiler had to add, and the same bytes.
void require_values(const Trial& trial, const Memory& expected);
/// Also exactly the same reads and writes.
void require_same(const Trial& trial, const Memory& expected);

/// Sets the mask registers if the form asks for it, and returns the call's argument.
vec::Mask mask_for(const Coverage& coverage);

}  // namespace aivsim::test
