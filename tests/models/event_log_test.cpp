#include "models/events/event_log.h"

#include <fmt/core.h>
#include <sched.h>

#include <stdexcept>
#include <thread>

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
  void on_buffer_made(models::Place place, const isa::Buffer& buffer, Cycle cycle) override {
    note(place, fmt::format("made {} {}", buffer.address, buffer.site), cycle);
  }
  void on_buffer(models::Place place, const models::BufferEvent& event) override {
    note(place, fmt::format("buffer {} {} {}", static_cast<int>(event.change), event.buffer, event.site), event.cycle);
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
  std::thread::id last_thread;

 private:
  void note(models::Place place, const std::string& what, uint64_t figure) {
    events += fmt::format("{} {} {} {}\n", place.core, place.block, what, figure);
    last_thread = std::this_thread::get_id();
  }
  void note(models::Place place, const char* what, const isa::Instruction& instruction, uint64_t figure) {
    note(place,
         fmt::format("{} {} {} {} {} {}", what, isa::mnemonic_of(instruction), instruction.id, instruction.site,
                     instruction.turn, static_cast<int>(instruction.origin)),
         figure);
    for (const isa::Access& access : instruction.accesses) note(place, "access", access.bytes.end());
  }
};

/// While it lives, this thread and those that it starts have one processor.
class OneProcessor {
 public:
  OneProcessor() {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  ~OneProcessor() { sched_setaffinity(0, sizeof allowed_, &allowed_); }
  OneProcessor(const OneProcessor&) = delete;
  OneProcessor& operator=(const OneProcessor&) = delete;

  bool had_more() const { return CPU_COUNT(&allowed_) > 1; }

 private:
  cpu_set_t allowed_{};
};

void launch_every_kind_of_event(int rounds, models::Observer& observer) {
  using namespace AscendC;
  Rig rig;
  const auto x = rig.gm(std::vector(64, 1.0f));
  rig.launch(
      [&] {
        TPipe pipe;
        TQue<TPosition::VECIN, 1> queue;
        pipe.InitBuffer(queue, 1, 256);
        for (int round = 0; round < rounds; ++round) {
          const auto picked = ub_at(512, 64);
          const auto offsets = ub_at(256, 64).ReinterpretCast<uint32_t>();
          auto values = queue.AllocTensor<float>();
          DataCopy(values, tensor_of(x), 63);
          queue.EnQue(values);
          values = queue.DeQue<float>();
          Duplicate(offsets, 0, 64);
          Gather(picked, values, offsets, 0, 64);
          queue.FreeTensor(values);
          tensor_of(x).GetValue(round % 64);
        }
        if (GetBlockIdx() == 1) WaitFlag<HardEvent::V_S>(0);
      },
      3, {&observer});
}

TEST_CASE("Observers see the same events on one processor as on two, which only a long launch uses") {
  for (const int rounds : {1, 600, 1, 600}) {
    Scribe alone, helped;
    bool has_second = false;
    for (Scribe* scribe : {&alone, &helped}) {
      std::optional<OneProcessor> confined;
      if (scribe == &alone) has_second = confined.emplace().had_more();
      launch_every_kind_of_event(rounds, *scribe);
    }
    CHECK((helped.events == alone.events));
    CHECK(alone.last_thread == std::this_thread::get_id());
    CHECK((helped.last_thread != std::this_thread::get_id()) == (has_second && rounds > 1));
    for (const char* kind : {"made", "buffer", "cache", "resolve", "stall", "cut", "63"}) {
      CAPTURE(kind);
      CHECK(alone.events.find(kind) != std::string::npos);
    }
  }
}

TEST_CASE("What an observer throws reaches the host and not the kernel, and the next launch starts clean") {
  struct Failing : models::Observer {
    void on_issue(models::Place, const isa::Instruction& instruction) override {
      if (instruction.id == fatal) throw std::length_error("full");
    }
    isa::InstructionId fatal = 0;
  } failing;
  failing.fatal = GENERATE(5, 5000);
  CHECK_THROWS_AS(launch_every_kind_of_event(600, failing), std::length_error);
  CHECK(Rig().launch([] { hand_over<HardEvent::V_S>(); }).clean());
}

TEST_CASE("An instruction with more accesses than a batch holds reaches the observers whole") {
  std::vector<isa::Access> accesses(10'000);
  for (size_t index = 0; index < accesses.size(); ++index) accesses[index].bytes = isa::Footprint::of(4 * index, 2);
  const isa::ScalarAccess body;
  const isa::Instruction instruction{{.id = 1, .form = isa::Form::scalar_access}, &body, accesses};
  Scribe direct, logged;
  const std::array<models::Observer*, 1> observers{&logged};
  models::EventLog log;
  log.begin_launch({}, observers);
  for (int round = 0; round < 5; ++round) {
    direct.on_issue({47, 65534}, instruction);
    log.issue({47, 65534}, instruction, body);
  }
  log.end_launch({});
  CHECK((logged.events == direct.events));
}

}  // namespace
}  // namespace aivsim::test
