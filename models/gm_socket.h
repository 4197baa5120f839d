// How a core's units reach GM. Time travels through TLM-2.0 sockets; values move through direct pointers, as with DMI.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <tlm>

#include "models/data_cache.h"
#include "models/handshakes.h"
#include "models/l2_cache.h"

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

/// The whole content of a transaction. As no data goes with it, its command is TLM_IGNORE_COMMAND.
struct GmTiming : tlm::tlm_extension<GmTiming> {
  GmRequest request;
  GmReply reply;

  tlm::tlm_extension_base* clone() const override { return new GmTiming(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override { *this = static_cast<const GmTiming&>(other); }
};

/// GM completes each transaction at once, with the times at which it will serve it, so one payload is enough.
template <typename Module>
class GmSocket : public tlm_utils::simple_initiator_socket<Module> {
 public:
  explicit GmSocket(const char* name) : tlm_utils::simple_initiator_socket<Module>(name) {
    payload_.set_extension(&timing_);
  }
  ~GmSocket() override { payload_.clear_extension(&timing_); }

  /// The request arrives now. The reply stays valid until the next.
  const GmReply& ask(const GmRequest& request) {
    timing_.request = request;
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_core::sc_time delay;
    (*this)->nb_transport_fw(payload_, phase, delay);
    return timing_.reply;
  }

 private:
  GmTiming timing_;
  tlm::tlm_generic_payload payload_;
};

/// What goes with the direct pointers: where allocations lie, and who must hear before a value changes.
class GmContents : public virtual sc_core::sc_interface {
 public:
  virtual GmSpace& space() = 0;
  virtual CachedLines& cached_lines() = 0;
  /// Null in a launch of one block.
  virtual Handshakes* handshakes() = 0;
};

}  // namespace aivsim::models
