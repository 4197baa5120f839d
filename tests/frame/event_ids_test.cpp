// TPipe's pool of event ids, when it runs dry.
#include "tests/frame/checked_rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

/// Sums `sources` rows for each of four rounds, with the next round's loads in flight.
void sum_sources(const GmArray<float>& x, const GmArray<float>& z, uint32_t sources) {
  constexpr uint32_t count = 64, rounds = 4;
  TPipe pipe;
  std::array<TQue<TPosition::VECIN, 2>, 20> all_queues;
  const std::span queues = std::span(all_queues).first(sources);
  TBuf<> total;
  for (auto& queue : queues) pipe.InitBuffer(queue, 2, count * sizeof(float));
  pipe.InitBuffer(total, count * sizeof(float));
  const LocalTensor<float> sum = total.Get<float>();
  Duplicate(sum, 0.0F, count);
  for (uint32_t round = 0; round <= rounds; ++round) {
    for (uint32_t source = 0; round < rounds && source < sources; ++source) {
      const LocalTensor<float> in = queues[source].AllocTensor<float>();
      DataCopy(in, global(x)[uint64_t{round} * count], count);
      queues[source].EnQue(in);
    }
    for (uint32_t source = sources; round > 0 && source-- > 0;) {
      LocalTensor<float> in = queues[source].DeQue<float>();
      Add(sum, sum, in, count);
      queues[source].FreeTensor(in);
    }
  }
  drain();
  DataCopy(global(z), sum, count);
}

}  // namespace

TEST_CASE("Queues that run out of event ids draw one finding, and keep their order") {
  const uint32_t sources = GENERATE(4, 5, 20);
  CheckedRig rig;
  const auto x = rig.gm(counting<float>(256)), z = rig.gm<float>(64);
  const CheckedRun run = rig.check([&] { sum_sources(x, z, sources); });
  CHECK(run.result.completed);
  CHECK(run.codes() == (sources > 4 ? Strings{"bad-event-id"} : no_findings));
  CHECK(z.read()[1] == static_cast<float>(sources * (1 + 65 + 129 + 193)));
}

TEST_CASE("An id that stands in for a missing one can be set and waited for") {
  const CheckedRun run = CheckedRig().check([] {
    TPipe pipe;
    for (int taken = 0; taken < 8; ++taken) pipe.AllocEventID<HardEvent::V_S>();
    const TEventID id = pipe.FetchEventID<HardEvent::V_S>();
    SetFlag<HardEvent::V_S>(id);
    WaitFlag<HardEvent::V_S>(id);
  });
  CHECK(run.result.completed);
  CHECK(run.codes() == Strings{"bad-event-id"});
}

}  // namespace aivsim::test
