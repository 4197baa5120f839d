// Single elements of ACL's types. A long double holds each exactly.
#pragma once

#include <cstddef>
#include <vector>

#include "acl/acl_base.h"

namespace aivsim::aclnn {

/// Both throw InputError for a type that is no real number.
long double number_in(const std::byte* element, aclDataType type);
void append_number(std::vector<std::byte>& elements, long double number, aclDataType type);

}  // namespace aivsim::aclnn
