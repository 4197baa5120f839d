// Where the device's library is less kind, or more lenient, than its names suggest.
#include "tests/frame/checked_rig.h"

namespace aivsim::test {
namespace {

using namespace AscendC;

const Strings bad_argument{"bad-argument"};

LocalTensor<float> ones(uint32_t address) {
  const LocalTensor<float> tensor = local<float>(address, 64);
  Duplicate(tensor, 1.0F, 64);
  return tensor;
}

template <typename Queue, typename Tensor>
concept can_free = requires(Queue queue, Tensor&& tensor) {
  queue.FreeTensor(std::forward<Tensor>(tensor));
};

TEST_CASE("APIs that take flags or free UB from the TPipe need one, and the launch goes on") {
  const int form = GENERATE(0, 1, 2, 3);
  const bool has_pipe = GENERATE(false, true);
  const CheckedRun run = CheckedRig().check([&] {
    std::optional<TPipe> pipe;
    if (has_pipe) pipe.emplace().InitBuffer(*std::make_unique<TBuf<>>(), 1024);
    LocalTensor<float> free_ub;
    if (form == 0) ReduceSum(ones(0), ones(256), ones(512), 64);
    if (form == 1) ReduceMax(ones(0), ones(256), ones(512), 64);
    if (form == 2) CreateVecIndex(ones(0), 0.0F, 64);
    if (form == 3) PopStackBuffer<float, TPosition::LCM>(free_ub);
  });
  CHECK(run.result.completed);
  CHECK(run.codes() == (has_pipe ? no_findings : bad_argument));
}

TEST_CASE("An API's own flag is TPipe's lowest free one") {
  const bool by_hand = GENERATE(false, true);
  const Strings codes = codes_of([&] {
    TPipe pipe;
    const TEventID id = by_hand ? 0 : pipe.AllocEventID<HardEvent::V_S>();
    SetFlag<HardEvent::V_S>(id);
    ReduceSum(ones(0), ones(256), ones(512), 64);
    WaitFlag<HardEvent::V_S>(id);
  });
  CHECK(codes == (by_hand ? Strings{"flag-set-twice"} : no_findings));
}

TEST_CASE("Reset moves a pool to address 0, which harms only one that lay elsewhere") {
  const bool lies_at_zero = GENERATE(false, true);
  const Strings codes = codes_of([&] {
    TPipe pipe;
    TBuf<> before, stage;
    TBufPool<TPosition::VECCALC> pool;
    if (!lies_at_zero) pipe.InitBuffer(before, 256);
    pipe.InitBufPool(pool, 256);
    pool.InitBuffer(stage, 256);
    pool.Reset();
    pool.InitBuffer(stage, 256);
  });
  CHECK(codes == (lies_at_zero ? no_findings : bad_argument));
}

TEST_CASE("Only a TPipe gives a queue of depth 0 its ids") {
  CHECK(codes_of([] {
          TPipe pipe;
          TBufPool<TPosition::VECCALC> pool;
          TQue<TPosition::VECIN, 0> queue;
          pipe.InitBufPool(pool, 256);
          pool.InitBuffer(queue, 1, 256);
        }) == Strings{"bad-event-id"});
}

TEST_CASE("A TBuf without InitBuffer is a fault once its tensor is used") {
  const TBuf<> unmade;
  CHECK(codes_of([&] { unmade.Get<float>(); }) == no_findings);
  CHECK(codes_of([&] { Duplicate(unmade.Get<float>(64)[8], 0.0F, 8); }) == bad_argument);
  CHECK(codes_of([&] { unmade.GetWithOffset<float>(8, 32).SetValue(1, 0.0F); }) == bad_argument);
}

TEST_CASE("A count of int4b_t moves as many bytes") {
  CheckedRig rig;
  const auto x = rig.gm(counting<uint8_t>(32)), z = rig.gm<uint8_t>(32);
  const CheckedRun run = rig.check([&] {
    GlobalTensor<int4b_t> packed;
    packed.SetGlobalBuffer(reinterpret_cast<int4b_t*>(x.data));
    const LocalTensor<uint8_t> bytes = local<uint8_t>(0, 32);
    DataCopy(bytes.ReinterpretCast<int4b_t>(), packed, 32);
    drain();
    DataCopy(global(z), bytes, 32);
  });
  CHECK(run.codes() == no_findings);
  CHECK(z.read() == x.read());
}

TEST_CASE("A GlobalTensor has a size only if it was given one") {
  const bool given = GENERATE(false, true);
  const Strings codes = codes_of([&] {
    GlobalTensor<float> tensor;
    if (given) tensor.SetGlobalBuffer(nullptr, 0);
    tensor.SetGlobalBuffer(nullptr);
    tensor.GetSize();
  });
  CHECK(codes == (given ? no_findings : Strings{"uninitialized"}));
}

TEST_CASE("An operand behind UB faults even with no lane on") {
  const uint32_t address = GENERATE(isa::ub_capacity - 32, isa::ub_capacity);
  const Strings codes = codes_of([&] {
    set_vector_mask(0, 0);
    vector_dup(reinterpret_cast<float*>(get_imm(address)), 0, 1, 1, 1, 8, 0);
  });
  CHECK(codes == (address < isa::ub_capacity ? no_findings : Strings{"out-of-bounds"}));
}

TEST_CASE("Types that the device checks only as it runs compile, and are a finding when reached") {
  const auto bytes = [](uint32_t address) { return local<int8_t>(address, 256); };
  CHECK(codes_of([&] { Gather(bytes(0), bytes(256), local<uint32_t>(512, 8), 0, 8); }) == bad_argument);
  CHECK(codes_of([&] { Brcb(bytes(0), bytes(256), 1, {1, 8}); }) == bad_argument);
  CHECK(codes_of([&] { Copy(bytes(0), bytes(256), 64, 1, {1, 1, 8, 8}); }) == bad_argument);
  CHECK(codes_of([&] { Transpose(local<float>(0, 256), local<float>(1024, 256)); }) == bad_argument);
  CHECK(codes_of([&] { Transpose(local<bfloat16_t>(0, 256), local<bfloat16_t>(512, 256)); }) == no_findings);
  CHECK(codes_of([] { SetAtomicAdd<int64_t>(), SetAtomicNone(); }) == bad_argument);
}

TEST_CASE("FreeTensor takes only a tensor that it could change") {
  using Queue = TQue<TPosition::VECIN, 1>;
  STATIC_REQUIRE(can_free<Queue, LocalTensor<float>&>);
  STATIC_REQUIRE(!can_free<Queue, const LocalTensor<float>&>);
  STATIC_REQUIRE(!can_free<Queue, LocalTensor<float>>);
}

TEST_CASE("Any basic API can be called through a pointer, whatever its template arguments") {
  using Tensor = const LocalTensor<float>&;
  void (*add)(Tensor, Tensor, Tensor, uint64_t, uint8_t, const BinaryRepeatParams&) = Add<float, false>;
  void (*sum)(Tensor, Tensor, uint64_t, int32_t, int32_t, int32_t, int32_t, ReduceOrder) =
      ReduceRepeat<ReduceType::SUM, float>;
  void (*reset)() = ResetMask;
  void (*barrier)() = PipeBarrier<PIPE_ALL>;
  float total = 0;
  CHECK(codes_of([&] {
          const LocalTensor<float> x = ones(0);
          reset();
          add(x, x, x, MASK_PLACEHOLDER, 1, {});
          sum(x, x, 64, 1, 1, 1, 8, ReduceOrder::ORDER_ONLY_VALUE);
          barrier();
          total = x.GetValue(0);
        }) == no_findings);
  CHECK(total == 128);
}

TEST_CASE("NumericLimits knows half") {
  CHECK(static_cast<float>(NumericLimits<half>::Lowest()) == -65504);
  CHECK(static_cast<float>(NumericLimits<half>::Min()) == 0x1p-14F);
  CHECK(static_cast<float>(NumericLimits<half>::NegativeInfinity()) == NumericLimits<float>::NegativeInfinity());
  STATIC_REQUIRE(NumericLimits<int16_t>::Max() == 32767);
}

}  // namespace
}  // namespace aivsim::test
