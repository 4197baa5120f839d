// Every kind of finding. Each needs a page in sim/explain/pages, and a row in docs/findings.md.
#pragma once

// ROW(code, severity, effect on the launch). Reports spell a code with hyphens.
#define AIVSIM_FINDING_CODES(ROW)          \
  ROW(read_after_write, error, goes_on)    \
  ROW(write_after_read, error, goes_on)    \
  ROW(write_after_write, error, goes_on)   \
  ROW(cross_core_race, error, goes_on)     \
  ROW(deadlock, error, may_end)            \
  ROW(flag_set_twice, error, goes_on)      \
  ROW(flag_left_set, error, goes_on)       \
  ROW(bad_event_id, error, may_end)        \
  ROW(ub_overflow, error, ends)            \
  ROW(out_of_bounds, error, may_end)       \
  ROW(misaligned, error, ends)             \
  ROW(bad_argument, error, may_end)        \
  ROW(queue_misuse, error, may_end)        \
  ROW(cache_line_conflict, error, goes_on) \
  ROW(stale_cache, error, goes_on)         \
  ROW(crash, error, ends)                  \
  ROW(limit, error, ends)                  \
  ROW(unwritten_output, error, goes_on)    \
  ROW(device_compiler, error, goes_on)     \
  ROW(host_access, error, goes_on)         \
  ROW(stream_race, error, goes_on)         \
  ROW(uninitialized, warning, goes_on)     \
  ROW(truncated_copy, warning, goes_on)    \
  ROW(atomic_left_on, warning, goes_on)    \
  ROW(queue_leftover, warning, goes_on)    \
  ROW(narrowed_argument, warning, goes_on) \
  ROW(kernel_type, warning, goes_on)       \
  ROW(non_finite, warning, goes_on)        \
  ROW(padding_access, advice, goes_on)     \
  ROW(needless_sync, advice, goes_on)      \
  ROW(bank_conflict, advice, goes_on)      \
  ROW(no_overlap, advice, goes_on)         \
  ROW(small_copies, advice, goes_on)       \
  ROW(scalar_loop, advice, goes_on)        \
  ROW(coarse_sync, advice, goes_on)        \
  ROW(late_load, advice, goes_on)          \
  ROW(imbalance, advice, goes_on)
