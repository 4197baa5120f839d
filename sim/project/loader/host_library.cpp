#include "sim/project/loader/host_library.h"

#include <nlohmann/json.hpp>

#include "sim/project/loader/child.h"

namespace aivsim::project {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TilingField, name, kind, offset, size, extents, struct_name, members)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AttributeFacts, name, type, has_default, integers, reals, text, lists, version)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CallingFacts, form, version, auto_contiguous, takes_strides, scalar_type,
                                   scalar_type_source)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, name, output, presence, types, formats, initial_values, value_depend,
                                   computed_shape, shape_source, calling)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Definition, name, slots, attributes, kernel_file, entry_name, launch_empty,
                                   has_tiling, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Catalogue, definitions, tiling_classes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TilingResult, shapes, nothing_to_launch, bytes, struct_name, key, block_dim,
                                   workspace_bytes, need_atomic, workspace_file, workspace_line)

namespace {

/// CBOR, unlike JSON, carries infinities and any text.
nlohmann::json ask_child(const std::filesystem::path& library, const std::function<nlohmann::json()>& work,
                         std::string& log) {
  const ChildOutput output = run_in_child(library, [&] {
    const std::vector<uint8_t> reply = nlohmann::json::to_cbor(work());
    return std::string(reply.begin(), reply.end());
  });
  log += output.log;
  return nlohmann::json::from_cbor(output.reply);
}

}  // namespace

Catalogue read_catalogue(const std::filesystem::path& library) {
  // The initializers run again for the tiling, and their output is shown then.
  std::string ignored;
  return ask_child(library, read_registry, ignored).get<Catalogue>();
}

TilingResult compute_tiling(const std::filesystem::path& library, const MatchedCall& matched, std::string& log) {
  const auto work = [&] { return run_tiling(matched); };
  return ask_child(library, work, log).get<TilingResult>();
}

}  // namespace aivsim::project
