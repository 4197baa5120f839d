// Runs the host side of an operator project (op_host + op_kernel) and builds the kernel that it chooses.
// Everything here throws InputError. Types have NumPy's names ("float32", "bool"), or "bfloat16".
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "aivsim/attribute_type.h"
#include "aivsim/calling_facts.h"
#include "isa/input_error.h"

namespace aivsim::project {

/// In the message for host code that returned a failure, and so turned the call down on purpose.
inline constexpr std::string_view declined_wording = "failed: it returned";

/// The call's tensors or attributes do not fit the OpDef.
class UnfitCall : public InputError {
 public:
  using InputError::InputError;
};

enum class Presence : uint8_t { required, optional, dynamic };

/// An input or output of an OpDef.
struct TensorDeclaration {
  std::string name;
  Presence presence = Presence::required;
  /// Entry k of every tensor of the operator makes its variant k; no other mix exists.
  std::vector<std::string> dtypes;
  /// The host code reads this input's values.
  bool value_depend = false;
  /// Only the kernel knows this output's shape.
  bool computed_shape = false;
  CallingFacts calling;
};

/// Numbers are converted to the declared type where that loses nothing. A list of booleans is a list of 0 and 1.
using AttributeValue = std::variant<bool, int64_t, double, std::string, std::vector<int64_t>, std::vector<double>,
                                    std::vector<std::vector<int64_t>>>;

struct AttributeDeclaration {
  std::string name;
  AttributeType type = AttributeType::integer;
  /// Unset if the attribute must be given.
  std::optional<AttributeValue> default_value;
  /// The first version of the aclnn call that has it.
  uint32_t version = 0;
};

struct Operator {
  std::string name;
  std::vector<TensorDeclaration> inputs;
  /// An output that is named like an input is computed in place: give it that input's address.
  std::vector<TensorDeclaration> outputs;
  std::vector<AttributeDeclaration> attributes;
  /// "CMakeLists.txt:12" if the project's build turns auto-sync off for this kernel.
  std::string auto_sync_off_at;
};

/// A tensor of one call. An absent optional one is left out, and a dynamic list repeats its name.
struct TensorArgument {
  std::string name;
  bool output = false;
  std::string dtype;
  /// An output without one gets it from InferShape.
  std::optional<std::vector<int64_t>> shape;
  /// Needed only for a `value_depend` input. Must stay valid during `prepare`.
  std::span<const std::byte> data;
  /// "launch.toml:12", which starts a message about this tensor. The other `place` members are alike.
  std::string place;
};

struct AttributeArgument {
  std::string name;
  AttributeValue value;
  std::string place;
};

/// Replaces a field after the tiling function ran.
struct TilingOverride {
  /// "tile", "inner.rows" or "sizes[2]".
  std::string field;
  std::variant<__int128, double> value;
  std::string place;
};

struct OperatorCall {
  /// May be empty where the project has one operator.
  std::string operator_name;
  /// In any order, except within a dynamic list.
  std::vector<TensorArgument> tensors;
  std::vector<AttributeArgument> attributes;
  std::vector<TilingOverride> overrides;
  std::string place;
  /// The caller turns auto-sync off where `Operator::auto_sync_off_at` says so, and needs no warning.
  bool follows_build = false;
};

/// What the host code decided for one tensor of the call.
struct PreparedTensor {
  std::vector<int64_t> shape;
  /// The OpDef's InitValue: every element of this output holds it before the launch, and counts as written.
  /// In decimal, which keeps all bits of any type.
  std::optional<std::string> initial_value;
};

/// The names under which a launch asks for these allocations.
inline constexpr std::string_view workspace_name = "workspace";
inline constexpr std::string_view computed_shapes_name = "output shapes";
/// For each output with a computed shape, that allocation has a rank and up to 8 dimensions.
inline constexpr size_t words_of_computed_shape = 9;

/// Makes a GM allocation of `bytes` (perhaps 0) that starts with `contents`, and returns its address, never null.
using GmAllocator =
    std::function<uint8_t*(const std::string& name, uint64_t bytes, std::span<const std::byte> contents)>;

struct PreparedLaunch {
  /// One for each of OperatorCall::tensors.
  std::vector<PreparedTensor> tensors;
  /// Every attribute, with the defaults filled in.
  std::map<std::string, AttributeValue> attributes;

  /// After the overrides.
  std::vector<std::byte> tiling;
  /// A JSON object of the fields, in their order.
  std::string tiling_json;
  uint64_t tiling_key = 0;
  uint32_t block_dim = 0;
  /// As the tiling function asked, with the system's part.
  uint64_t workspace_bytes = 0;
  /// Where it asked; line 0 if it did not.
  std::string workspace_file;
  int workspace_line = 0;
  /// What the host code printed, and logged as a warning or an error.
  std::string log;
  /// All outputs are empty, so the framework launches nothing; no tiling ran, and `bind` is unset.
  bool nothing_to_launch = false;

  /// The sources and headers of both sides.
  std::set<std::filesystem::path> files_read;
  std::string entry_name;
  std::string entry_file;
  int entry_line = 0;

  /// Takes the GM address of each of OperatorCall::tensors, allocates the workspace, the tiling and the tables of
  /// dynamic lists, and returns the kernel for LaunchRequest. The kernel's code stays loaded for the process's life.
  std::function<std::function<void()>(std::span<uint8_t* const> addresses, const GmAllocator& allocate)> bind;
};

struct ProjectSources {
  /// Holds op_host/ and op_kernel/. Findings name files by this spelling.
  std::filesystem::path folder;
  /// NAME or NAME=VALUE, for both sides.
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> include_folders;
  /// Texts that stand in for the kernel's files, by canonical path.
  std::map<std::filesystem::path, std::string> replaced_files;
  /// If set, the other operators of the project may be left out, and then need not compile.
  std::string operator_name;
};

bool is_operator_project(const std::filesystem::path& folder);

/// The user's host code runs in child processes, so that its crashes and endless loops become messages.
class OperatorProject {
 public:
  /// Compiles op_host and reads its OpDefs. Needs no Simulation.
  explicit OperatorProject(ProjectSources sources);
  ~OperatorProject();

  /// Never empty.
  const std::vector<Operator>& operators() const;
  /// An empty name means the only one.
  const Operator& find(const std::string& name, const std::string& place) const;

  /// Checks the call against the OpDef, runs InferShape and the tiling function for the chip of
  /// Simulation::instance(), and compiles the kernel for these types and this key. Tilings and kernels are remembered,
  /// so sources that have changed need a new OperatorProject. For one thread at a time.
  PreparedLaunch prepare(const OperatorCall& call) const;

  /// Fills the cache with up to `most` of the kernels that calls may need, in parallel. Errors wait for those calls.
  void compile_ahead(size_t most) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace aivsim::project
