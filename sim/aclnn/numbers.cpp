#include "sim/aclnn/numbers.h"

#include <fmt/core.h>

#include <cstring>

#include "aivsim/types.h"
#include "sim/aclnn/operand.h"

namespace aivsim::aclnn {
namespace {

template <typename Use>
auto with_element(aclDataType type, const Use& use) {
  switch (type) {
    case ACL_FLOAT:
      return use(float{});
    case ACL_DOUBLE:
      return use(double{});
    case ACL_FLOAT16:
      return use(half{});
    case ACL_BF16:
      return use(bfloat16_t{});
    case ACL_BOOL:
      return use(bool{});
    case ACL_INT8:
      return use(int8_t{});
    case ACL_INT16:
      return use(int16_t{});
    case ACL_INT32:
      return use(int32_t{});
    case ACL_INT64:
      return use(int64_t{});
    case ACL_UINT8:
      return use(uint8_t{});
    case ACL_UINT16:
      return use(uint16_t{});
    case ACL_UINT32:
      return use(uint32_t{});
    case ACL_UINT64:
      return use(uint64_t{});
    default:
      throw InputError(fmt::format("aivsim converts no scalar to or from {}", dtype_name(type)));
  }
}

}  // namespace

long double number_in(const std::byte* element, aclDataType type) {
  return with_element(type, [&]<typename T>(T value) -> long double {
    std::memcpy(static_cast<void*>(&value), element, sizeof value);
    return static_cast<std::conditional_t<std::is_class_v<T>, float, T>>(value);
  });
}

void append_number(std::vector<std::byte>& elements, long double number, aclDataType type) {
  with_element(type, [&]<typename T>(T value) {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      // Integers wrap, as in a cast on the host.
      value = static_cast<T>(number > -0x1p100L && number < 0x1p100L ? static_cast<__int128>(number) : 0);
    } else {
      value = static_cast<T>(static_cast<std::conditional_t<std::is_class_v<T>, float, T>>(number));
    }
    const auto* const first = reinterpret_cast<const std::byte*>(&value);
    elements.insert(elements.end(), first, first + sizeof value);
  });
}

}  // namespace aivsim::aclnn
