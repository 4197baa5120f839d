#include <algorithm>

#include "aivsim/host_log.h"
#include "isa/machine.h"
#include "register/tilingdata_base.h"
#include "sim/project/runtime/registry.h"

namespace optiling {
namespace {

constexpr size_t struct_alignment = 8;

}  // namespace

TilingDef::TilingDef(const char* name) : aivsim_layout_(std::make_shared<aivsim::project::TilingField>()) {
  aivsim_layout_->struct_name = name;
}

const char* TilingDef::GetTilingClassName() const { return aivsim_layout_->struct_name.c_str(); }

size_t TilingDef::aivsim_place(aivsim::project::TilingField field, size_t alignment, size_t bytes) {
  const size_t offset = aivsim::isa::round_up(aivsim_end_, alignment);
  field.offset = offset;
  aivsim_layout_->members.push_back(std::move(field));
  aivsim_end_ = offset + bytes;
  aivsim_layout_->size = aivsim::isa::round_up(aivsim_end_, struct_alignment);
  aivsim_bytes_.resize(aivsim_layout_->size);
  return offset;
}

size_t TilingDef::aivsim_add(const char* name, aivsim::project::FieldKind kind, size_t size, size_t count) {
  aivsim::project::TilingField field{.name = name, .kind = kind, .size = size};
  if (count != 0) field.extents = {count};
  return aivsim_place(std::move(field), size, size * std::max<size_t>(count, 1));
}

size_t TilingDef::aivsim_add(const char* name, const TilingDef& member) {
  aivsim::project::TilingField field = *member.aivsim_layout_;
  field.name = name;
  const size_t offset = aivsim_place(std::move(field), struct_alignment, member.GetDataSize());
  aivsim_nested_.push_back({reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(this), offset});
  return offset;
}

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) const {
  if (buffer == nullptr || capacity < GetDataSize()) {
    aivsim::project::host_log(aivsim::project::LogLevel::error, nullptr, 0,
                              "SaveToBuffer: the %zu bytes of %s do not fit into %zu", GetDataSize(),
                              GetTilingClassName(), buffer != nullptr ? capacity : 0);
    return;
  }
  if (buffer == aivsim_buffer_ || GetDataSize() == 0) return;
  std::memmove(buffer, aivsim_at<uint8_t>(0), GetDataSize());
  for (const Nested& nested : aivsim_nested_) {
    const auto* member = reinterpret_cast<const TilingDef*>(reinterpret_cast<const char*>(this) + nested.distance);
    member->SaveToBuffer(static_cast<uint8_t*>(buffer) + nested.offset, capacity - nested.offset);
  }
}

void TilingDef::SetDataPtr(void* buffer) {
  if (buffer == nullptr) return;
  aivsim_buffer_ = static_cast<uint8_t*>(buffer);
  for (const Nested& nested : aivsim_nested_) {
    auto* member = reinterpret_cast<TilingDef*>(reinterpret_cast<char*>(this) + nested.distance);
    member->SetDataPtr(aivsim_buffer_ + nested.offset);
  }
}

}  // namespace optiling

namespace aivsim::project {

bool register_tiling_class(const char* key, const optiling::TilingDef& sample) {
  return registry().tiling_classes.try_emplace(key, sample.aivsim_layout()).second;
}

}  // namespace aivsim::project
