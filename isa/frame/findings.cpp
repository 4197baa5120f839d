#include "isa/frame/findings.h"

#include <string_view>

#include "isa/frame/block_state.h"

namespace aivsim::frame {

std::string line_of(isa::SiteId site) {
  const isa::Site& there = isa::site_of(site);
  const std::string_view file = there.file;
  if (file == isa::site_of(port().site()).file) return fmt::format("line {}", there.line);
  return fmt::format("{}:{}", file.substr(file.rfind('/') + 1), there.line);
}

void report_too_large(const char* field, uint64_t value, uint64_t most, const char* help) {
  port().report(
      {Code::bad_argument, fmt::format("{} is {}, and {} takes at most {}", field, value, api_name(), most), help});
}

void require_memory(UbRef tensor, const char* role) {
  if (tensor.bytes != 0) return;
  if (tensor.buffer != isa::no_buffer && tensor.buffer == block_state().missing_buffer) {
    stop({Code::bad_argument, fmt::format("the {} of {} comes from a TBuf that has no memory", role, api_name()),
          "call InitBuffer for the TBuf before Get"});
  }
  if (tensor.buffer == isa::no_buffer && tensor.address == 0) {
    stop({Code::bad_argument,
          fmt::format("the {} of {} is a LocalTensor that was never given memory", role, api_name()),
          "assign it from AllocTensor, DeQue or Get first"});
  }
}

void reject_type(DType type, const char* taken) {
  port().report({Code::bad_argument,
                 fmt::format("A2 has no {} for {}, though the call compiles", api_name(),
                             type == DType::other ? "this type" : isa::name_of(type)),
                 fmt::format("it takes {}", taken)});
}

uint64_t size_never_given(Loc loc) {
  if (isa::running_port == nullptr) return 0;
  const ApiCall call("GetSize", loc, CallKind::free);
  port().report({Code::uninitialized, "GetSize reads a size that SetGlobalBuffer was never given",
                 "pass the number of elements to SetGlobalBuffer: without it the size is 0 here, and any number on "
                 "the device"});
  return 0;
}

void stop_misaligned(UbRef tensor, DType type, const char* role) {
  const uint32_t excess = tensor.address % isa::block_bytes;
  stop({Code::misaligned,
        fmt::format("the {} of {} starts at UB address {:#x}, {} bytes past a 32-byte boundary", role, api_name(),
                    tensor.address, excess),
        fmt::format("make offsets into a LocalTensor<{}> multiples of {} elements, and pad each row to that",
                    isa::name_of(type), isa::block_bytes * 8 / isa::bits_of(type))});
}

}  // namespace aivsim::frame
