// Scalar access to one element of a tensor.
#pragma once

#include <type_traits>

#include "aivsim/call.h"
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes"
#include "aivsim/types.h"
#pragma GCC diagnostic pop

namespace aivsim::frame {

using isa::ApiCall;
using isa::BufferId;
using isa::CallKind;
using isa::DType;
using isa::GmRef;
using isa::Loc;
using isa::UbRef;

// The compiler plugin knows these by name.
void get_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc);
void get_value(GmRef from, DType type, void* value, uint32_t bytes, Loc loc);
void set_value(UbRef to, DType type, const void* value, uint32_t bytes, Loc loc);
void set_value(GmRef to, DType type, const void* value, uint32_t bytes, Loc loc);
/// A host address whose low 32 bits are the UB address. Only loads and stores that the plugin compiled may use it.
uint8_t* element_address(UbRef tensor);

/// A read that does not warn if nobody wrote the bytes.
void peek_value(UbRef from, DType type, void* value, uint32_t bytes, Loc loc);

}  // namespace aivsim::frame
