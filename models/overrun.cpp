#include "models/overrun.h"

#include <algorithm>
#include <vector>

namespace aivsim::models {

bool is_slight_overrun(const isa::Footprint& bytes, const GmSpace& gm) {
  constexpr uint64_t most_bytes = 512;
  const GmAllocation* allocation = gm.nearest_below(bytes.address);
  return allocation != nullptr && bytes.address < bytes.end() && bytes.end() <= allocation->padded_end() + most_bytes;
}

uint64_t bytes_inside(uint64_t address, uint64_t bytes, const GmSpace& gm) {
  const GmAllocation* allocation = gm.find(address);
  return allocation != nullptr ? std::min(bytes, allocation->padded_end() - address) : 0;
}

void execute_overrun(const isa::Dma& copy, isa::UbMemory& ub, const GmSpace& gm) {
  std::vector<uint8_t> stand_in;
  for (uint32_t index = 0; index < copy.bursts; ++index) {
    uint8_t* const real = copy.gm.pointer + index * copy.gm_pitch;
    const uint64_t inside = bytes_inside(gm.address_of(real), copy.burst_bytes, gm);
    stand_in.assign(real, real + inside);
    stand_in.resize(copy.burst_bytes, isa::poison_byte);
    isa::Dma burst = copy;
    burst.bursts = 1;
    burst.gm.pointer = stand_in.data();
    burst.ub.address += index * copy.ub_pitch;
    isa::execute(burst, ub);
    if (copy.pipe == isa::Pipe::mte3) std::copy_n(stand_in.begin(), inside, real);
  }
}

}  // namespace aivsim::models
