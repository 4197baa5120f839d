// Loads and stores through pointers. Those that reach UB or GM are Scalar accesses, like GetValue and SetValue.
#include <link.h>

#include <algorithm>
#include <cstring>

#include "isa/frame/findings.h"

namespace aivsim::isa {
namespace {

enum class Memory { stack, native, ub, gm };

struct Segment {
  uintptr_t first = 0;
  uint64_t bytes = 0;
  bool is_writable = false;
  uintptr_t module = 0;

  bool holds(uintptr_t address, uint64_t length) const {
    return address - first < bytes && length <= first + bytes - address;
  }
};

/// Where a program or library has its variables and constants.
Segment segment_of(const void* pointer) {
  static std::vector<Segment> known;
  const auto holds = [&](const Segment& segment) { return segment.holds(reinterpret_cast<uintptr_t>(pointer), 1); };
  if (std::ranges::none_of(known, holds)) {
    known.clear();
    const auto add = [](dl_phdr_info* module, size_t, void*) {
      for (const ElfW(Phdr) & header : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
        const auto name = reinterpret_cast<uintptr_t>(module->dlpi_phdr);
        if (header.p_type == PT_LOAD)
          known.push_back({module->dlpi_addr + header.p_vaddr, header.p_memsz, (header.p_flags & PF_W) != 0, name});
        if (header.p_type == PT_TLS)
          known.push_back({reinterpret_cast<uintptr_t>(module->dlpi_tls_data),
                           module->dlpi_tls_data != nullptr ? header.p_memsz : 0, true, name});
      }
      return 0;
    };
    dl_iterate_phdr(add, nullptr);
  }
  const auto found = std::ranges::find_if(known, holds);
  return found != known.end() ? *found : Segment{};
}

/// A kernel may read any constant, and change only its own program's variables.
[[gnu::noinline]] bool is_programs(const RawAccess& access, const void* address, uint64_t bytes, bool writes) {
  const Segment segment = segment_of(address);
  if (!segment.holds(reinterpret_cast<uintptr_t>(address), bytes)) return false;
  return !writes || (segment.is_writable && segment.module == segment_of(&access).module);
}

/// All that a kernel may not touch counts as GM, whose bounds then stop it.
Memory memory_at(const RawAccess& access, const void* address, const void* base, uint64_t bytes, bool writes) {
  Port* const core = running_port;
  if (core == nullptr) return Memory::native;
  if (core->code.is_on_stack(address, bytes)) return Memory::stack;
  if (core->is_gm(base) || core->is_gm(address)) return Memory::gm;
  if (access.was_number != 0 && reinterpret_cast<uintptr_t>(base) < ub_capacity) return Memory::ub;
  const bool is_near_ub = core->code.is_in_ub(base);
  if (is_near_ub && static_cast<uint32_t>(reinterpret_cast<uintptr_t>(base)) < ub_capacity) return Memory::ub;
  if (is_programs(access, address, bytes, writes)) return Memory::native;
  return is_near_ub ? Memory::ub : core->code.uses_host_memory ? Memory::native : Memory::gm;
}

GmRef in_gm(const void* address) { return {static_cast<uint8_t*>(const_cast<void*>(address))}; }

/// With `is_copy`, unwritten UB is no fault yet: its marks go on.
[[gnu::always_inline]] inline MarkedValue read(const RawAccess& access, const void* from, const void* base,
                                               uint32_t bytes, bool is_copy) {
  MarkedValue loaded{};
  const Memory memory = memory_at(access, from, base, bytes, false);
  if (memory == Memory::stack || memory == Memory::native) {
    std::memcpy(&loaded.value, from, bytes);
    if (memory == Memory::stack) std::memcpy(&loaded.marks, running_port->code.marks_of(from), bytes);
    return loaded;
  }
  const ApiCall call("load", access.loc, CallKind::free);
  const auto type = static_cast<DType>(access.type);
  if (memory == Memory::gm) {
    port().load(in_gm(from), type, &loaded.value, bytes, access.bypasses_cache == 0);
    return loaded;
  }
  const UbRef tensor = port().code.tensor_at(from, base);
  if (tensor.bytes == 0) frame::require_memory(tensor, "source");
  bool defined = true;
  port().load(tensor, type, &loaded.value, bytes, is_copy ? &defined : nullptr);
  if (!defined) loaded.marks = unset_marks;
  return loaded;
}

[[gnu::always_inline]] inline void write(const RawAccess& access, void* to, const void* base, uint32_t bytes,
                                         MarkedValue stored, bool is_copy) {
  const Memory memory = memory_at(access, to, base, bytes, true);
  if (memory == Memory::stack || memory == Memory::native) {
    std::memcpy(to, &stored.value, bytes);
    if (memory == Memory::stack) std::memcpy(running_port->code.marks_of(to), &stored.marks, bytes);
    return;
  }
  const ApiCall call("store", access.loc, CallKind::free);
  const auto type = static_cast<DType>(access.type);
  const bool is_unset = (stored.marks & unset_marks) != 0;
  if (is_unset && !is_copy) {
    frame::rarely([] {
      port().report({Code::uninitialized, "this stores a variable that was never set", unset_help});
    });
  }
  if (memory == Memory::gm) return port().store(in_gm(to), type, &stored.value, bytes, access.bypasses_cache == 0);
  const UbRef tensor = port().code.tensor_at(to, base);
  if (tensor.bytes == 0) frame::require_memory(tensor, "destination");
  // A struct with one member left out is no reason to distrust the others.
  port().store(tensor, type, &stored.value, bytes, !is_copy || stored.marks != unset_marks);
}

/// Calls `visit(offset, bytes)` for each word of a range.
template <typename Visit>
void for_each_word(uint64_t bytes, bool backwards, const Visit& visit) {
  for (uint64_t done = 0; done < bytes; done += sizeof(uint64_t)) {
    const auto length = static_cast<uint32_t>(std::min<uint64_t>(sizeof(uint64_t), bytes - done));
    visit(backwards ? bytes - done - length : done, length);
  }
}

void* moved(const void* pointer, uint64_t bytes) {
  return reinterpret_cast<void*>(reinterpret_cast<uintptr_t>(pointer) + bytes);
}

}  // namespace

MarkedValue aivsim_load(const RawAccess* access, const void* from, const void* base) {
  return read(*access, from, base, access->bytes, false);
}

void aivsim_store(const RawAccess* access, void* to, const void* base, uint64_t value, uint64_t marks) {
  write(*access, to, base, access->bytes, {value, marks}, false);
}

void aivsim_copy(const RawAccess* access, void* to, const void* to_base, const void* from, const void* from_base,
                 uint64_t bytes) {
  const bool backwards = reinterpret_cast<uintptr_t>(to) - reinterpret_cast<uintptr_t>(from) < bytes;
  for_each_word(bytes, backwards, [&](uint64_t offset, uint32_t length) {
    write(*access, moved(to, offset), to_base, length, read(*access, moved(from, offset), from_base, length, true),
          true);
  });
}

void aivsim_fill(const RawAccess* access, void* to, const void* base, uint64_t byte, uint64_t bytes) {
  for_each_word(bytes, false, [&](uint64_t offset, uint32_t length) {
    write(*access, moved(to, offset), base, length, {byte * 0x0101010101010101, 0}, true);
  });
}

void aivsim_store_outside(const Loc* loc, uint64_t bytes, int64_t offset) {
  if (running_port == nullptr) std::abort();
  const ApiCall call("store", *loc, CallKind::free);
  frame::stop({Code::out_of_bounds,
               fmt::format("this writes at byte {} of a local variable that has {}", offset, bytes),
               "keep the index inside the array; on the device this store changes another variable"});
}

void aivsim_use_host_memory() {
  if (running_port != nullptr) running_port->code.uses_host_memory = true;
}

}  // namespace aivsim::isa
