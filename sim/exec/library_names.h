#pragma once

#include <string_view>

namespace aivsim::exec {

/// The toolkit's libraries that builds name after -l. Each stands for libaivsim.so.
inline constexpr std::string_view toolkit_libraries[] = {"acl_op_compiler",
                                                         "acl_op_executor",
                                                         "acl_rt",
                                                         "aclnn_math",
                                                         "aclnn_ops_infer",
                                                         "ascend_dump",
                                                         "ascend_hal",
                                                         "ascendalog",
                                                         "ascendc_acl_stub",
                                                         "ascendc_runtime",
                                                         "ascendcl",
                                                         "c_sec",
                                                         "cpudebug",
                                                         "cpudebug_acl_stub",
                                                         "cpudebug_cceprint",
                                                         "cpudebug_npuchk",
                                                         "cpudebug_stubreg",
                                                         "error_manager",
                                                         "exe_graph",
                                                         "ge_common_base",
                                                         "graph",
                                                         "graph_base",
                                                         "metadef",
                                                         "mmpa",
                                                         "msprofiler",
                                                         "nnopbase",
                                                         "npu_drv",
                                                         "npu_drv_camodel",
                                                         "opapi",
                                                         "opapi_math",
                                                         "opapi_nn",
                                                         "opp_registry",
                                                         "pem_davinci",
                                                         "platform",
                                                         "profapi",
                                                         "register",
                                                         "runtime",
                                                         "runtime_camodel",
                                                         "slog",
                                                         "tikcpp_debug",
                                                         "tikicpulib_cceprint",
                                                         "tikicpulib_npuchk",
                                                         "tikicpulib_stubreg",
                                                         "tiling_api",
                                                         "unified_dlog"};

}  // namespace aivsim::exec
