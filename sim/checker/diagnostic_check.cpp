#include "sim/checker/diagnostic_check.h"

#include <fmt/core.h>

namespace aivsim::checker {
namespace {

std::string table_of(const std::vector<BufferState>& buffers) {
  std::string table =
      fmt::format("the buffers so far:\n  {:>7}  {:>7}  {:<8}  {}", "address", "bytes", "position", "buffer");
  for (const BufferState& state : buffers) {
    if (!state.is_live() &&
        (state.buffer.kind != isa::BufferKind::pool || state.last_change == isa::BufferChange::retired)) {
      continue;
    }
    const isa::Buffer& buffer = state.buffer;
    table += fmt::format("\n  {:>7}  {:>7}  {:<8}  {} (line {})", buffer.address, buffer.bytes, buffer.position,
                         buffer_name(buffer), line_of(buffer.site).line);
  }
  return table;
}

/// Shows who holds the buffers of the queue that a failed call names.
void show_queue(const std::vector<BufferState>& buffers, isa::SiteId call, Finding& finding) {
  const std::string queue = tensor_text(call, 0);
  for (const BufferState& state : buffers) {
    if (state.buffer.kind != isa::BufferKind::queue || !state.is_live()) continue;
    const std::string name = buffer_name(state.buffer);
    if (name != queue && !name.starts_with(queue + '[')) continue;
    const auto change = static_cast<size_t>(state.last_change);
    const char* verb = std::array{"made", "retired", "allocated", "enqueued", "dequeued", "freed"}[change];
    finding.related.push_back({line_of(state.changed_at), fmt::format("`{}` was last {} here", name, verb)});
  }
}

}  // namespace

void DiagnosticCheck::on_diagnostic(Place place, const isa::Diagnostic& diagnostic) {
  context_.log.add(diagnostic.code, {place, diagnostic.site, diagnostic.pipe}, [&](Finding& finding) {
    finding.message = diagnostic.message;
    finding.help = diagnostic.help;
    if (finding.at.source.line == 0) finding.at.source = line_of(entry_);

    const auto& buffers = context_.buffers.of(place.core);
    if (diagnostic.code == isa::Code::ub_overflow && !buffers.empty()) finding.notes.push_back(table_of(buffers));
    if (diagnostic.code == isa::Code::queue_misuse) show_queue(buffers, diagnostic.site, finding);
    if (diagnostic.code == isa::Code::uninitialized) {
      const std::string tensor = tensor_text(diagnostic.site, 1);
      if (!tensor.empty()) finding.at.label = fmt::format("part of `{}` derives from unwritten UB", tensor);
    }
  });
}

}  // namespace aivsim::checker
