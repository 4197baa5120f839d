// Compares the fields that a launch file gives with the struct that the kernel reads.
#pragma once

#include "sim/driver/signatures.h"
#include "sim/launch/launch_file.h"

namespace aivsim::launch {

/// None unless it is a number of a type that launch files have.
std::optional<ElementType> element_type_of(const ValueLayout& value);

/// Throws InputError unless the fields fit one of the structs among `layouts`, or there is none. Names are free, and so
/// are signs and any split of an integer into parts.
void check_struct(const Argument& argument, const std::vector<ValueLayout>& layouts);

}  // namespace aivsim::launch
