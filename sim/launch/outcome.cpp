#include "sim/launch/outcome.h"

#include <algorithm>

#include "sim/common/escape.h"
#include "sim/launch/messages.h"
#include "sim/report/terminal.h"

namespace aivsim::launch {
namespace {

constexpr size_t ranges_in_message = 4;
constexpr size_t ranges_in_note = 24;

std::string ranges_text(const std::string& name, const std::vector<Range>& ranges, size_t most) {
  std::vector<std::string> words;
  for (size_t index = 0; index < std::min(ranges.size(), most); ++index) {
    words.push_back(fmt::format("{}[{}..{})", name, ranges[index].begin, ranges[index].end));
  }
  return joined(words) + (ranges.size() > most ? " and " + counted(ranges.size() - most, "more range") : "");
}

std::string quoted_line(const SourceLine& source) {
  const std::vector<std::string>& lines = lines_of_file(source.file);
  if (source.line < 1 || static_cast<size_t>(source.line) > lines.size()) return {};
  const std::string& line = lines[source.line - 1];
  return fmt::format("  {:>5} | {}\n", source.line,
                     report::printable(line.substr(std::min(line.find_first_not_of(" \t"), line.size()))));
}

}  // namespace

Outcome::Outcome(const Operand& output, const std::vector<Operand>& operands, uint64_t address, const WriteLog& log,
                 std::byte background)
    : output_(&output), result_(output.spec.type, *output.spec.shape), background_(background) {
  std::copy_n(reinterpret_cast<const std::byte*>(output.address), result_.bytes.size(), result_.bytes.begin());
  const Range whole{address, address + result_.bytes.size()};
  largest_write_ = log.largest_write_in(whole);
  if (!output.initial) {
    for (const Range gap : log.gaps_in(whole)) untouched_.push_back({gap.begin - address, gap.end - address});
  }
  if (output.expected) {
    tolerance_ = tolerance_for(output, result_, operands);
    mismatch_ = compare(result_, *output.expected, tolerance_);
  }
  const Write* writer = mismatch_ ? log.last_write_to(address + mismatch_->first * result_.type.bytes) : nullptr;
  if (writer != nullptr) writer_ = *writer;
}

std::vector<Range> Outcome::unwritten_elements() const {
  const uint64_t width = result_.type.bytes;
  std::vector<Range> elements;
  for (const Range bytes : untouched_) {
    if (elements.empty() || elements.back().end < bytes.begin / width) elements.push_back({bytes.begin / width, 0});
    elements.back().end = (bytes.end + width - 1) / width;
  }
  return elements;
}

std::optional<Finding> Outcome::unwritten_finding(const SourceLine& entry) const {
  const std::vector<Range> ranges = unwritten_elements();
  if (ranges.empty()) return std::nullopt;
  uint64_t count = 0;
  for (const Range range : ranges) count += range.end - range.begin;

  Finding finding;
  finding.code = isa::Code::unwritten_output;
  finding.message = fmt::format("no core wrote {}: {} of {}", ranges_text(output_->label, ranges, ranges_in_message),
                                count, counted(result_.size(), "element"));
  finding.at.source = entry;
  finding.at.label = fmt::format("`{}` is an output of this kernel", output_->label);
  if (ranges.size() > ranges_in_message) {
    finding.notes.push_back("unwritten: " + ranges_text(output_->label, ranges, ranges_in_note));
  }
  if (result_.shape.size() > 1) {
    finding.notes.push_back(fmt::format("ranges count flat elements; in the shape {} the first is {}",
                                        text_of(result_.shape), element_name(ranges[0].begin)));
  }
  const bool is_tail = ranges.size() == 1 && ranges[0].begin > 0 && ranges[0].end == result_.size();
  const std::string how_to_fill = output_->how_to_fill.empty()
                                      ? fmt::format("give `{}` a `fill` at {}", output_->name, output_->place)
                                      : output_->how_to_fill;
  finding.help = fmt::format(
      "{}; if these elements are meant to keep their values, {}",
      is_tail ? "check that some core takes the remainder" : "check each core's offset and length", how_to_fill);
  return finding;
}

std::string Outcome::element_name(uint64_t index) const {
  return output_->label + (result_.shape.empty() ? "" : text_of(coordinates_of(index, result_.shape)));
}

std::string Outcome::writer_text() const {
  if (writer_) {
    const SourceLine source = line_of(writer_->site);
    std::string text =
        fmt::format("  core {} (block {}) wrote it on {} at {}:{}\n{}", writer_->place.core, writer_->place.block,
                    isa::name_of(writer_->pipe), source.file, source.line, quoted_line(source));
    for (const SourceLine& caller : callers_of(writer_->site)) {
      text += fmt::format("  called from {}:{}\n", caller.file, caller.line);
    }
    if (writer_->atomic && !output_->initial && background_ != std::byte{0}) {
      text += "  note: that copy is atomic, and fresh GM is not zero; the output may need `fill = 0`\n";
    }
    return text;
  }
  return output_->initial ? "  it still holds its initial value\n" : "  no core wrote it\n";
}

std::string Outcome::text(const std::vector<Operand>& others) const {
  const TensorSpec& spec = output_->spec;
  const std::string elements = counted(result_.size(), "element");
  if (!output_->expected) {
    return fmt::format("output {}: not compared, as it has no `expect`, `expect_formula` or `reference`\n",
                       output_->label);
  }
  const std::string tolerances = fmt::format("rtol {}, atol {}", tolerance_.rtol, tolerance_.atol);
  if (!mismatch_) return fmt::format("output {}: right ({}; {})\n", output_->label, elements, tolerances);

  const auto difference_at = [&](uint64_t index) {
    return fmt::format("{} is {}, expected {}", element_name(index), spec.type.show(result_.at(index)),
                       spec.type.show(output_->expected->at(index)));
  };
  std::string text = fmt::format("output {}: wrong in {} of {} ({})\n  first: {}\n{}", output_->label, mismatch_->count,
                                 elements, tolerances, difference_at(mismatch_->first), writer_text());
  if (mismatch_->worst != mismatch_->first) text += fmt::format("  worst: {}\n", difference_at(mismatch_->worst));
  if (mismatch_->last != mismatch_->first) text += fmt::format("  last: {}\n", difference_at(mismatch_->last));
  for (const Operand& other : others) {
    if (other.initial || other.spec.output || background_ == std::byte{0}) continue;
    text += fmt::format("  note: `{}` has no `fill` or `file`, so it starts as NaN or all one bits\n", other.label);
  }
  return text;
}

std::string Outcome::json() const {
  std::string members = fmt::format(R"("name": {}, "status": "{}", "largest_write": {})", json_string(output_->label),
                                    mismatch_           ? "wrong"
                                    : output_->expected ? "right"
                                                        : "not-compared",
                                    largest_write_ / result_.type.bytes);
  if (mismatch_) {
    members += fmt::format(R"(, "wrong": {{"count": {}, "first": {}, "value": "{}", "expected": "{}")",
                           mismatch_->count, mismatch_->first, result_.type.show(result_.at(mismatch_->first)),
                           result_.type.show(output_->expected->at(mismatch_->first)));
    if (writer_) {
      const SourceLine source = line_of(writer_->site);
      members += fmt::format(R"(, "at": {{"file": {}, "line": {}, "block": {}, "core": {}, "pipe": "{}"}})",
                             json_string(source.file), source.line, writer_->place.block, writer_->place.core,
                             isa::name_of(writer_->pipe));
    }
    members += "}";
  }
  return "{" + members + "}";
}

}  // namespace aivsim::launch
