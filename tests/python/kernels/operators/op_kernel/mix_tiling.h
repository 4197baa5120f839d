#pragma once

#include <cstdint>

struct MixTiling {
  int64_t written;
  int64_t part;
  float scale;
};
