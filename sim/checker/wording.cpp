#include "sim/checker/wording.h"

#include <fmt/core.h>

#include "sim/source/code.h"

namespace aivsim::checker {
namespace {

/// The buffer or allocation that an access belongs to.
struct Container {
  std::string name;
  uint64_t address = 0;
};

std::string_view verb_of(isa::AccessKind kind) {
  return std::array{"reads", "writes", "atomically updates"}[static_cast<size_t>(kind)];
}

/// The "xGm" of "xGm[at]". Empty unless the call names its tensor in so plain a way.
std::string tensor_name(const Touch& touch) {
  std::string text = tensor_text(touch.site, touch.operand);
  if (text.ends_with(']')) text.resize(std::min(matching_bracket(text, text.size() - 1), text.size()));
  return text.find_first_of("( ") == std::string::npos ? text : std::string();
}

}  // namespace

const models::GmAllocation* Context::allocation_meant_by(uint64_t address) const {
  constexpr uint64_t just_after = 64 << 10;
  const models::GmAllocation* allocation = gm.nearest_below(address);
  return allocation != nullptr && address < allocation->end() + just_after ? allocation : nullptr;
}

void point_at_workspace_size(const models::GmAllocation& allocation, Finding& finding) {
  if (allocation.system_bytes == 0) return;
  const SourceLine source{allocation.size_file, allocation.size_line};
  const std::string size = fmt::format("{} after the system's {} MiB", counted(allocation.users_bytes(), "byte"),
                                       allocation.system_bytes >> 20);
  if (source.line == 0) {
    finding.help =
        "ask for a workspace in the tiling function: set GetWorkspaceSizes(1)[0] to GetLibApiWorkSpaceSize() plus the "
        "kernel's bytes";
    return;
  }
  finding.related.push_back({source, "the kernel's workspace has " + size});
  finding.help = fmt::format("{} in the tiling function, at {}:{}; or check the kernel's offset",
                             allocation.users_bytes() == 0 ? "add GetLibApiWorkSpaceSize() to the kernel's bytes"
                                                           : "ask for a larger workspace",
                             source.file.substr(source.file.rfind('/') + 1), source.line);
}

TouchWords Context::words_for(Place place, isa::Space space, const Touch& touch, uint64_t begin, uint64_t end) const {
  const std::string doing = fmt::format("{} {}", actor(touch.pipe), verb_of(touch.kind));
  std::optional<Container> container;
  if (space == isa::Space::gm) {
    if (const auto* allocation = allocation_meant_by(touch.start))
      container = {allocation->title(), allocation->users_start()};
  } else if (const BufferState* state = buffers.find(place.core, touch.buffer)) {
    container = {fmt::format("`{}`", buffer_name(state->buffer)), state->buffer.address};
  }
  if (!container || begin < container->address) {
    const std::string bytes = fmt::format("{} bytes [{:#x}..{:#x})", space == isa::Space::gm ? "GM" : "UB", begin, end);
    return {bytes, fmt::format("{} {}", doing, bytes)};
  }

  const uint32_t bits = isa::bits_of(touch.type);
  const uint64_t first = (begin - container->address) * 8 / bits;
  const uint64_t last = ((end - container->address) * 8 + bits - 1) / bits;
  const std::string name = tensor_name(touch);
  const std::string subject = name.empty() ? container->name : fmt::format("`{}`", name);
  const std::string range = last == first + 1 ? fmt::format("[{}]", first) : fmt::format("[{}..{})", first, last);
  // Only a tensor that starts with its container counts its elements as that does.
  if (!name.empty() && (touch.start == container->address || subject == container->name)) {
    return {subject, fmt::format("{} {}{}", doing, name, range)};
  }
  const std::string elements = last == first + 1 ? fmt::format("element {}", first) : "elements " + range;
  return {subject, fmt::format("{} {} of {}", doing, elements, container->name)};
}

std::string_view actor(Pipe pipe) { return pipe == Pipe::scalar ? "Scalar" : isa::name_of(pipe); }

RelatedLine origin_of(const isa::Buffer& buffer) {
  const std::string place = fmt::format("UB {:#x}", buffer.address);
  const std::string name = buffer_name(buffer);
  const std::string extent = fmt::format("{} at {}", counted(buffer.bytes, "byte"), place);
  return {line_of(buffer.site), name == place ? extent : fmt::format("`{}` is {}", name, extent)};
}

std::string line_phrase(const SourceLine& source, const SourceLine& here) {
  if (source.file == here.file) return fmt::format("line {}", source.line);
  return fmt::format("{}:{}", source.file.substr(source.file.rfind('/') + 1), source.line);
}

RelatedLine related_call(SiteId site, std::string label) {
  const SourceLine source = line_of(site);
  if (const auto callers = callers_of(site); !callers.empty()) {
    label += fmt::format(" (called from {})", line_phrase(callers.front(), source));
  }
  return {source, std::move(label)};
}

std::string joined_with_and(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : &word == &words.back() ? " and " : ", ") + word;
  return text;
}

std::string ordinal(uint64_t number) {
  const uint64_t last = number % 100 / 10 == 1 ? 0 : number % 10;
  return fmt::format("{}{}", number, std::array{"th", "st", "nd", "rd"}[last < 4 ? last : 0]);
}

std::string blocks_phrase(const std::vector<uint32_t>& blocks) {
  constexpr size_t most_ranges = 8;
  std::string text = blocks.size() == 1 ? "block" : "blocks";
  for (size_t first = 0, last = 0, ranges = 0; first < blocks.size(); first = ++last) {
    if (++ranges > most_ranges) return text + ", ...";
    while (last + 1 < blocks.size() && blocks[last + 1] == blocks[last] + 1) ++last;
    text += fmt::format("{} {}", first == 0 ? "" : ",", blocks[first]);
    if (last != first) text += fmt::format("-{}", blocks[last]);
  }
  return text;
}

std::string_view namespace_prefix(const SourceLine& source) {
  const auto& lines = lines_of_file(source.file);
  const auto earlier = std::span(lines).first(std::min<size_t>(lines.size(), source.line));
  const auto mentions = [](std::span<const std::string> part, const char* word) {
    return std::ranges::any_of(part, [&](const std::string& line) { return line.find(word) != std::string::npos; });
  };
  const bool opened =
      std::ranges::any_of(earlier, [](auto& line) { return line.starts_with("using namespace AscendC;"); });
  // A header may have opened it.
  return opened || (mentions(lines, "Tensor<") && !mentions(lines, "AscendC")) ? "" : "AscendC::";
}

std::string flag_call(std::string_view api, isa::Flag flag, const SourceLine& where, const std::string& id) {
  return fmt::format("{0}{1}<{0}HardEvent::{2}>({3});", namespace_prefix(where), api,
                     isa::event_name(flag.from, flag.to), id.empty() ? fmt::format("EVENT_ID{}", flag.id) : id);
}

}  // namespace aivsim::checker
