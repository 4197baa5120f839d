#include "sim/project/loader/tiling_run.h"

#include <deque>

#include "sim/project/loader/child.h"
#include "sim/project/loader/messages.h"
#include "sim/project/runtime/registry.h"

namespace aivsim::project {
namespace {

/// Owns the attributes in the forms that host code reads.
class AttributeStore {
 public:
  const void* add(const AttributeValue& value, AttributeType type) {
    switch (type) {
      case AttributeType::boolean:
        return copy(std::vector<uint8_t>{std::get<bool>(value)});
      case AttributeType::integer:
        return copy(std::vector{std::get<int64_t>(value)});
      case AttributeType::real:
        return copy(std::vector{static_cast<float>(std::get<double>(value))});
      case AttributeType::text:
        return copy(std::get<std::string>(value));
      case AttributeType::booleans:
        return &list_as<uint8_t>(std::get<std::vector<int64_t>>(value));
      case AttributeType::integers:
        return &list_as<int64_t>(std::get<std::vector<int64_t>>(value));
      case AttributeType::reals:
        return &list_as<float>(std::get<std::vector<double>>(value));
      case AttributeType::integer_lists:
        break;
    }
    std::vector<gert::ContinuousVector> rows;
    for (const auto& row : std::get<std::vector<std::vector<int64_t>>>(value)) rows.push_back(list_as<int64_t>(row));
    return &tables_.emplace_back(rows);
  }

 private:
  /// Zeros follow the copy: they end a string, and serve code that reads a Bool as an int.
  template <typename Items>
  const void* copy(const Items& items) {
    const size_t bytes = items.size() * sizeof(items[0]);
    std::vector<uint64_t>& words = storage_.emplace_back(bytes / sizeof(uint64_t) + 1);
    if (bytes > 0) std::memcpy(words.data(), items.data(), bytes);
    return words.data();
  }

  template <typename T, typename U>
  const gert::ContinuousVector& list_as(const std::vector<U>& values) {
    return lists_.emplace_back(copy(std::vector<T>(values.begin(), values.end())), values.size());
  }

  std::deque<std::vector<uint64_t>> storage_;
  std::deque<gert::ContinuousVector> lists_;
  std::deque<gert::ContinuousVectorVector> tables_;
};

gert::Shape to_shape(const std::vector<int64_t>& dims) {
  gert::Shape shape;
  for (const int64_t dim : dims) shape.AppendDim(dim);
  return shape;
}

std::vector<int64_t> to_dims(const gert::Shape& shape) {
  return {&shape[0], &shape[0] + std::min(shape.GetDimNum(), gert::Shape::kMaxDimNum)};
}

/// "... [T = ns::Tiling]" from clang, "... [with T = ns::Tiling]" from g++.
std::string template_argument_in(const std::string& signature) {
  const size_t start = signature.find("T = ");
  if (start == std::string::npos) return "";
  return signature.substr(start + 4, signature.find_first_of(";]", start) - start - 4);
}

class TilingRun {
 public:
  explicit TilingRun(const MatchedCall& matched)
      : matched_(matched), definition_(matched.definition), functions_(registry().functions[definition_.name]) {
    for (const TensorArgument& tensor : matched.call.tensors) shapes_.push_back(tensor.shape);
    for (size_t at = 0; at < matched.attributes.size(); ++at) {
      attributes_.push_back(store_.add(matched.attributes[at], definition_.attributes[at].type));
    }
  }

  TilingResult run() {
    complete_shapes();
    TilingResult result;
    for (const auto& shape : shapes_) result.shapes.push_back(shape.value_or(std::vector<int64_t>{}));
    Node node = make_node();
    const std::vector<gert::Tensor>& outputs = node.outputs.present;
    result.nothing_to_launch =
        !definition_.launch_empty && !outputs.empty() &&
        std::all_of(outputs.begin(), outputs.end(), [](auto& one) { return one.GetShapeSize() == 0; });
    if (!result.nothing_to_launch) tile(node, result);
    return result;
  }

 private:
  Node make_node() const {
    Node node{.name = definition_.name.c_str(), .attributes = gert::RuntimeAttrs(attributes_)};
    for (size_t at = 0; at < definition_.slots.size(); ++at) {
      const Slot& slot = definition_.slots[at];
      NodeTensors& side = slot.output ? node.outputs : node.inputs;
      side.declarations.emplace_back(side.present.size(), matched_.members[at].size());
      for (const size_t member : matched_.members[at]) {
        side.present.emplace_back(
            to_shape(shapes_[member].value_or(std::vector<int64_t>{})),
            gert::CompileTimeTensorDesc(slot.types[matched_.column], slot.formats[matched_.column]),
            slot.value_depend ? matched_.call.tensors[member].data.data() : nullptr);
      }
    }
    return node;
  }

  template <typename Context>
  void call(const char* what, ge::graphStatus (*function)(Context*), Context& context) const {
    const std::string name = fmt::format("{} of {}", what, definition_.name);
    announce_user_code(name);
    const ge::graphStatus status = function(&context);
    if (status == ge::GRAPH_SUCCESS) return;
    fail_at("", "{} {} {}", name, declined_wording,
            status == ge::GRAPH_FAILED ? "GRAPH_FAILED" : std::to_string(status));
  }

  /// The given shapes win, so an InferShape that is not needed does not run.
  void complete_shapes() {
    std::optional<Node> inferred;
    size_t output = 0;
    for (size_t at = 0; at < definition_.slots.size(); ++at) {
      if (!definition_.slots[at].output) continue;
      for (size_t position = 0; position < matched_.members[at].size(); ++position, ++output) {
        const size_t member = matched_.members[at][position];
        if (!shapes_[member]) shapes_[member] = followed_shape(definition_.slots[at], position);
        if (shapes_[member]) continue;
        if (!inferred) inferred = infer(matched_.call.tensors[member]);
        shapes_[member] = known_dims(inferred->outputs.present[output], matched_.call.tensors[member]);
      }
    }
  }

  /// An output has the shape of the input that it follows, or that it overwrites.
  std::optional<std::vector<int64_t>> followed_shape(const Slot& output, size_t position) const {
    for (size_t at = 0; at < definition_.slots.size(); ++at) {
      const Slot& input = definition_.slots[at];
      if (input.output || (input.name != output.shape_source && input.name != output.name)) continue;
      if (position < matched_.members[at].size()) return shapes_[matched_.members[at][position]];
    }
    return std::nullopt;
  }

  Node infer(const TensorArgument& wanted) const {
    if (functions_.infer_shape == nullptr) {
      fail_at(wanted.place, "output {} needs a shape, because {} has no InferShape", wanted.name, definition_.name);
    }
    Node node = make_node();
    for (gert::Tensor& output : node.outputs.present) output.MutableOriginShape() = {};
    gert::InferShapeContext context(node);
    call("InferShape", functions_.infer_shape, context);
    return node;
  }

  static std::vector<int64_t> known_dims(const gert::Tensor& inferred, const TensorArgument& tensor) {
    std::vector<int64_t> dims = to_dims(inferred.GetOriginShape());
    if (std::any_of(dims.begin(), dims.end(), [](int64_t dim) { return dim < 0; })) {
      fail_at(tensor.place, "output {} needs a shape, because InferShape gives it [{}]", tensor.name, list_of(dims));
    }
    return dims;
  }

  void tile(Node& node, TilingResult& result) const {
    if (functions_.tiling == nullptr) {
      fail_at(matched_.call.place,
              "{} has no tiling function: op_host has neither SetTiling nor IMPL_OP_OPTILING for it", definition_.name);
    }
    if (functions_.tiling_parse != nullptr) {
      node.compile_info = functions_.make_compile_info();
      gert::TilingParseContext context(node);
      call("TilingParse", functions_.tiling_parse, context);
    }
    gert::TilingContext context(node);
    call("the tiling function", functions_.tiling, context);

    const gert::TilingData& data = *context.GetRawTilingData();
    if (data.GetDataSize() > data.GetCapacity()) {
      fail_at("", "the tiling function of {} set a data size of {} bytes, above the capacity", definition_.name,
              data.GetDataSize());
    }
    const auto* bytes = static_cast<const uint8_t*>(data.GetData());
    result.bytes.assign(bytes, bytes + data.GetDataSize());
    result.struct_name = template_argument_in(context.aivsim_tiling_signature);
    result.key = context.GetTilingKey();
    result.block_dim = context.GetBlockDim();
    result.workspace_file = context.aivsim_workspace_file;
    result.workspace_line = context.aivsim_workspace_line;
    result.workspace_bytes = context.GetWorkspaceNum() > 0 ? *context.GetWorkspaceSizes(1) : 0;
    result.need_atomic = context.NeedAtomic();
  }

  const MatchedCall& matched_;
  const Definition& definition_;
  const HostFunctions& functions_;
  std::vector<std::optional<std::vector<int64_t>>> shapes_;
  AttributeStore store_;
  std::vector<const void*> attributes_;
};

}  // namespace

TilingResult run_tiling(const MatchedCall& matched) { return TilingRun(matched).run(); }

}  // namespace aivsim::project
