// Turns the diagnostics of the lowerings and models into findings.
#include <fmt/core.h>

#include "sim/checker/check.h"
#include "sim/checker/extent.h"

namespace aivsim::checker {
namespace {

std::string table_of(const std::vector<BufferState>& buffers, const SourceLine& here) {
  std::string table =
      fmt::format("the buffers so far:\n  {:>7}  {:>7}  {:<8}  {}", "address", "bytes", "position", "buffer");
  for (const BufferState& state : buffers) {
    if (!state.is_live() &&
        (state.buffer.kind != isa::BufferKind::pool || state.last_change == isa::BufferChange::retired)) {
      continue;
    }
    const isa::Buffer& buffer = state.buffer;
    table += fmt::format("\n  {:>7}  {:>7}  {:<8}  {} ({})", buffer.address, buffer.bytes, buffer.position,
                         buffer_name(buffer), line_phrase(line_of(buffer.site), here));
  }
  return table;
}

class DiagnosticCheck final : public Check {
 public:
  using Check::Check;

  void on_launch_begin(const models::LaunchInfo& info) override {
    entry_ = info.entry;
    context_.block_dim = info.settings.block_dim;
  }
  void on_diagnostic(Place place, const isa::Diagnostic& diagnostic) override;

 private:
  void word_unwritten(Place place, const isa::Diagnostic& diagnostic, Finding& finding) const;

  isa::SiteId entry_ = isa::no_site;
};

void DiagnosticCheck::on_diagnostic(Place place, const isa::Diagnostic& diagnostic) {
  const Occurrence at{place, diagnostic.site, diagnostic.pipe, isa::no_instruction, diagnostic.turn};
  context_.log.add(diagnostic.code, at, [&](Finding& finding) {
    finding.message = diagnostic.message;
    finding.help = diagnostic.help;
    if (finding.at.source.line == 0) finding.at.source = line_of(entry_);

    const auto& buffers = context_.buffers.of(place.core);
    if (diagnostic.code == isa::Code::ub_overflow && !buffers.empty()) {
      finding.notes.push_back(table_of(buffers, finding.at.source));
    }
    if (!diagnostic.access) return;
    const isa::Access& access = *diagnostic.access;
    const Touch touch = touch_of(isa::no_instruction, diagnostic.site, diagnostic.pipe, access);
    const bool has_wrapped = access.space == isa::Space::ub && access.bytes.address > INT32_MAX;
    if (!has_wrapped)
      finding.at.label = context_.words_for(place, access.space, touch, access.bytes.address, access.bytes.end()).label;
    if (const BufferState* state = context_.buffers.find(place.core, access.buffer)) {
      finding.related.push_back(origin_of(state->buffer));
    }
    if (diagnostic.code == isa::Code::out_of_bounds && access.space == isa::Space::gm &&
        context_.gm.contains(context_.gm.pointer_to(access.bytes.address))) {
      if (const auto* allocation = context_.gm.nearest_below(access.bytes.address))
        point_at_workspace_size(*allocation, finding);
    }
    if (diagnostic.unwritten) word_unwritten(place, diagnostic, finding);
    if (diagnostic.code == isa::Code::out_of_bounds && access.bytes.count > 1) {
      finding.notes.push_back(extent_of_pieces(access.bytes, diagnostic.pipe));
    }
  });
}

void DiagnosticCheck::word_unwritten(Place place, const isa::Diagnostic& diagnostic, Finding& finding) const {
  const auto& [site, pipe, access] = *diagnostic.unwritten;
  const std::string line = line_phrase(line_of(site), finding.at.source);
  if (access.writes()) {
    finding.related.push_back(related_call(site, "leaves its padding unset"));
    finding.notes.push_back(fmt::format("they come from the padding of the copy at {}, which has no set value", line));
    return;
  }
  std::string name = "UB";
  uint64_t start = 0;
  if (const models::GmAllocation* allocation =
          access.space == isa::Space::gm ? context_.gm.find(access.bytes.address) : nullptr) {
    name = allocation->title();
    start = access.bytes.address >= allocation->users_start() ? allocation->users_start() : allocation->address;
  } else if (const BufferState* state = context_.buffers.find(place.core, access.buffer);
             state != nullptr && state->buffer.address <= access.bytes.address) {
    name = fmt::format("`{}`", buffer_name(state->buffer));
    start = state->buffer.address;
    if (access.buffer != diagnostic.access->buffer) finding.related.push_back(origin_of(state->buffer));
  }
  const std::string bytes =
      fmt::format("bytes [{}..{}) of {}", access.bytes.address - start, access.bytes.end() - start, name);
  finding.notes.insert(finding.notes.begin(), fmt::format("{} reads {}, which nobody has written", line, bytes));
  if (site != diagnostic.site)
    finding.related.push_back(related_call(site, fmt::format("{} brings in unwritten {}", actor(pipe), bytes)));
}

const Registration<DiagnosticCheck> diagnostic_registration;

}  // namespace
}  // namespace aivsim::checker
