// The device compiler's keywords. The host has one address space, so most of them say nothing here.
#pragma once

#include <cstdint>

#define __aicore__
#define __host__
#define __host_aicore__
#define __forceinline__ inline
#define __gm__
#define __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __check_sync_alias__
#define __sync_alias__
#define __sync_noalias__
/// Each block starts with the variable's initial value, and no other block sees its changes.
#define __BLOCK_LOCAL__ __attribute__((section("aivsim_block_local")))

#define GM_ADDR __gm__ uint8_t*

#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#endif
#ifndef unlikely
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif
