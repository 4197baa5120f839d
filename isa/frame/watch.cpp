#include "aivsim/watch.h"

#include <fmt/core.h>

#include "isa/port.h"

void AscendC::CheckLocalMemoryIA(const CheckLocalMemoryIAParam& checkParams, aivsim::isa::Loc loc) {
  using namespace aivsim::isa;
  const ApiCall call("CheckLocalMemoryIA", loc);
  const CheckLocalMemoryIAParam& wanted = checkParams;
  if (wanted.enableBit > 3) {
    port().report(
        {Code::bad_argument, fmt::format("enableBit is {}, and the core has watchpoints 0 to 3", wanted.enableBit)});
    return;
  }
  std::erase_if(port().watches, [&](const UbWatch& watch) { return watch.number == wanted.enableBit; });
  // The register has 16 bits, which also drops the host's part of GetPhyAddr.
  const uint64_t begin = static_cast<uint16_t>(wanted.startAddr) * block_bytes;
  const uint64_t end = static_cast<uint16_t>(wanted.endAddr) * block_bytes;
  if (!wanted.isEnable || end <= begin) return;
  port().watches.push_back({wanted.enableBit,
                            port().site(),
                            Footprint::of(begin, end - begin),
                            {wanted.isScalarRead, wanted.isMteRead, wanted.isVectorRead, wanted.isMteRead},
                            {wanted.isScalarWrite, wanted.isMteWrite, wanted.isVectorWrite, wanted.isMteWrite}});
}
