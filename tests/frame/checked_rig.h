// A chip with the checker on, and the few helpers that these kernels share.
#pragma once

#include <numeric>

#include "kernel_operator.h"
#include "sim/checker/checker.h"
#include "tests/support/catch.h"
#include "tests/support/rig.h"

namespace aivsim::test {

using Strings = std::vector<std::string>;

struct CheckedRun : Run {
  std::vector<Finding> findings;

  Strings codes() const {
    Strings names;
    for (const Finding& finding : findings) names.emplace_back(isa::name_of(finding.code));
    return names;
  }

  /// "set MTE2_V 0", "wait MTE2_V 0" and "barrier S", of one origin.
  Strings syncs(isa::Origin origin) const {
    const auto flag_text = [](const char* verb, isa::Flag flag) {
      return verb + isa::event_name(flag.from, flag.to) + ' ' + std::to_string(flag.id);
    };
    Strings texts;
    for (const TimedInstruction& timed : instructions) {
      const isa::Instruction& instruction = timed.instruction;
      if (instruction.origin != origin) continue;
      if (const auto* set = instruction.as<isa::SetFlag>()) texts.push_back(flag_text("set ", set->flag));
      if (const auto* wait = instruction.as<isa::WaitFlag>()) texts.push_back(flag_text("wait ", wait->flag));
      if (const auto* barrier = instruction.as<isa::Barrier>()) {
        texts.push_back("barrier " + std::string(isa::name_of(barrier->pipe)));
      }
    }
    return texts;
  }
};

class CheckedRig : public Rig {
 public:
  using Rig::Rig;

  CheckedRun check(const std::function<void()>& kernel, uint32_t blocks = 1) {
    Checker checker(chip(), false);
    CheckedRun run{launch(kernel, blocks, checker.observers())};
    run.findings = checker.take_findings();
    return run;
  }
};

inline const Strings no_findings;

inline auto has_text(const std::string& part) {
  const auto found = [=](const std::string& text) { return text.find(part) != std::string::npos; };
  return Catch::Matchers::Predicate<std::string>(found, "contains " + part);
}

inline Strings codes_of(const std::function<void()>& kernel, uint32_t blocks = 1) {
  return CheckedRig().check(kernel, blocks).codes();
}

/// first, first + 1, ...
template <typename T>
std::vector<T> counting(size_t count, int first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), static_cast<T>(first));
  return values;
}

template <typename T>
AscendC::GlobalTensor<T> global(const GmArray<T>& array) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(array.data, array.count);
  return tensor;
}

template <typename T>
AscendC::LocalTensor<T> local(uint32_t address, uint32_t count) {
  return {AscendC::TPosition::VECCALC, address, count};
}

inline void drain() { AscendC::PipeBarrier<PIPE_ALL>(); }

}  // namespace aivsim::test
