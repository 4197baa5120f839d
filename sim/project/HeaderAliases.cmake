# The operator libraries reach op_common/op_host/NAME also as op_host/NAME and as NAME.
function(aivsim_library_aliases header)
  foreach(name IN LISTS ARGN)
    set(aliases op_common/op_host/${name} op_host/${name} ${name})
    list(REMOVE_ITEM aliases ${header})
    aivsim_header_aliases(${header} ${aliases})
  endforeach()
endfunction()

aivsim_header_aliases(register/op_def_registry.h register/op_def.h register/op_config_registry.h)
aivsim_header_aliases(register/op_impl_registry.h register/device_op_impl_registry.h register/register.h)
aivsim_header_aliases(exe_graph/runtime/shape.h exe_graph/runtime/storage_shape.h runtime/storage_shape.h)
aivsim_header_aliases(exe_graph/runtime/runtime_tensor.h exe_graph/runtime/tensor.h exe_graph/runtime/storage_format.h)
aivsim_header_aliases(exe_graph/runtime/runtime_attrs.h exe_graph/runtime/continuous_vector.h)
aivsim_header_aliases(exe_graph/runtime/tiling_context.h
  exe_graph/runtime/tiling_parse_context.h exe_graph/runtime/tiling_data.h exe_graph/runtime/kernel_run_context.h
  runtime/tiling_context.h)
aivsim_header_aliases(exe_graph/runtime/infer_shape_context.h
  exe_graph/runtime/infer_datatype_context.h exe_graph/runtime/infer_shape_range_context.h runtime/infer_shape_context.h)
aivsim_header_aliases(graph/operator_reg.h graph/operator.h)
aivsim_header_aliases(graph/error_codes.h graph/ge_error_codes.h)
aivsim_header_aliases(platform/platform_info.h platform/platform_info_def.h)
aivsim_header_aliases(ascendc/host_api/tiling/template_argument.h
  tiling/template_argument.h utils/tiling/template_argument.h)
aivsim_header_aliases(tiling/platform/platform_ascendc.h utils/tiling/platform/platform_ascendc.h)
aivsim_header_aliases(log/log.h op_common/log/log.h log/error_code.h base/err_msg.h aclnn/opdev/op_log.h op_log.h)
aivsim_header_aliases(toolchain/slog.h slog.h base/alog_pub.h base/dlog_pub.h)
aivsim_header_aliases(error_util.h log/ops_log.h error/ops_error.h err/ops_err.h)
aivsim_header_aliases(op_common/op_kernel/math_util.h op_kernel/math_util.h)
aivsim_header_aliases(op_common/op_kernel/platform_util.h op_kernel/platform_util.h)
aivsim_header_aliases(op_host/tiling_base.h
  op_host/tiling_templates_registry.h op_host/math_tiling_templates_registry.h
  tiling_base/tiling_base.h tiling_base/tiling_util.h tiling_base/tiling_templates_registry.h)

aivsim_library_aliases(op_host/tiling_base.h tiling_util.h tiling_base_util.h tiling_base_class.h)
aivsim_library_aliases(op_common/op_host/util/math_util.h util/math_util.h)
aivsim_library_aliases(op_common/op_host/util/fp16.h util/fp16.h util/bfloat16.h)
aivsim_library_aliases(op_common/op_host/util/platform_util.h util/platform_util.h)
aivsim_library_aliases(op_common/op_host/util/shape_util.h util/shape_util.h util/const_util.h
  infershape_elewise_util.h infershape_broadcast_util.h infershape_reduce_util.h)
