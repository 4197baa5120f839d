// What a kernel can observe of an elementwise API on the device, beyond its result.
#pragma once

#include "aivsim/highlevel/operand.h"

namespace aivsim::highlevel {

struct DeviceTraits {
  /// The temporary space for each element of a chunk, which is a multiple of `granule` elements.
  uint32_t element_bytes = 0;
  uint32_t granule = 32;
  /// Passes over each chunk that change nothing. They stand for what the device's formula takes longer than ours.
  uint32_t further_passes = 0;
  /// A source is read again after the destination has been written.
  bool rereads_x = false;
  bool rereads_y = false;
  /// The first source serves as temporary space.
  bool spends_x = false;
  /// Whether it first works out its rounds from the temporary space.
  bool splits_space = false;
};

DeviceTraits traits_of(Function function, DType type, const Variant& variant, bool has_scalar);

}  // namespace aivsim::highlevel
