#include "tests/support/rig.h"

#include <algorithm>

namespace aivsim::test {
namespace {

class RunRecorder : public models::Observer {
 public:
  explicit RunRecorder(Run& run) : run_(run) {}

  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override {
    run_.instructions.push_back({place, instruction, timing});
  }
  void on_diagnostic(models::Place, const isa::Diagnostic& diagnostic) override {
    run_.diagnostics.push_back({diagnostic.code, isa::site_of(diagnostic.site).line, diagnostic.message});
  }

 private:
  Run& run_;
};

}  // namespace

bool Run::raised(isa::Code code) const {
  return std::any_of(diagnostics.begin(), diagnostics.end(), [&](const auto& raised) { return raised.code == code; });
}

std::vector<TimedInstruction> Run::named(std::string_view mnemonic) const {
  std::vector<TimedInstruction> found;
  for (const auto& timed : instructions) {
    if (isa::mnemonic_of(timed.instruction) == mnemonic) found.push_back(timed);
  }
  return found;
}

models::Cycle Run::cycles() const { return *std::max_element(result.core_cycles.begin(), result.core_cycles.end()); }

Rig::Rig(const models::RunOptions& options, const std::string& chip_name, const std::vector<std::string>& overrides) {
  chip().gm().release_all();
  chip().configure(models::load_chip(chip_name, overrides), options);
}

Run Rig::launch(const std::function<void()>& kernel, uint32_t blocks, std::vector<models::Observer*> observers) {
  Run run;
  RunRecorder recorder(run);
  observers.push_back(&recorder);
  run.result = chip().launch({.kernel = "test_kernel", .settings = {.block_dim = blocks}}, kernel, observers);
  std::sort(run.instructions.begin(), run.instructions.end(), [](const auto& a, const auto& b) {
    return std::pair(a.place.core, a.instruction.id) < std::pair(b.place.core, b.instruction.id);
  });
  return run;
}

}  // namespace aivsim::test
