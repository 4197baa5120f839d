#include "sim/driver/unsupported.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <fnmatch.h>

#include <array>
#include <span>
#include <sstream>

namespace aivsim {
namespace {

/// `patterns` are shell patterns with spaces between them.
struct Family {
  const char* patterns;
  const char* reason;
};

constexpr const char* cube_reason = "needs the Cube unit, which is not simulated";
constexpr const char* other_chip_reason = "is for other chips than the 910B (A2)";
constexpr const char* framework_reason =
    "belongs to a framework; build with the project's own script, under 'aivsim exec'";
constexpr const char* built_in_reason =
    "is for a built-in operator, and aivsim runs only operators whose source it has: give its folder to 'aivsim exec "
    "--project', or compute this step on the host";
constexpr const char* graph_reason =
    "is for graph mode, which aivsim does not run: call the operator through aclnn, with 'aivsim exec --project'";

constexpr std::array<Family, 9> name_families{{
    {"matmul matmul_tiling Matmul* MatMul* MultiCoreMatmul* BatchMatmul* REGIST_MATMUL* REGIST_CUBE* TCubeTiling "
     "CubeFormat Mmad* Fixpipe* SetFixPipe* SetFixpipe* LoadData* LoadImageToLocal LoadUnzipIndex InitConstValue* "
     "SetFmatrix SetLoadData* SetHF32* SetMMLayout* SetMM*Major SetAippFunctions Conv2D* Conv3D* Conv2d* Conv3d* Gemm* "
     "CubeResGroup* KfcWorkspace mad load_cbuf_to_* copy_matrix_* copy_gm_to_cbuf*",
     cube_reason},
    {"MicroAPI Reg RegTensor MaskReg Simt simt_* __simt_* __simd_* __VEC_SCOPE__ VF_CALL asc_vf_call threadIdx "
     "blockIdx blockDim gridDim dim3 __launch_bounds__ hifloat8_t fp8_* fp4* float8_* Mutex* Nddma* MultiCopy* "
     "NdDma* Subs Divs Ands Ors Neg Prelu Mull AbsSub ExpSub MulsCast "
     "Truncate "
     "Interleave DeInterleave",
     other_chip_reason},
    {"Hccl* hccl* HCCL_* Mc2*", "communicates between chips, which is not simulated"},
    {"vconv_* v*conv_* get_para_base get_coreid get_status get_overflow_status",
     "is not among the intrinsics that aivsim has"},
    {"__aicpu__", "runs on the AI CPU, which is not simulated"},
    {"asc_*", "is not among the functions of the C API that aivsim has"},
    {"aclmdl* aclgrph* aclop*", graph_reason},
    {"aclnn*", "belongs to no operator that 'aivsim exec --project' has installed"},
    {"acl[A-Z]* aclrt* aclprof* ACL_*", "is not among the ACL calls that aivsim has"},
}};

constexpr std::array<Family, 11> header_families{{
    {"*matmul* *conv[23]d* *cube*", cube_reason},
    {"simt_api/* *reg_compute* *micro_api* tensor_api/*", other_chip_reason},
    {"*hccl*", "communicates between chips, which is not simulated"},
    {"c_api/*", "is not among the headers that aivsim has; include c_api/asc_simd.h"},
    {"torch/* torch_npu/* ATen/* pybind11/*", framework_reason},
    {"aclnnop/*", built_in_reason},
    {"aclnn_*",
     "is made from an operator project: give its folder, with op_host and op_kernel, to 'aivsim exec --project'"},
    {"aclrtlaunch_*",
     "is made by ascendc_library for each kernel that is no template: link this target with that library"},
    {"ge/* ge_* all_ops.h *_ops.h", graph_reason},
    {"*context_builder* *context_faker*",
     "fakes a context for op_host, which aivsim has not; run the tiling through 'aivsim exec --project' or a launch "
     "file"},
    {"acl/* aclnn/*", "is not among the ACL headers that aivsim has"},
}};

std::optional<std::string> family_reason(std::span<const Family> families, const std::string& name) {
  for (const Family& family : families) {
    std::istringstream patterns(family.patterns);
    for (std::string pattern; patterns >> pattern;) {
      if (::fnmatch(pattern.c_str(), name.c_str(), 0) == 0) return fmt::format("{} {}", name, family.reason);
    }
  }
  return std::nullopt;
}

bool mentions(const std::string& error, std::initializer_list<const char*> phrases) {
  for (const char* phrase : phrases) {
    if (error.find(phrase) != std::string::npos) return true;
  }
  return false;
}

std::string first_quoted(const std::string& error) {
  const size_t open = error.find('\'') + 1;
  return error.substr(open, error.find('\'', open) - open);
}

std::string own_message(const std::string& error, size_t start) {
  std::string message = error.substr(start);
  if (message.ends_with('"')) message.pop_back();
  return message;
}

/// For errors that name nothing, such as "expected namespace name".
std::optional<std::string> reason_on_line(const SourceLine& place, const Tokens& tokens) {
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].line != place.line || !tokens[i].is_word() || tokens.file_of(i) != place.file) continue;
    const bool is_namespace = tokens.is(i - 1, "namespace") || tokens.is(i - 1, "::") || tokens.is(i + 1, "::");
    if (!is_namespace && !tokens[i].text.starts_with("__")) continue;
    if (auto reason = family_reason(name_families, std::string(tokens[i].text))) return reason;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> unsupported_symbol_reason(const std::string& symbol) {
  if (symbol.starts_with("ge::")) return fmt::format("{} {}", symbol, graph_reason);
  return family_reason(name_families, symbol.substr(0, symbol.find('(')));
}

std::optional<std::string> unsupported_reason(const std::string& error, const SourceLine& place, const Tokens* tokens) {
  constexpr std::string_view ours = "aivsim: ";
  if (const size_t at = error.find(ours); at != std::string::npos) return own_message(error, at + ours.size());
  if (error.ends_with("file not found")) return family_reason(header_families, first_quoted(error));
  if (error.ends_with(": No such file or directory")) {
    return family_reason(header_families, error.substr(0, error.rfind(':')));
  }
  if (mentions(error, {"undeclared identifier", "unknown type name", "no member named", "no template named",
                       "no type named", "was not declared", "has not been declared", "is not a member of",
                       "does not name a", "is not a namespace-name", "there are no arguments to"})) {
    const std::string qualified = first_quoted(error);
    const std::string name = qualified.substr(qualified.rfind(':') + 1);
    // An ACL call that aivsim has lacks only its #include.
    if (name.starts_with("acl") && ::dlsym(RTLD_DEFAULT, name.c_str()) != nullptr) return std::nullopt;
    if (auto reason = family_reason(name_families, name)) return reason;
    if (mentions(error, {"namespace 'AscendC'", "member of 'AscendC'"}) || qualified.starts_with("AscendC::")) {
      return fmt::format("AscendC::{} is not an API that aivsim has", name);
    }
  }
  return tokens != nullptr ? reason_on_line(place, *tokens) : std::nullopt;
}

}  // namespace aivsim
