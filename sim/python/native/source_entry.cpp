// aivsim.kernel: an entry of plain sources.
#include <algorithm>
#include <cstring>

#include "aivsim/entry_table.h"
#include "sim/launch/messages.h"
#include "sim/launch/struct_check.h"
#include "sim/python/native/call.h"
#include "sim/python/native/session.h"
#include "sim/python/native/watched_files.h"

namespace aivsim::python {
namespace {

/// Launch code starts its messages with a place, which Python replaces with a traceback.
constexpr const char* no_place = "aivsim.kernel:1";

class LoadedKernel {
 public:
  LoadedKernel(const CompileRequest& request, const std::string& wanted) {
    const auto began = WatchedFiles::Clock::now();
    const size_t name_end = std::min(wanted.find_first_of("< "), wanted.size());
    entry_ = launch::choose_entry(request, wanted.substr(0, name_end), no_place);
    if (entry_.is_template && name_end == wanted.size()) {
      launch::reject(no_place, "`{0}` is a template; give its arguments, as in \"{0}<float>\"", entry_.name);
    }
    const launch::LoadedEntry loaded = launch::load_entry(request, entry_, wanted.substr(name_end), no_place);
    table_ = &loaded.table;
    entry_.parameters.resize(table_->count);
    signatures_ = entry_.parameters_in(loaded.product.signatures);
    signatures_.resize(table_->count);
    values_.resize(table_->count);
    pointers_.resize(table_->count);
    files.add(loaded.product.files_read, began);
  }

  std::string description() const {
    report::JsonWriter json;
    json.object([&] {
      json.member("name", entry_.name);
      json.member("signature", entry_.signature());
      json.key("parameters").array([&] {
        for (size_t index = 0; index < table_->count; ++index) json.object([&] { describe_parameter(json, index); });
      });
    });
    return json.take_text();
  }

  void check_struct(size_t index, launch::StructSpec fields) const {
    launch::check_struct({name_of(index), no_place, std::move(fields)}, signatures_[index].layouts);
  }

  const RecordHandle* run(const char* keywords, uint32_t blocks, Buffer* given) {
    const std::span buffers(given, table_->count);
    place(buffers);
    const auto has_size = [](const launch::Operand& operand, uint64_t bytes) { return operand.bytes() == bytes; };
    if (!call_ || keywords != keywords_ || blocks != blocks_ || call_->placements() != placements_ ||
        !std::ranges::equal(call_->operands(), sizes_, has_size)) {
      Session::instance().use(keywords);
      keywords_ = keywords;
      blocks_ = blocks;
      call_.emplace(keywords, kernel(), operands(), placements_);
    }
    for (size_t index = 0; index < buffers.size(); ++index) {
      values_[index] =
          table_->parameters[index].is_pointer ? static_cast<void*>(&pointers_[index]) : buffers[index].data;
    }
    return call_->run(buffers);
  }

  WatchedFiles files;

 private:
  std::string name_of(size_t index) const {
    const std::string& name = entry_.parameters[index].name;
    return name.empty() ? fmt::format("argument {}", index + 1) : name;
  }

  void describe_parameter(report::JsonWriter& json, size_t index) const {
    const launch::ParameterType type = table_->parameters[index];
    json.member("name", name_of(index));
    json.member("is_pointer", type.is_pointer);
    json.member("bytes", type.bytes);
    const auto own_type = launch::element_type_of({.kind = type.kind, .bytes = type.bytes});
    json.member("dtype", own_type ? own_type->name() : "");
    json.key("taken_as").array([&] {
      for (const ValueLayout& layout : signatures_[index].layouts) {
        const auto taken = launch::element_type_of(layout);
        json.value(taken ? taken->name() : "");
      }
    });
  }

  /// Arguments that overlap in the host's memory share an allocation, as they would on the device.
  void place(std::span<const Buffer> buffers) {
    order_.clear();
    for (size_t index = 0; index < buffers.size(); ++index) {
      if (table_->parameters[index].is_pointer && buffers[index].data != nullptr) order_.push_back(index);
    }
    std::ranges::sort(order_, {}, [&](size_t index) { return std::pair(buffers[index].data, index); });
    placements_.assign(buffers.size(), {});
    extents_.clear();
    for (const size_t index : order_) {
      const Buffer& buffer = buffers[index];
      if (extents_.empty() || buffer.data >= extents_.back().end) extents_.push_back({buffer.data, buffer.data});
      extents_.back().end = std::max(extents_.back().end, buffer.data + buffer.bytes);
      placements_[index] = {extents_.size() - 1, static_cast<uint64_t>(buffer.data - extents_.back().begin)};
    }
    // GM follows the order of the arguments, and not the host's addresses, which differ from call to call.
    sizes_.clear();
    for (Placement& placement : placements_) {
      if (!placement.operand) continue;
      Extent& extent = extents_[*placement.operand];
      if (!extent.operand) {
        extent.operand = sizes_.size();
        sizes_.push_back(extent.end - extent.begin);
      }
      placement.operand = extent.operand;
    }
  }

  std::vector<launch::Operand> operands() const {
    std::vector<launch::Operand> operands;
    for (size_t index = 0; index < placements_.size(); ++index) {
      if (placements_[index].operand != operands.size()) continue;
      const launch::Shape shape{static_cast<int64_t>(sizes_[operands.size()])};
      operands.push_back(
          {.name = name_of(index), .label = name_of(index), .place = no_place, .spec = {.shape = shape}});
    }
    return operands;
  }

  launch::Kernel kernel() {
    launch::Kernel kernel{.name = entry_.name, .entry = {entry_.file, entry_.line}};
    kernel.settings.block_dim = blocks_;
    kernel.settings.vector_only = entry_.vector_only;
    kernel.bind = [this](const std::vector<launch::Operand>& operands, launch::DeviceMemory&,
                         isa::LaunchSettings& settings) -> std::function<void()> {
      for (size_t index = 0; index < placements_.size(); ++index) {
        const Placement& placement = placements_[index];
        pointers_[index] = placement.operand ? operands[*placement.operand].address + placement.offset : nullptr;
        if (launch::lower_case(name_of(index)) == "workspace") settings.workspace = pointers_[index];
      }
      return [this] { table_->call(values_.data()); };
    };
    return kernel;
  }

  struct Extent {
    std::byte* begin;
    std::byte* end;
    std::optional<size_t> operand;
  };

  launch::SourceEntry entry_;
  const launch::EntryTable* table_ = nullptr;
  std::vector<ParameterSignature> signatures_;

  // Of the latest call.
  std::string keywords_;
  uint32_t blocks_ = 0;
  std::vector<size_t> order_;
  std::vector<Extent> extents_;
  std::vector<uint64_t> sizes_;
  std::vector<Placement> placements_;
  std::vector<uint8_t*> pointers_;
  std::vector<void*> values_;
  std::optional<Call> call_;
};

}  // namespace

AIVSIM_EXPORT void* aivsim_load_kernel(const char* sources, const char* name, const char* defines,
                                       const char* include_folders) {
  return guarded([&] {
    CompileRequest request{.defines = split_list(defines), .shared = true, .with_signatures = true};
    for (const std::string& source : split_list(sources)) request.sources.emplace_back(source);
    for (const std::string& folder : split_list(include_folders)) request.include_folders.emplace_back(folder);
    return new LoadedKernel(request, name);
  });
}

AIVSIM_EXPORT const char* aivsim_describe_kernel(void* kernel) {
  return hand_over(static_cast<LoadedKernel*>(kernel)->description());
}

AIVSIM_EXPORT bool aivsim_kernel_was_edited(void* kernel) {
  return static_cast<LoadedKernel*>(kernel)->files.any_changed();
}

/// `members` lists the name, type, offset and count of each number or array in a struct of so many bytes.
AIVSIM_EXPORT bool aivsim_check_struct(void* kernel, uint64_t parameter, uint64_t bytes, const char* members) {
  return guarded([&] {
    // Zeros would pass as any type.
    launch::StructSpec fields{.bytes = std::vector(bytes, std::byte{1})};
    const std::vector<std::string> words = split_list(members);
    for (size_t at = 0; at + 3 < words.size(); at += 4) {
      const auto type = launch::element_type_named(words[at + 1]);
      if (type)
        fields.members.push_back({words[at], no_place, *type, std::stoul(words[at + 2]), std::stoul(words[at + 3])});
    }
    static_cast<LoadedKernel*>(kernel)->check_struct(parameter, std::move(fields));
    return true;
  });
}

/// Takes a Buffer for each parameter. `notable` gets what Call::run returns.
AIVSIM_EXPORT bool aivsim_launch_kernel(void* kernel, const char* keywords, uint32_t blocks, Buffer* buffers,
                                        const RecordHandle** notable) {
  return guarded([&] {
    const auto held = lock_simulation();
    *notable = static_cast<LoadedKernel*>(kernel)->run(keywords, blocks, buffers);
    return true;
  });
}

}  // namespace aivsim::python
