// How a struct goes to another process of the same build.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& packed, const std::optional<T>& value) { packed = value ? json(*value) : json(); }
  static void from_json(const json& packed, std::optional<T>& value) {
    value = packed.is_null() ? std::nullopt : std::optional(packed.get<T>());
  }
};

namespace aivsim {

/// MessagePack, since JSON would refuse a path that is not UTF-8.
template <typename T>
std::vector<uint8_t> pack(const T& value) {
  return nlohmann::json::to_msgpack(nlohmann::json(value));
}

template <typename T>
T unpack(const std::vector<uint8_t>& bytes) {
  return nlohmann::json::from_msgpack(bytes).get<T>();
}

}  // namespace aivsim
