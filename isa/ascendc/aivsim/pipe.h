// TPipe, TBufPool and LocalMemAllocator: the ways to divide UB.
#pragma once

#include "aivsim/copy.h"
#include "aivsim/queue.h"
#include "aivsim/std.h"

namespace AscendC {
class TPipe;
}

namespace aivsim::frame {

ArenaId open_pipe(AscendC::TPipe* pipe, Loc loc);
/// Waits for the buffers' pending events. It does nothing to a pipe that is closed already.
void close_pipe(ArenaId pipe, bool barrier, const char* api, Loc loc);
void reset_pipe(ArenaId pipe, Loc loc);
AscendC::TPipe* current_pipe();

/// A region of `parent`, or with `shares_parent` the same bytes.
ArenaId open_pool(ArenaId parent, bool shares_parent, TPosition pos, uint32_t bytes, uint32_t most_buffers, Loc loc);
void reset_pool(ArenaId pool, const char* api, Loc loc);
uint32_t next_address(ArenaId arena);
void set_next_address(ArenaId arena, uint32_t address);

QueueId init_queue(ArenaId arena, QueueType type, uint8_t buffers, uint32_t bytes, Loc loc);
UbRef init_plain_buffer(ArenaId arena, TPosition pos, uint32_t bytes, Loc loc);
UbRef allocate_unrounded(TPosition pos, uint32_t address, uint64_t bytes, Loc loc);
UbRef free_rest_of_ub(TPosition pos, Loc loc);

AscendC::TEventID next_event_id(PipePair pipes, bool take, Loc loc);
void release_event_id(PipePair pipes, int32_t id, Loc loc);

void spill(GmRef to, UbRef from, DType type, const AscendC::DataCopyParams& params, Loc loc);
void unspill(UbRef to, GmRef from, DType type, const AscendC::DataCopyParams& params, Loc loc);

/// What TPipe and TBufPool have in common.
class Arena {
 public:
  template <typename T>
  bool InitBuffer(T& que, uint8_t num, uint32_t len, Loc loc = Loc::here()) {
    que.id_ = init_queue(arena_, T::queue_type, num, len, loc);
    return true;
  }
  template <TPosition pos>
  bool InitBuffer(AscendC::TBuf<pos>& buf, uint32_t len, Loc loc = Loc::here()) {
    buf.ref_ = init_plain_buffer(arena_, pos, len, loc);
    return true;
  }
  template <typename T>
  bool InitBufPool(T& bufPool, uint32_t len, Loc loc = Loc::here()) {
    bufPool.arena_ = open_pool(arena_, false, T::poolPos, len, T::bufSize, loc);
    return true;
  }
  template <typename T, typename U, typename = decltype(U::poolPos)>
  bool InitBufPool(T& bufPool, uint32_t len, U& shareBuf, Loc loc = Loc::here()) {
    bufPool.arena_ = open_pool(shareBuf.arena_, true, T::poolPos, len, T::bufSize, loc);
    return true;
  }

  ArenaId arena_{};
};

}  // namespace aivsim::frame

namespace AscendC {

class TPipe : public aivsim::frame::Arena {
  using Loc = aivsim::isa::Loc;

 public:
  TPipe(Loc loc = Loc::here()) { Init(loc); }
  ~TPipe() { aivsim::frame::close_pipe(arena_, true, "~TPipe", made_at_); }

  void Init(Loc loc = Loc::here()) {
    made_at_ = loc;
    arena_ = aivsim::frame::open_pipe(this, loc);
  }
  void Destroy(Loc loc = Loc::here()) { aivsim::frame::close_pipe(arena_, true, "Destroy", loc); }
  void DestroyWithoutPipeAll(Loc loc = Loc::here()) {
    aivsim::frame::close_pipe(arena_, false, "DestroyWithoutPipeAll", loc);
  }
  void Reset(Loc loc = Loc::here()) { aivsim::frame::reset_pipe(arena_, loc); }

  using Arena::InitBuffer;
  /// Each tuple holds a buffer's address and length.
  template <typename T, typename Address, typename Length, typename... Rest>
  bool InitBuffer(T& que, const Std::tuple<Address, Length>& first, const Rest&... rest) {
    que.id_ = aivsim::frame::open_queue(T::queue_type, 1 + sizeof...(rest), made_at_);
    const auto add = [&](const auto& place) {
      aivsim::frame::add_buffer_at(arena_, que.id_, T::home, Std::get<0>(place), Std::get<1>(place), made_at_);
    };
    add(first);
    (add(rest), ...);
    return true;
  }

  template <HardEvent evt>
  TEventID AllocEventID(Loc loc = Loc::here()) {
    return aivsim::frame::next_event_id(aivsim::frame::pipes_of(evt), true, loc);
  }
  template <HardEvent evt>
  void ReleaseEventID(TEventID id, Loc loc = Loc::here()) {
    aivsim::frame::release_event_id(aivsim::frame::pipes_of(evt), id, loc);
  }
  template <HardEvent evt>
  TEventID FetchEventID(Loc loc = Loc::here()) {
    return FetchEventID(evt, loc);
  }
  TEventID FetchEventID(HardEvent evt, Loc loc = Loc::here()) {
    return aivsim::frame::next_event_id(aivsim::frame::pipes_of(evt), false, loc);
  }

  template <TPosition pos, typename T>
  LocalTensor<T> GetAbsAddr(int32_t offset, int32_t size, Loc loc = Loc::here()) const {
    return LocalTensor<T>(pos, offset, size, loc);
  }
  template <TPosition pos>
  TBuffAddr GetAbsAddr(int32_t offset, int32_t len, Loc loc = Loc::here()) const {
    return GetAbsAddr<pos, uint8_t>(offset, len, loc).address_;
  }

  template <typename T>
  void InitSpmBuffer(const GlobalTensor<T>& workspace, int32_t /*bufferSize*/) {
    spill_area_ = workspace.Ref();
  }
  template <typename T>
  void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, const DataCopyParams& copyParams, int32_t writeOffset = 0,
                      Loc loc = Loc::here()) {
    aivsim::frame::spill(SpillArea<T>(writeOffset), writeBuffer.Ref(), aivsim::frame::copy_type<T>, copyParams, loc);
  }
  template <typename T>
  void ReadSpmBuffer(const LocalTensor<T>& readBuffer, const DataCopyParams& copyParams, int32_t readOffset = 0,
                     Loc loc = Loc::here()) {
    aivsim::frame::unspill(readBuffer.Ref(), SpillArea<T>(readOffset), aivsim::frame::copy_type<T>, copyParams, loc);
  }
  template <typename T>
  void WriteSpmBuffer(const LocalTensor<T>& writeBuffer, int32_t writeSize, int32_t writeOffset = 0,
                      Loc loc = Loc::here()) {
    WriteSpmBuffer(writeBuffer, OneBurst(writeBuffer, writeSize), writeOffset, loc);
  }
  template <typename T>
  void ReadSpmBuffer(const LocalTensor<T>& readBuffer, int32_t readSize, int32_t readOffset = 0,
                     Loc loc = Loc::here()) {
    ReadSpmBuffer(readBuffer, OneBurst(readBuffer, readSize), readOffset, loc);
  }

 private:
  template <typename T>
  aivsim::isa::GmRef SpillArea(int32_t offset) const {
    return {spill_area_.pointer + offset * sizeof(T), spill_area_.bypass_l2};
  }
  template <typename T>
  static DataCopyParams OneBurst(const LocalTensor<T>& tensor, int32_t size) {
    const uint64_t count = size != 0 ? size : GetShapeSize(tensor.GetShapeInfo());
    return {1, static_cast<uint16_t>(count * sizeof(T) / 32), 0, 0};
  }

  Loc made_at_{};
  aivsim::isa::GmRef spill_area_;
};

template <TPosition pos, uint32_t bufIDSize = 4>
class TBufPool : public aivsim::frame::Arena {
  using Loc = aivsim::isa::Loc;

 public:
  static constexpr TPosition poolPos = pos;
  static constexpr uint32_t bufSize = bufIDSize;

  TBufPool(Loc loc = Loc::here()) : made_at_(loc) {}
  ~TBufPool() { aivsim::frame::reset_pool(arena_, "~TBufPool", made_at_); }
  void Reset(Loc loc = Loc::here()) { aivsim::frame::reset_pool(arena_, "Reset", loc); }

 private:
  Loc made_at_;
};

/// The members of a pool class of the kernel's own.
#define EXTERN_IMPL_BUFPOOL(Pool, position, mostBuffers)                                                   \
 public:                                                                                                   \
  static constexpr AscendC::TPosition poolPos = position;                                                  \
  static constexpr int32_t bufSize = mostBuffers;                                                          \
  __aicore__ ~Pool() { Reset(); }                                                                          \
  __aicore__ void Init() { arena_ = {}, buffers_in_use_ = 0; }                                             \
  __aicore__ void Reset(aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {                                 \
    aivsim::frame::reset_pool(arena_, "Reset", loc);                                                       \
    buffers_in_use_ = 0;                                                                                   \
  }                                                                                                        \
  __aicore__ AscendC::TBufHandle GetBufHandle(uint8_t offset) { return aivsim::frame::handle_of(offset); } \
  __aicore__ uint32_t GetCurAddr() { return aivsim::frame::next_address(arena_); }                         \
  __aicore__ void SetCurAddr(uint32_t curAddr) { aivsim::frame::set_next_address(arena_, curAddr); }       \
  __aicore__ uint8_t GetCurBufSize() { return buffers_in_use_; }                                           \
  __aicore__ void SetCurBufSize(uint8_t curBufSize) { buffers_in_use_ = curBufSize; }                      \
  aivsim::frame::ArenaId arena_{};                                                                         \
                                                                                                           \
 private:                                                                                                  \
  uint8_t buffers_in_use_ = 0

template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
  static_assert(hard == Hardware::UB,
                "aivsim: LocalMemAllocator outside UB belongs to the Cube core, which is not simulated");
  using Loc = aivsim::isa::Loc;

 public:
  uint32_t GetCurAddr() const { return head_; }

  template <TPosition pos, typename T>
  LocalTensor<T> Alloc(uint32_t tileSize, Loc loc = Loc::here()) {
    const auto ref = aivsim::frame::allocate_unrounded(pos, head_, aivsim::frame::bytes_in<PrimT<T>>(tileSize), loc);
    head_ += ref.bytes;
    return LocalTensor<T>(ref, pos);
  }
  template <TPosition pos, typename T, uint32_t tileSize>
  LocalTensor<T> Alloc(Loc loc = Loc::here()) {
    return Alloc<pos, T>(tileSize, loc);
  }
  template <typename T>
  LocalTensor<T> Alloc(uint32_t tileSize, Loc loc = Loc::here()) {
    return Alloc<TPosition::VECCALC, T>(tileSize, loc);
  }
  template <typename T, uint32_t tileSize>
  LocalTensor<T> Alloc(Loc loc = Loc::here()) {
    return Alloc<T>(tileSize, loc);
  }
  template <typename T, typename LayoutType, typename = decltype(std::declval<LayoutType>().Span())>
  LocalTensor<T> Alloc(const LayoutType& layout, Loc loc = Loc::here()) {
    LocalTensor<T> tensor = Alloc<T::tPos, T>(layout.Span(), loc);
    tensor.SetTensorTrait(T(layout));
    return tensor;
  }
  template <typename T>
  LocalTensor<T> Alloc(Loc loc = Loc::here()) {
    return Alloc<T>(typename T::LiteLayoutType{}, loc);
  }

 private:
  uint32_t head_ = 0;
};

/// The free rest of UB. It reserves nothing, so two calls give the same bytes.
template <typename T, TPosition pos>
bool PopStackBuffer(LocalTensor<T>& popLocal, aivsim::isa::Loc loc = aivsim::isa::Loc::here()) {
  popLocal = LocalTensor<T>(aivsim::frame::free_rest_of_ub(pos, loc), pos);
  return popLocal.GetLength() != 0;
}

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() { return aivsim::frame::current_pipe(); }

namespace AscendC {
using ::GetTPipePtr;
}
