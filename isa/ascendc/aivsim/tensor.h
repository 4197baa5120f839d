// LocalTensor and GlobalTensor: typed views of UB and of GM.
#pragma once

#include "aivsim/call.h"
#include "aivsim/element.h"
#include "aivsim/qualifiers.h"
#include "aivsim/tensor_types.h"

namespace aivsim::frame {

/// A tensor at an address of the kernel's own choice.
UbRef place_tensor(AscendC::TPosition pos, uint32_t address, uint64_t bytes, Loc loc);
/// The tag that travels through a queue with a buffer.
AscendC::TTagType& user_tag(BufferId buffer, Loc loc);
uint64_t size_never_given(Loc loc);
/// For an element type that the device compiles, and then does nothing right with. `taken` names the right ones.
void reject_type(DType type, const char* taken);
bool bypasses_l2(AscendC::CacheMode mode, Loc loc);

inline AscendC::TBufHandle handle_of(BufferId buffer) {
  return reinterpret_cast<AscendC::TBufHandle>(uintptr_t{buffer});
}
inline BufferId buffer_of(const uint8_t* handle) { return static_cast<BufferId>(reinterpret_cast<uintptr_t>(handle)); }

inline AscendC::TBuffAddr address_of(UbRef ref, AscendC::TPosition pos) {
  return {ref.bytes, ref.address, handle_of(ref.buffer), static_cast<uint8_t>(pos)};
}

/// Two int4b_t share a byte, and the one with the even index has the low bits.
constexpr uint8_t nibble_of(uint8_t pair, uint64_t index) { return pair >> (index % 2 * 4) & 0xF; }
constexpr uint8_t with_nibble(uint8_t pair, uint64_t index, uint8_t value) {
  return index % 2 == 0 ? (pair & 0xF0) | (value & 0xF) : (pair & 0xF) | value << 4;
}

}  // namespace aivsim::frame

namespace AscendC {

template <typename T>
class LocalTensor : public aivsim::frame::TraitHolder<T> {
  using Loc = aivsim::isa::Loc;
  using UbRef = aivsim::isa::UbRef;

 public:
  using PrimType = PrimT<T>;

  LocalTensor() = default;
  explicit LocalTensor(const TBuffAddr& address) : address_(address) {}
  /// Not Ascend C: a view of `ref`, for APIs that are built from others.
  explicit LocalTensor(UbRef ref, TPosition pos = TPosition::VECCALC) : address_(aivsim::frame::address_of(ref, pos)) {}
  LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize, Loc loc = Loc::here())
      : LocalTensor(aivsim::frame::place_tensor(pos, addr, Bytes(tileSize), loc), pos) {}
  template <typename LayoutType, typename Trait = T, typename = typename Trait::LiteLayoutType,
            typename = decltype(std::declval<LayoutType>().GetShape())>
  LocalTensor(uint32_t addr, const LayoutType& layout, Loc loc = Loc::here())
      : LocalTensor(Trait::tPos, addr, layout.Span(), loc) {
    this->SetTensorTrait(Trait(layout));
  }
  template <typename Trait = T, typename LayoutType = typename Trait::LiteLayoutType>
  LocalTensor(uint32_t addr, Loc loc = Loc::here()) : LocalTensor(addr, LayoutType{}, loc) {}

  /// `dst = src0 + src1` and its kin.
  template <typename Expression, typename = decltype(std::declval<const Expression&>().AssignTo(UbRef{}))>
  void operator=(const Expression& expression) const {
    expression.AssignTo(Ref());
  }

  /// Not Ascend C: the tensor as lowerings take it.
  UbRef Ref() const { return {address_.bufferAddr, address_.dataLen, aivsim::frame::buffer_of(address_.bufferHandle)}; }

  LocalTensor operator[](uint32_t offset) const {
    LocalTensor view = *this;
    const UbRef rest = From(offset);
    view.address_.bufferAddr = rest.address;
    view.address_.dataLen = rest.bytes;
    return view;
  }
  template <typename U>
  LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(address_);
  }

  PrimType GetValue(uint32_t index, Loc loc = Loc::here()) const {
    PrimType value;
    aivsim::frame::get_value(From(index), Type(), &value, sizeof value, loc);
    if constexpr (Type() == aivsim::isa::DType::s4) value.storage = aivsim::frame::nibble_of(value.storage, index);
    return value;
  }
  template <typename U>
  void SetValue(uint32_t index, const U& value, Loc loc = Loc::here()) const {
    auto element = static_cast<PrimType>(value);
    if constexpr (Type() == aivsim::isa::DType::s4) {
      uint8_t pair = 0;
      aivsim::frame::peek_value(From(index), Type(), &pair, 1, loc);
      element.storage = aivsim::frame::with_nibble(pair, index, element.storage);
    }
    aivsim::frame::set_value(From(index), Type(), &element, sizeof element, loc);
  }
  PrimType& operator()(uint32_t index) const { return *reinterpret_cast<PrimType*>(GetPhyAddr(index)); }

  /// A host address, whose low 32 bits are the UB address.
  uint64_t GetPhyAddr(uint32_t offset = 0) const {
    return reinterpret_cast<uintptr_t>(aivsim::frame::element_address(From(offset)));
  }

  uint32_t GetSize() const { return static_cast<uint32_t>(aivsim::frame::elements_in<PrimType>(address_.dataLen)); }
  void SetSize(uint32_t size) { address_.dataLen = static_cast<uint32_t>(Bytes(size)); }
  uint32_t GetLength() const { return address_.dataLen; }
  void SetBufferLen(uint32_t dataLen) { address_.dataLen = dataLen; }
  int32_t GetPosition() const { return address_.logicPos; }
  TBufHandle GetBufferHandle() const { return address_.bufferHandle; }
  void SetShapeInfo(const ShapeInfo& shapeInfo) { shapeInfo_ = shapeInfo; }
  ShapeInfo GetShapeInfo() const { return shapeInfo_; }
  void SetUserTag(TTagType tag, Loc loc = Loc::here()) { aivsim::frame::user_tag(Ref().buffer, loc) = tag; }
  TTagType GetUserTag(Loc loc = Loc::here()) const { return aivsim::frame::user_tag(Ref().buffer, loc); }

  void SetAddr(const TBuffAddr& address) { address_ = address; }
  template <typename U>
  void SetAddrWithOffset(LocalTensor<U>& src, uint32_t offset) {
    address_ = src.address_;
    address_.bufferAddr = src[offset].address_.bufferAddr;
  }
  void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize, Loc loc = Loc::here()) {
    address_ = LocalTensor(static_cast<TPosition>(address_.logicPos), bufferOffset, bufferSize, loc).address_;
  }

  TBuffAddr address_;
  ShapeInfo shapeInfo_;

 private:
  static constexpr aivsim::isa::DType Type() { return aivsim::isa::dtype_of<PrimType>; }
  static constexpr uint64_t Bytes(uint64_t count) { return aivsim::frame::bytes_in<PrimType>(count); }

  /// Addresses wrap at 32 bits as on the device, so a negative offset steps back.
  UbRef From(uint32_t offset) const {
    const auto step = static_cast<uint32_t>(Bytes(offset));
    const int64_t rest = int64_t{address_.dataLen} - static_cast<int32_t>(step);
    return {address_.bufferAddr + step, rest > 0 ? static_cast<uint32_t>(rest) : 0, Ref().buffer};
  }
};

template <typename T>
class GlobalTensor : public aivsim::frame::TraitHolder<T> {
  using Loc = aivsim::isa::Loc;
  using GmRef = aivsim::isa::GmRef;

 public:
  using PrimType = PrimT<T>;

  void SetGlobalBuffer(PrimType* buffer) { address_ = buffer; }
  void SetGlobalBuffer(PrimType* buffer, uint64_t bufferSize) {
    address_ = buffer;
    bufferSize_ = bufferSize;
    has_size_ = true;
  }

  /// Not Ascend C: the tensor as lowerings take it.
  GmRef Ref() const { return From(0); }

  GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor view = *this;
    view.SetAddr(offset);
    return view;
  }

  PrimType GetValue(uint64_t offset, Loc loc = Loc::here()) const {
    std::remove_cv_t<PrimType> value;
    aivsim::frame::get_value(From(offset), Type(), &value, sizeof value, loc);
    if constexpr (Type() == aivsim::isa::DType::s4) value.storage = aivsim::frame::nibble_of(value.storage, offset);
    return value;
  }
  void SetValue(uint64_t offset, PrimType value, Loc loc = Loc::here()) const {
    if constexpr (Type() == aivsim::isa::DType::s4) {
      uint8_t pair = 0;
      aivsim::frame::get_value(From(offset), Type(), &pair, 1, loc);
      value.storage = aivsim::frame::with_nibble(pair, offset, value.storage);
    }
    aivsim::frame::set_value(From(offset), Type(), &value, sizeof value, loc);
  }
  PrimType& operator()(uint64_t offset) const { return *GetPhyAddr(offset); }

  const PrimType* GetPhyAddr() const { return address_; }
  PrimType* GetPhyAddr(uint64_t offset) const { return reinterpret_cast<PrimType*>(From(offset).pointer); }
  uint64_t GetSize(Loc loc = Loc::here()) const {
    return has_size_ ? bufferSize_ : aivsim::frame::size_never_given(loc);
  }
  void SetAddr(uint64_t offset) { address_ = GetPhyAddr(offset); }
  void SetShapeInfo(const ShapeInfo& shapeInfo) { shapeInfo_ = shapeInfo; }
  ShapeInfo GetShapeInfo() const { return shapeInfo_; }
  template <CacheRwMode rwMode = CacheRwMode::RW>
  void SetL2CacheHint(CacheMode mode, Loc loc = Loc::here()) {
    bypass_l2_ = aivsim::frame::bypasses_l2(mode, loc);
  }

  PrimType* address_ = nullptr;
  uint64_t bufferSize_ = 0;
  ShapeInfo shapeInfo_;

 private:
  static constexpr aivsim::isa::DType Type() { return aivsim::isa::dtype_of<std::remove_cv_t<PrimType>>; }

  /// In integers, since kernels form addresses far outside their allocation and never use them.
  GmRef From(uint64_t offset) const {
    const uintptr_t step = aivsim::frame::bytes_in<std::remove_cv_t<PrimType>>(offset);
    return {reinterpret_cast<uint8_t*>(reinterpret_cast<uintptr_t>(address_) + step), bypass_l2_};
  }

  bool bypass_l2_ = false;
  bool has_size_ = false;
};

}  // namespace AscendC
