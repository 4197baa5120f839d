#include "sim/report/line_dumper.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/input_error.h"
#include "models/chip_parameters.h"
#include "sim/common/files.h"
#include "sim/report/quote.h"
#include "sim/report/terminal.h"
#include "sim/source/code.h"

namespace aivsim::report {
namespace {

/// Of tensors in one launch. Each byte takes about twenty here.
constexpr uint64_t most_dumped_bytes = 16 << 20;

/// "xGm[at]" gives "xGm".
std::string name_for_a_file(const std::string& tensor) {
  const std::string name(tensor.begin(), std::ranges::find_if(tensor, [](unsigned char letter) {
                           return std::isalnum(letter) == 0 && letter != '_' && letter != '.';
                         }));
  return name.empty() ? "tensor" : name;
}

}  // namespace

LineDumper::LineDumper(const std::vector<std::string>& requests, std::filesystem::path folder,
                       const models::GmSpace& gm)
    : folder_(std::move(folder)), gm_(gm) {
  for (const std::string& text : requests) requests_.push_back({DumpRequest::parse(text)});
}

void LineDumper::on_launch_begin(const models::LaunchInfo& info) {
  ++launch_;
  kernel_ = info.kernel;
  buffers_.assign(models::max_cores, {});
  calls_.clear();
  kept_bytes_ = 0;
  is_full_ = false;
}

void LineDumper::on_new_buffer(models::Place place, const isa::Buffer& buffer) {
  std::vector<isa::Buffer>& buffers = buffers_[place.core];
  if (buffer.id >= buffers.size()) buffers.resize(buffer.id + 1);
  buffers[buffer.id] = buffer;
}

const std::vector<LineDumper::Request*>& LineDumper::requests_at(isa::SiteId id) {
  const auto [known, is_new] = by_site_.try_emplace(id);
  if (!is_new) return known->second;
  const isa::Site& site = isa::site_of(id);
  for (Request& request : requests_) {
    if (!names_file(request.place.file, site.file)) continue;
    request.working_lines.insert(site.line);
    if (request.place.line == site.line) known->second.push_back(&request);
  }
  return known->second;
}

LineDumper::Call* LineDumper::call_of(models::Place place, const isa::Instruction& instruction) {
  const CallKey key{place.block, instruction.turn, instruction.site};
  for (Request* request : requests_at(instruction.site)) {
    if (!request->rounds.contains(instruction.turn) || (request->launches && !request->launches->contains(launch_)) ||
        (request->blocks && !request->blocks->contains(place.block))) {
      continue;
    }
    if (!request->launches) request->launches = {launch_, launch_};
    // Which block comes first is a matter of timing, so the lowest one wins in the end.
    if (!request->blocks && place.block > request->lowest_block) continue;
    request->lowest_block = place.block;
    request->has_shown = true;
    if (kept_bytes_ >= most_dumped_bytes && !calls_.contains(key)) {
      is_full_ = true;
      return nullptr;
    }
    return &calls_.try_emplace(key, Call{calls_.size()}).first->second;
  }
  return nullptr;
}

DumpedTensor* LineDumper::tensor_of(Call& call, models::Place place, isa::SiteId site, isa::Access access) {
  std::optional<isa::Buffer> buffer;
  if (access.buffer != isa::no_buffer) buffer = buffers_[place.core][access.buffer];
  if (isa::site_of(site).kind == isa::CallKind::composite) {
    if (access.space == isa::Space::ub && (!buffer || buffer->kind == isa::BufferKind::scratch)) return nullptr;
    access.operand = 0;
  }
  const auto identity = [](const isa::Access& each) {
    return std::tuple(each.space, each.writes(), each.type, each.operand, each.buffer);
  };
  for (Operand& operand : call.operands) {
    if (identity(operand.values.access()) == identity(access)) return &operand.values;
  }
  return &call.operands.emplace_back(Operand{DumpedTensor(access), buffer}).values;
}

void LineDumper::keep(models::Place place, const isa::Instruction& instruction, models::Memories memories,
                      bool writes) {
  Call* call = call_of(place, instruction);
  if (call == nullptr) return;
  const bool is_composite = isa::site_of(instruction.site).kind == isa::CallKind::composite;
  call->written_in_ub.resize(is_composite ? isa::ub_capacity : 0);
  for (const isa::Access& access : instruction.accesses) {
    const bool in_ub = access.space == isa::Space::ub;
    // GM's pages are open only once the copy has run, and a load leaves them as they were.
    if ((access.writes() || !in_ub) != writes) continue;
    DumpedTensor* tensor = tensor_of(*call, place, instruction.site, access);
    const models::GmAllocation* allocation = in_ub ? nullptr : gm_.find(access.bytes.address);
    if (tensor == nullptr || (!in_ub && allocation == nullptr)) continue;
    for (uint32_t piece = 0; piece < access.bytes.count; ++piece) {
      const uint64_t begin = access.bytes.piece(piece);
      for (uint64_t at = begin; at < begin + access.bytes.length; ++at, ++kept_bytes_) {
        if (!in_ub) {
          if (at < allocation->padded_end()) tensor->add(at, *gm_.pointer_to(at), true);
        } else if (!is_composite || writes || !call->written_in_ub[at]) {
          tensor->add(at, *memories.ub.at(at), memories.ub.is_defined(at));
          if (is_composite && writes) call->written_in_ub[at] = true;
        }
      }
    }
  }
}

void LineDumper::before_values_move(models::Place place, const isa::Instruction& instruction,
                                    models::Memories memories) {
  keep(place, instruction, memories, false);
}

void LineDumper::after_values_move(models::Place place, const isa::Instruction& instruction,
                                   models::Memories memories) {
  keep(place, instruction, memories, true);
}

void LineDumper::on_scalar_value(models::Place place, const isa::Instruction& instruction, const void* value) {
  const isa::Access& access = instruction.accesses.front();
  Call* call = call_of(place, instruction);
  if (call == nullptr) return;
  const bool follows_writes =
      access.space == isa::Space::ub && isa::site_of(instruction.site).kind == isa::CallKind::composite;
  if (follows_writes) call->written_in_ub.resize(isa::ub_capacity);
  DumpedTensor* tensor = tensor_of(*call, place, instruction.site, access);
  for (uint64_t index = 0; tensor != nullptr && index < access.bytes.length; ++index, ++kept_bytes_) {
    const uint64_t at = access.bytes.address + index;
    if (follows_writes && access.writes()) call->written_in_ub[at] = true;
    if (!follows_writes || access.writes() || !call->written_in_ub[at])
      tensor->add(at, static_cast<const uint8_t*>(value)[index], true);
  }
}

std::string LineDumper::call_text(const CallKey& key, Call& call) {
  const auto [block, round, site] = key;
  const SourceLine source = line_of(site);
  std::string text = fmt::format("dump {}: {} in launch {} ({}), block {}, round {}\n", full_place(source),
                                 isa::site_of(site).api, launch_, printable(kernel_), block, round);
  if (const auto line = quoted_line(source)) text += fmt::format("  | {}\n", trimmed(*line));
  if (const auto callers = callers_of(site); !callers.empty())
    text += fmt::format("  called from {}\n", full_place(callers.front()));

  std::erase_if(call.operands, [](const Operand& operand) { return operand.values.empty(); });
  std::ranges::stable_sort(call.operands, {}, [](const Operand& each) {
    return std::pair(each.values.access().writes(), each.values.access().operand);
  });
  for (Operand& operand : call.operands) {
    DumpedTensor& values = operand.values;
    values.finish();
    const isa::Access& access = values.access();
    const models::GmAllocation* allocation = access.space == isa::Space::gm ? gm_.find(values.begin()) : nullptr;
    const uint64_t start = allocation != nullptr ? allocation->users_start()
                           : operand.buffer      ? operand.buffer->address
                                                 : 0;
    const std::string home = allocation != nullptr ? allocation->title()
                             : operand.buffer      ? "`" + buffer_name(*operand.buffer) + "`"
                                                   : "UB";
    const std::string name = tensor_text(site, access.operand);
    text += printable(fmt::format("  {} {}{}, from element {} of {}", access.writes() ? "writes" : "reads",
                                  name.empty() ? "" : name + ": ", values.shape_text(),
                                  static_cast<int64_t>(values.begin() - start) * 8 / isa::bits_of(access.type), home)) +
            "\n";
    text += values.values_text();
    if (folder_.empty()) continue;
    const std::string stem =
        fmt::format("{}_{}_launch{}_block{}_round{}_{}_{}", std::filesystem::path(source.file).stem().string(),
                    source.line, launch_, block, round, access.writes() ? "out" : "in",
                    name_for_a_file(name.empty() && operand.buffer ? buffer_name(*operand.buffer) : name));
    std::string file = stem + ".npy";
    for (int copy = 2; !file_names_.insert(file).second; ++copy) file = fmt::format("{}_{}.npy", stem, copy);
    try {
      std::error_code told_by_write_file;
      std::filesystem::create_directories(folder_, told_by_write_file);
      write_file(folder_ / file, values.npy());
      text += fmt::format("{:11}saved as {}\n", "", printable(file));
    } catch (const InputError& error) {
      text += fmt::format("error: {}\n", error.what());
      has_failed_ = true;
    }
  }
  return text + "\n";
}

std::string LineDumper::take_text() {
  std::vector<std::pair<CallKey, Call>> calls;
  for (auto& entry : calls_) {
    const uint32_t block = std::get<0>(entry.first), round = std::get<1>(entry.first);
    const auto wants = [&](const Request* request) {
      return request->rounds.contains(round) && request->launches && request->launches->contains(launch_) &&
             (request->blocks ? request->blocks->contains(block) : block == request->lowest_block);
    };
    if (std::ranges::any_of(requests_at(std::get<2>(entry.first)), wants))
      calls.emplace_back(entry.first, std::move(entry.second));
  }
  calls_.clear();
  std::ranges::sort(calls, {}, [](auto& call) {
    return std::tuple(std::get<0>(call.first), std::get<1>(call.first), call.second.order);
  });
  std::string text;
  for (auto& [key, call] : calls) text += call_text(key, call);
  if (is_full_)
    text += fmt::format("--dump stopped after {} MB of launch {}; choose fewer blocks or rounds\n",
                        most_dumped_bytes >> 20, launch_);
  return text;
}

std::vector<std::string> LineDumper::unmet_requests() const {
  std::vector<std::string> notes;
  for (const Request& request : requests_) {
    if (request.has_shown) continue;
    const std::set<int>& lines = request.working_lines;
    std::string why = "no kernel read or wrote a tensor in a file of that name";
    if (lines.contains(request.place.line)) {
      why = "the line did not run in those launches, blocks and rounds";
    } else if (!lines.empty()) {
      const int nearest =
          *std::ranges::min_element(lines, {}, [&](int line) { return std::abs(line - request.place.line); });
      why = fmt::format("no API call on that line read or wrote a tensor; the nearest that did is at line {}", nearest);
    }
    notes.push_back(fmt::format("--dump {} showed nothing: {}.", printable(request.text), why));
  }
  return notes;
}

}  // namespace aivsim::report
