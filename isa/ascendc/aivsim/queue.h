// TQue, TQueBind and TBuf: the owners of UB buffers.
#pragma once

#include "aivsim/sync.h"
#include "aivsim/tensor.h"

namespace AscendC {

enum class TBufState : uint8_t { FREE, OCCUPIED, ENQUE, DEQUE };

/// Hints with which the device compiler folds a queue's bookkeeping. They change no result.
struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

constexpr TQueConfig GetTQueConfig(bool nd2nz, bool nz2nd, bool scmBlockGroup, uint32_t bufferLen,
                                   uint32_t bufferNumber, uint32_t consumerSize, const TPosition consumer[],
                                   bool enableStaticEvtId, bool enableLoopQueue = false) {
  TQueConfig config{nd2nz,        nz2nd, scmBlockGroup,     bufferLen,      bufferNumber,
                    consumerSize, {},    enableStaticEvtId, enableLoopQueue};
  for (uint32_t index = 0; index < consumerSize; ++index) config.consumer[index] = consumer[index];
  return config;
}

}  // namespace AscendC

namespace aivsim::frame {

using AscendC::TPosition;

/// Both count from 1 within a block; 0 is an object that has no memory yet. An arena is a TPipe or a TBufPool.
enum class QueueId : uint32_t { none };
enum class ArenaId : uint32_t { none };

/// Where a queue's data come from and go to, which decides its events.
struct Route {
  TPosition src;
  TPosition dst;

  constexpr TPosition home() const { return dst == TPosition::GM ? src : is_in_ub(src) && is_in_ub(dst) ? src : dst; }
};

constexpr Route route_of(TPosition pos) {
  if (pos == TPosition::VECOUT) return {pos, TPosition::GM};
  return {pos == TPosition::VECCALC ? pos : TPosition::GM, pos};
}

struct QueueType {
  Route route;
  int32_t depth;
};

QueueId open_queue(QueueType type, uint8_t buffers, Loc loc);
/// Gives a queue its next buffer, or with no queue makes a TBuf's, at an address that the kernel chose.
UbRef add_buffer_at(ArenaId arena, QueueId queue, TPosition pos, uint32_t address, uint32_t bytes, Loc loc);

UbRef alloc_tensor(QueueId id, Loc loc);
void enqueue(QueueId id, Route route, BufferId buffer, Loc loc);
UbRef dequeue(QueueId id, Route route, Loc loc);
void dequeue_in_place(QueueId id, BufferId buffer, Loc loc);
void free_tensor(QueueId id, BufferId buffer, Loc loc);
void free_all_events(QueueId id, Loc loc);
int32_t tensors_in(QueueId id);
bool has_idle_buffer(QueueId id);
AscendC::TBufState state_of(BufferId buffer);
UbRef whole_buffer(BufferId buffer);
/// Stands for the memory of a TBuf that has none. Using it is a finding.
UbRef missing_buffer(TPosition pos, Loc loc);

}  // namespace aivsim::frame

namespace AscendC {

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
  using Loc = aivsim::isa::Loc;

 public:
  template <typename T>
  LocalTensor<T> AllocTensor(Loc loc = Loc::here()) {
    static_assert(depth != 0, "aivsim: a queue of depth 0 takes AllocTensor(tensor), which works in place");
    return LocalTensor<T>(aivsim::frame::alloc_tensor(id_, loc), home);
  }
  template <typename T>
  void AllocTensor(LocalTensor<T>& tensor, Loc loc = Loc::here()) {
    static_assert(depth == 0, "aivsim: AllocTensor(tensor) needs a queue of depth 0");
    tensor.SetAddr(aivsim::frame::address_of(aivsim::frame::alloc_tensor(id_, loc), home));
  }

  template <typename T>
  bool EnQue(const LocalTensor<T>& tensor, Loc loc = Loc::here()) {
    return EnQue(tensor.GetBufferHandle(), loc);
  }
  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  bool EnQue(const LocalTensor<T>& tensor, Loc loc = Loc::here()) {
    aivsim::frame::enqueue(id_, {srcUserPos, dstUserPos}, tensor.Ref().buffer, loc);
    return true;
  }
  bool EnQue(TBufHandle buf, Loc loc = Loc::here()) {
    aivsim::frame::enqueue(id_, {src, dst}, aivsim::frame::buffer_of(buf), loc);
    return true;
  }

  template <typename T>
  LocalTensor<T> DeQue(Loc loc = Loc::here()) {
    return DeQue<src, dst, T>(loc);
  }
  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  LocalTensor<T> DeQue(Loc loc = Loc::here()) {
    static_assert(depth != 0, "aivsim: a queue of depth 0 takes DeQue(tensor), which works in place");
    return LocalTensor<T>(aivsim::frame::dequeue(id_, {srcUserPos, dstUserPos}, loc), home);
  }
  template <typename T>
  void DeQue(LocalTensor<T>& tensor, Loc loc = Loc::here()) {
    static_assert(depth == 0, "aivsim: DeQue(tensor) needs a queue of depth 0");
    aivsim::frame::dequeue_in_place(id_, tensor.Ref().buffer, loc);
  }
  TBufHandle DeQue(Loc loc = Loc::here()) { return DeQue<uint8_t>(loc).GetBufferHandle(); }

  template <typename T>
  void FreeTensor(LocalTensor<T>& tensor, Loc loc = Loc::here()) {
    FreeBuffer(tensor.GetBufferHandle(), loc);
  }
  void FreeBuffer(TBufHandle buf, Loc loc = Loc::here()) {
    aivsim::frame::free_tensor(id_, aivsim::frame::buffer_of(buf), loc);
  }
  void FreeAllEvent(Loc loc = Loc::here()) {
    static_assert(depth != 0, "aivsim: a queue of depth 0 has no FreeAllEvent");
    aivsim::frame::free_all_events(id_, loc);
  }

  int32_t GetTensorCountInQue() const { return aivsim::frame::tensors_in(id_); }
  bool HasTensorInQue() const { return GetTensorCountInQue() > 0; }
  bool VacantInQue() const { return GetTensorCountInQue() < depth; }
  bool HasIdleBuffer() const { return aivsim::frame::has_idle_buffer(id_); }
  template <typename T>
  TBufState GetState(const LocalTensor<T>& tensor) const {
    return aivsim::frame::state_of(tensor.Ref().buffer);
  }
  TBuffAddr GetBufferAddr(TBufHandle buf) const {
    return aivsim::frame::address_of(aivsim::frame::whole_buffer(aivsim::frame::buffer_of(buf)), home);
  }

  /// With these two, a pool of the kernel's own hands out buffers.
  void InitStartBufHandle(TBufHandle /*first*/, uint8_t num, uint32_t /*len*/, Loc loc = Loc::here()) {
    id_ = aivsim::frame::open_queue(queue_type, num, loc);
  }
  template <typename T>
  void InitBufHandle(T* bufPool, uint32_t /*index*/, TBufHandle /*handle*/, uint32_t curPoolAddr, uint32_t len,
                     Loc loc = Loc::here()) {
    aivsim::frame::add_buffer_at(bufPool->arena_, id_, home, curPoolAddr, len, loc);
  }

  /// Not Ascend C: for TPipe and TBufPool.
  static constexpr aivsim::frame::QueueType queue_type{{src, dst}, depth};
  static constexpr TPosition home = queue_type.route.home();
  aivsim::frame::QueueId id_{};
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<aivsim::frame::route_of(pos).src, aivsim::frame::route_of(pos).dst, depth, mask> {};

template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

template <TPosition pos = TPosition::LCM>
class TBuf {
  using Loc = aivsim::isa::Loc;

 public:
  template <typename T>
  LocalTensor<T> Get(Loc loc = Loc::here()) const {
    // Kernels take tensors that they never use from a TBuf without memory. An empty buffer faults only on use.
    return LocalTensor<T>(ref_.buffer != aivsim::isa::no_buffer ? ref_ : aivsim::frame::missing_buffer(pos, loc), pos);
  }
  template <typename T>
  LocalTensor<T> Get(uint32_t len, Loc loc = Loc::here()) const {
    return GetWithOffset<T>(len, 0, loc);
  }
  template <typename T>
  LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset, Loc loc = Loc::here()) const {
    LocalTensor<T> tensor = Get<T>(loc);
    tensor.address_.bufferAddr += bufOffset;
    if (ref_.buffer != aivsim::isa::no_buffer) tensor.SetSize(size);
    return tensor;
  }

  /// As on the device, a TBuf answers a queue's calls and orders nothing.
  template <typename T>
  LocalTensor<T> AllocTensor(Loc loc = Loc::here()) const {
    return Get<T>(loc);
  }
  template <typename T>
  void EnQue(const LocalTensor<T>& /*tensor*/) const {}
  template <typename T>
  LocalTensor<T> DeQue(Loc loc = Loc::here()) const {
    return Get<T>(loc);
  }
  template <typename T>
  void FreeTensor(LocalTensor<T>& /*tensor*/) const {}

  void InitStartBufHandle(TBufHandle /*first*/, uint8_t /*num*/, uint32_t /*len*/) { ref_ = {}; }
  template <typename T>
  void InitBufHandle(T* bufPool, uint32_t /*index*/, TBufHandle /*handle*/, uint32_t curPoolAddr, uint32_t len,
                     Loc loc = Loc::here()) {
    ref_ = aivsim::frame::add_buffer_at(bufPool->arena_, {}, pos, curPoolAddr, len, loc);
  }

  /// Not Ascend C: for TPipe and TBufPool.
  aivsim::isa::UbRef ref_;
};

}  // namespace AscendC
