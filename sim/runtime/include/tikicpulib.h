// The host's side of the vendor's CPU mode. Its launches are simulated like any other.
#pragma once

// Tests rely on the vendor's header for these.
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "aivsim/cpu_mode.h"
#include "kernel_operator.h"

#define ICPU_SET_TILING_KEY(key) ::aivsim::runtime::set_tiling_key(key)
#define ICPU_RUN_KF(kernel, blocks, ...) \
  (::aivsim::runtime::Configuration(blocks, nullptr, &::aivsim::runtime::cpu_mode_stream), (kernel)(__VA_ARGS__))
