#pragma once

#include <cstdint>

namespace aivsim::project {

enum class AttributeType : uint8_t { boolean, integer, real, text, booleans, integers, reals, integer_lists };

}  // namespace aivsim::project
