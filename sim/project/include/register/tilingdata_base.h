// Tiling structs in the macro style. The kernel gets a plain struct with the same name and layout.
#pragma once

#include <cstring>
#include <map>
#include <memory>
#include <vector>

#include "aivsim/tiling_layout.h"
#include "graph/ascend_string.h"
#include "graph/types.h"
#include "securec.h"

namespace optiling {

/// Keeps the fields as the bytes that the kernel will read. Unlike in C, a nested struct starts on a multiple of 8
/// bytes, and every struct's size is one.
class TilingDef {
 public:
  /// Logs an error and copies nothing if the fields do not fit.
  void SaveToBuffer(void* buffer, size_t capacity) const;
  size_t GetDataSize() const { return aivsim_bytes_.size(); }
  const char* GetTilingClassName() const;
  /// From now on the fields live in `buffer`.
  void SetDataPtr(void* buffer);

  const aivsim::project::TilingField& aivsim_layout() const { return *aivsim_layout_; }

 protected:
  explicit TilingDef(const char* name);

  /// These return the new field's offset. `count` is 0 for a single number.
  size_t aivsim_add(const char* name, aivsim::project::FieldKind kind, size_t size, size_t count);
  size_t aivsim_add(const char* name, const TilingDef& member);

  template <typename T>
  T* aivsim_at(size_t offset) const {
    return reinterpret_cast<T*>((aivsim_buffer_ != nullptr ? aivsim_buffer_ : aivsim_bytes_.data()) + offset);
  }

 private:
  /// A nested struct, found by its distance from this object so that copies stay whole.
  struct Nested {
    ptrdiff_t distance;
    size_t offset;
  };

  size_t aivsim_place(aivsim::project::TilingField field, size_t alignment, size_t bytes);

  /// Only the library looks into it, since a program may have been built with the old ABI of std::string.
  std::shared_ptr<aivsim::project::TilingField> aivsim_layout_;
  size_t aivsim_end_ = 0;
  std::vector<Nested> aivsim_nested_;
  mutable std::vector<uint8_t> aivsim_bytes_;
  uint8_t* aivsim_buffer_ = nullptr;
};

}  // namespace optiling

namespace aivsim::project {
/// `key` is an operator's name, perhaps followed by _ and a tiling key.
bool register_tiling_class(const char* key, const optiling::TilingDef& sample);
}  // namespace aivsim::project

#define BEGIN_TILING_DATA_DEF(name)           \
  class name : public ::optiling::TilingDef { \
   public:                                    \
    name() : ::optiling::TilingDef(#name) {}  \
    explicit name(void* buffer) : name() { SetDataPtr(buffer); }

#define TILING_DATA_FIELD_DEF(type, name)                                   \
 public:                                                                    \
  void set_##name(type value) { *aivsim_at<type>(name##_offset_) = value; } \
  type get_##name() const { return *aivsim_at<type>(name##_offset_); }      \
                                                                            \
 private:                                                                   \
  size_t name##_offset_ = aivsim_add(#name, ::aivsim::project::field_kind<type>(), sizeof(type), 0);

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                                  \
 public:                                                                                              \
  void set_##name(const type* values) { std::memmove(get_##name(), values, sizeof(type) * (count)); } \
  type* get_##name() const { return aivsim_at<type>(name##_offset_); }                                \
                                                                                                      \
 private:                                                                                             \
  size_t name##_offset_ = aivsim_add(#name, ::aivsim::project::field_kind<type>(), sizeof(type), count);

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
 public:                                         \
  type name;                                     \
                                                 \
 private:                                        \
  [[maybe_unused]] size_t name##_offset_ = aivsim_add(#name, name);

#define END_TILING_DATA_DEF \
  }                         \
  ;

#define REGISTER_TILING_DATA_CLASS(key, name)                       \
  [[maybe_unused]] static const bool aivsim_tiling_##key##_##name = \
      ::aivsim::project::register_tiling_class(#key, name());
