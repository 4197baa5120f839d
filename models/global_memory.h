// GM as all cores share it: L2 in front of HBM's channels, each serving requests in order of arrival.
#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include "models/clock.h"
#include "models/gm_socket.h"
#include "models/launch.h"

namespace aivsim::models {

class GlobalMemory final : public GmContents, public sc_core::sc_module {
 public:
  sc_core::sc_port<CycleClock> clock{"clock"};
  tlm_utils::multi_passthrough_target_socket<GlobalMemory> cores{"cores"};

  GlobalMemory(const sc_core::sc_module_name& name, const Launch& launch);

  GmSpace& space() override { return space_; }
  CachedLines& cached_lines() override { return cached_lines_; }
  Handshakes* handshakes() override { return handshakes_.are_possible() ? &handshakes_ : nullptr; }

  L2Cache& l2() { return l2_; }

  void power_on();
  void begin_launch();
  void add_totals(LaunchResult& result) const;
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

  tlm::tlm_sync_enum transport(int initiator, tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                               sc_core::sc_time& delay);
  Channel& channel_of(uint64_t sector);
  double occupy(Channel& channel, double now, double bytes);
  GmReply serve_from_hbm(const GmRequest& request, double now);
  GmReply serve_through_l2(const GmRequest& request, double now);

  const Launch& launch_;
  GmSpace space_;
  CachedLines cached_lines_{space_};
  Handshakes handshakes_{space_};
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
