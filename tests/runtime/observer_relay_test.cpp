#include "sim/runtime/observer_relay.h"

#include <fmt/core.h>

#include "tests/models/kernel_parts.h"

namespace aivsim::test {
namespace {

/// Writes down every event.
class Scribe : public models::Observer {
 public:
  void on_block_begin(models::Place place, Cycle cycle) override { note(place, "begin", cycle); }
  void on_issue(models::Place place, const isa::Instruction& instruction) override {
    note(place, "issue", instruction, 0);
  }
  void on_buffer(models::Place place, isa::BufferChange change, const isa::Buffer& buffer, isa::SiteId site,
                 Cycle cycle) override {
    note(place, fmt::format("buffer {} {} {}", static_cast<int>(change), buffer.address, site), cycle);
  }
  void on_cache(models::Place place, models::CacheEvent event) override { note(place, "cache", event.line); }
  void on_resolve(models::Place place, const isa::Instruction& instruction) override {
    note(place, "resolve", instruction, 0);
  }
  void on_timing(models::Place place, const isa::Instruction& instruction, const models::Timing& timing) override {
    note(place, "timing", instruction, timing.end + timing.occupancy);
  }
  void on_stall(models::Place place, const isa::Instruction& instruction, const models::Stall& stall) override {
    note(place, "stall", instruction, stall.to);
  }
  void on_diagnostic(models::Place place, const isa::Diagnostic& diagnostic) override {
    note(place, diagnostic.message, diagnostic.site);
  }
  void on_block_end(models::Place place, Cycle cycle, bool completed) override {
    note(place, completed ? "end" : "cut", cycle);
  }

  std::string events;

 private:
  void note(models::Place place, const std::string& what, uint64_t figure) {
    events += fmt::format("{} {} {} {}\n", place.core, place.block, what, figure);
  }
  void note(models::Place place, const char* what, const isa::Instruction& instruction, uint64_t figure) {
    note(place,
         fmt::format("{} {} {} {} {} {}", what, isa::mnemonic_of(instruction), instruction.id, instruction.site,
                     instruction.turn, static_cast<int>(instruction.origin)),
         figure);
    for (const isa::Access& access : instruction.accesses) note(place, "access", access.bytes.end());
  }
};

TEST_CASE("Observers behind the relay see the same events in the same order, in short launches and in long ones") {
  using namespace AscendC;
  Rig rig;
  const auto x = rig.gm(std::vector(64, 1.0f));
  Scribe direct, relayed;
  runtime::ObserverRelay relay({&relayed});
  for (const int rounds : {1, 600, 1, 600}) {
    rig.launch(
        [&] {
          for (int round = 0; round < rounds; ++round) {
            const auto values = ub_at(0, 64), picked = ub_at(512, 64);
            const auto offsets = ub_at(256, 64).ReinterpretCast<uint32_t>();
            DataCopy(values, tensor_of(x), 63);
            hand_over<HardEvent::MTE2_V>();
            Duplicate(offsets, 0, 64);
            Gather(picked, values, offsets, 0, 64);
            tensor_of(x).GetValue(round % 64);
          }
          if (GetBlockIdx() == 1) WaitFlag<HardEvent::V_S>(0);
        },
        3, {&direct, &relay});
    CHECK((relayed.events == direct.events));
  }
  for (const char* kind : {"buffer", "cache", "resolve", "stall", "cut", "63"}) {
    CAPTURE(kind);
    CHECK(direct.events.find(kind) != std::string::npos);
  }
}

}  // namespace
}  // namespace aivsim::test
