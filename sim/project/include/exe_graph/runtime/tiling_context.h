#pragma once

#include <vector>

#include "exe_graph/runtime/extended_kernel_context.h"
#include "platform/platform_infos_def.h"
#include "securec.h"

namespace gert {

/// The bytes that the kernel's tiling argument will point at.
class TilingData {
 public:
  TilingData();

  void* GetData() { return bytes_.data(); }
  const void* GetData() const { return bytes_.data(); }
  size_t GetCapacity() const { return bytes_.size(); }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t size) { size_ = size; }
  /// Adds room at the end; null if there is none.
  void* Expand(size_t size);

  template <typename T>
  ge::graphStatus Append(const T* values, size_t count) {
    void* room = Expand(sizeof(T) * count);
    if (room != nullptr) std::memcpy(room, values, sizeof(T) * count);
    return room != nullptr ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
  }
  template <typename T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }
  template <typename T>
  TilingData& operator<<(const T& value) {
    Append(value);
    return *this;
  }

 private:
  std::vector<uint8_t> bytes_;
  size_t size_ = 0;
};

class TilingParseContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  fe::PlatFormInfos* GetPlatformInfo() const { return &platform_; }
  const char* GetCompiledJson() const { return "{}"; }
  template <typename T>
  T* GetCompiledInfo() {
    return static_cast<T*>(node_->compile_info);
  }

 private:
  mutable fe::PlatFormInfos platform_;
};

class TilingContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  fe::PlatFormInfos* GetPlatformInfo() const { return &platform_; }
  int32_t GetDeterministic() const { return 0; }
  const void* GetCompileInfo() const { return node_->compile_info; }
  template <typename T>
  const T* GetCompileInfo() const {
    return static_cast<const T*>(node_->compile_info);
  }

  // Every tensor is contiguous.
  bool InputIsView(size_t /*index*/) const { return false; }
  const Stride* GetInputStride(size_t /*index*/) const { return nullptr; }

  const StorageShape* GetInputShape(size_t index) const { return shape_of(GetInputTensor(index)); }
  const StorageShape* GetDynamicInputShape(size_t declared, size_t member) const {
    return shape_of(GetDynamicInputTensor(declared, member));
  }
  const StorageShape* GetOptionalInputShape(size_t declared) const { return GetDynamicInputShape(declared, 0); }
  const StorageShape* GetRequiredInputShape(size_t declared) const { return GetDynamicInputShape(declared, 0); }
  const StorageShape* GetOutputShape(size_t index) const { return shape_of(node_->outputs.at(index)); }

  TilingData* GetRawTilingData() { return &tiling_; }
  /// No constructor runs.
  template <typename T>
  T* GetTilingData() {
    if (sizeof(T) > tiling_.GetCapacity()) return nullptr;
    tiling_.SetDataSize(sizeof(T));
    aivsim_tiling_signature = __PRETTY_FUNCTION__;
    return static_cast<T*>(tiling_.GetData());
  }

  /// Null for more than the framework allows.
  size_t* GetWorkspaceSizes(size_t count, const char* file = __builtin_FILE(), int line = __builtin_LINE());
  size_t GetWorkspaceNum() const { return workspace_count_; }

  ge::graphStatus SetTilingKey(uint64_t key) { return store(key_, key); }
  uint64_t GetTilingKey() const { return key_; }
  ge::graphStatus SetBlockDim(uint32_t blocks) { return store(blocks_, blocks); }
  uint32_t GetBlockDim() const { return blocks_; }
  ge::graphStatus SetSimdNumBlocks(uint32_t blocks) { return SetBlockDim(blocks); }
  uint32_t GetSimdNumBlocks() const { return blocks_; }
  ge::graphStatus SetNeedAtomic(bool needed) { return store(need_atomic_, needed); }
  bool NeedAtomic() const { return need_atomic_; }

  // Neither changes a launch that has the chip to itself.
  ge::graphStatus SetScheduleMode(uint32_t mode) { return store(schedule_mode_, mode); }
  uint32_t GetScheduleMode() const { return schedule_mode_; }
  ge::graphStatus SetLocalMemorySize(uint32_t bytes) { return store(local_memory_, bytes); }
  uint32_t GetLocalMemorySize() const { return local_memory_; }

  /// Names the type of the last GetTilingData, for the report.
  const char* aivsim_tiling_signature = "";
  /// Where GetWorkspaceSizes was last called.
  const char* aivsim_workspace_file = "";
  int aivsim_workspace_line = 0;

 private:
  static const StorageShape* shape_of(const Tensor* tensor) {
    return tensor != nullptr ? &tensor->GetShape() : nullptr;
  }

  template <typename T>
  static ge::graphStatus store(T& setting, T value) {
    setting = value;
    return ge::GRAPH_SUCCESS;
  }

  mutable fe::PlatFormInfos platform_;
  TilingData tiling_;
  size_t workspaces_[16] = {};
  size_t workspace_count_ = 0;
  uint64_t key_ = 0;
  uint32_t blocks_ = 0;
  bool need_atomic_ = false;
  uint32_t schedule_mode_ = 0;
  uint32_t local_memory_ = 0;
};

}  // namespace gert
