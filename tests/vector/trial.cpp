#include "tests/vector/trial.h"

#include <fmt/core.h>

#include "aivsim/pipe.h"
#include "isa/port.h"

namespace aivsim::test {
namespace {

std::string ranges_of(const std::vector<uint8_t>& marks) {
  std::string text;
  const uint8_t* const first = marks.data();
  const uint8_t* const last = first + marks.size();
  const auto next = [&](const uint8_t* from, int mark) {
    const void* found = std::memchr(from, mark, last - from);
    return found != nullptr ? static_cast<const uint8_t*>(found) : last;
  };
  for (const uint8_t* begin = next(first, 1); begin != last; begin = next(next(begin, 0), 1)) {
    text += fmt::format("{}[{},{})", text.empty() ? "" : " ", begin - first, next(begin, 0) - first);
  }
  return text;
}

void mark_accesses(const isa::Instruction& instruction, Memory& memory) {
  for (const isa::Access& access : instruction.accesses) {
    for (uint32_t piece = 0; piece < access.bytes.count && access.bytes.end() <= Memory::size; ++piece) {
      std::memset(&(access.writes() ? memory.written : memory.read)[access.bytes.piece(piece)], 1, access.bytes.length);
    }
  }
}

/// Marks accesses once they are exact.
class AccessMarker : public models::Observer {
 public:
  explicit AccessMarker(Memory& memory) : memory_(memory) {}

  void on_issue(models::Place place, const isa::Instruction& instruction) override {
    if (instruction.exact) on_resolve(place, instruction);
  }
  void on_resolve(models::Place, const isa::Instruction& instruction) override { mark_accesses(instruction, memory_); }

 private:
  Memory& memory_;
};

}  // namespace

std::string Trial::sequence() const {
  std::string text;
  for (const auto& [place, instruction, timing] : run.instructions) {
    const std::string_view name = isa::mnemonic_of(instruction);
    if (instruction.origin == isa::Origin::drain || name == "wait_flag" || name == "fetch") continue;
    if (!text.empty()) text += ' ';
    const auto* set = instruction.as<isa::SetFlag>();
    text += set != nullptr           ? isa::event_name(set->flag.from, set->flag.to)
            : name == "pipe_barrier" ? "bar"
                                     : std::string(name);
  }
  return text;
}

std::string Trial::finding() const {
  std::string text;
  for (const RaisedDiagnostic& raised : run.diagnostics) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : "\n", isa::name_of(raised.code), raised.message);
  }
  return text;
}

std::string Trial::undefined_ranges() const { return ranges_of(undefined); }
std::string Trial::written_ranges() const { return ranges_of(after.written); }
std::string Trial::read_ranges() const { return ranges_of(after.read); }

Trial attempt(const Memory& before, const std::function<void()>& calls) {
  static Rig rig;
  Trial trial;
  trial.undefined.resize(Memory::size);
  const auto kernel = [&] {
    isa::port().sticky.vector = {};
    std::memcpy(isa::port().expose({}), before.bytes.data(), Memory::size);
    const_cast<isa::UbMemory&>(isa::port().settled_ub()).set_defined(0, Memory::size);
    AscendC::TPipe pipe;
    calls();
    pipe.DestroyWithoutPipeAll();
    const isa::UbMemory& ub = isa::port().settled_ub();
    std::memcpy(trial.after.bytes.data(), ub.at(0), Memory::size);
    if (!ub.all_defined(0, Memory::size)) {
      for (uint32_t address = 0; address < Memory::size; ++address) trial.undefined[address] = !ub.is_defined(address);
    }
    trial.control = isa::port().sticky.vector;
  };
  AccessMarker marker(trial.after);
  trial.run = rig.launch(kernel, 1, {&marker});
  return trial;
}

void require_values(const Trial& trial, const Memory& expected) {
  INFO(trial.finding() << trial.sequence());
  REQUIRE(trial.run.clean());
  const auto is_inserted = [](const TimedInstruction& timed) {
    return timed.instruction.origin == isa::Origin::auto_sync;
  };
  REQUIRE(std::ranges::none_of(trial.run.instructions, is_inserted));
  if (trial.after.bytes == expected.bytes) return;
  const size_t address =
      (std::ranges::mismatch(trial.after.bytes, expected.bytes).in1 - trial.after.bytes.begin()) / 4 * 4;
  Memory found = trial.after, wanted = expected;
  FAIL(fmt::format("the word at {} is {:#010x}, not {:#010x}", address, found.bits(DType::u32, address * 8),
                   wanted.bits(DType::u32, address * 8)));
}

void require_same(const Trial& trial, const Memory& expected) {
  require_values(trial, expected);
  REQUIRE(trial.written_ranges() == ranges_of(expected.written));
  REQUIRE(trial.read_ranges() == ranges_of(expected.read));
}

vec::Mask mask_for(const Coverage& coverage) {
  if (coverage.form == Coverage::Form::lanes) return coverage.number;
  if (coverage.form != Coverage::Form::counter) return coverage.words.data();
  // In counter mode the mask's low word is the count.
  static std::array<uint64_t, 2> count;
  count = {coverage.number, 0};
  AscendC::SetMaskCount();
  return count.data();
}

}  // namespace aivsim::test
