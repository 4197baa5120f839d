// GM as all cores share it: L2 in front of HBM's channels, each serving requests in order of arrival.
#pragma once

#include "models/data_cache.h"
#include "models/l2_cache.h"
#include "models/launch_context.h"

namespace aivsim::models {

/// GM traffic travels in multiples of this.
inline constexpr uint32_t request_unit = 128;

/// Part of one burst, inside one sector.
struct GmRequest {
  uint32_t core = 0;
  uint64_t address = 0;
  uint32_t bytes = 0;
  bool write = false;
  bool bypass_l2 = false;
  /// It starts a burst off a 128-byte boundary.
  bool misaligned = false;
};

struct GmReply {
  /// The time from request to answer in an idle memory.
  uint32_t latency = 0;
  /// When L2 and HBM have served it. The latency comes on top.
  double l2_served = 0;
  double hbm_served = 0;
  /// When they began to, having served those who came earlier.
  double begun = 0;

  void merge(const GmReply& other) {
    latency = std::max(latency, other.latency);
    l2_served = std::max(l2_served, other.l2_served);
    hbm_served = std::max(hbm_served, other.hbm_served);
    begun = std::max(begun, other.begun);
  }
  double served() const { return std::max(l2_served, hbm_served); }
};

class GlobalMemory : public sc_core::sc_module {
 public:
  GlobalMemory(const sc_core::sc_module_name& name, const LaunchContext& context)
      : sc_module(name), context_(context) {}

  GmSpace& space() { return space_; }
  CachedLines& cached_lines() { return cached_lines_; }

  void power_on();
  void begin_launch();
  void add_totals(LaunchResult& result) const;

  /// Takes a request that arrives now.
  GmReply serve(const GmRequest& request);
  void note_host_write(uint64_t address, uint64_t bytes);

 private:
  struct Channel {
    double free = 0;
  };
  /// L2 reads and writes on paths of their own.
  struct L2Path {
    double cycles_per_byte = 0;
    double free = 0;
    uint64_t bytes = 0;

    double busy() const { return static_cast<double>(bytes) * cycles_per_byte; }
  };
  /// A request that bypassed L2, and when its answer arrives.
  struct OpenLine {
    uint64_t line = 0;
    uint32_t core = 0;
    double until = 0;
  };

  Channel& channel_of(uint64_t sector);
  double occupy(Channel& channel, double now, double bytes);
  GmReply serve_from_hbm(const GmRequest& request, double now);
  GmReply serve_through_l2(const GmRequest& request, double now);

  const LaunchContext& context_;
  GmSpace space_;
  CachedLines cached_lines_{space_};
  L2Cache l2_;
  std::vector<Channel> channels_;
  L2Path l2_reads_, l2_writes_;
  /// Hashed by line; empty until a launch bypasses L2.
  std::vector<OpenLine> open_lines_;
  double channel_cycles_per_byte_ = 0;

  uint64_t hbm_read_bytes_ = 0;
  uint64_t hbm_written_bytes_ = 0;
  double channel_cycles_ = 0;
};

}  // namespace aivsim::models
