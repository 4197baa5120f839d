# The vendor's toolkit has a header for each high-level API, and one for its host helpers, in several folders.

# aivsim_api_aliases(FAMILY [BOTH NAME...] [KERNEL NAME...] [HOST NAME...])
function(aivsim_api_aliases family)
  cmake_parse_arguments(names "" "" "BOTH;KERNEL;HOST" ${ARGN})
  foreach(name IN LISTS names_BOTH names_KERNEL)
    aivsim_header_aliases(kernel_operator.h adv_api/${family}/${name}.h lib/${family}/${name}.h
      lib/${family}/kernel_operator_${name}_intf.h)
  endforeach()
  foreach(name IN LISTS names_BOTH names_HOST)
    set(header ${family}/${name}_tiling.h)
    aivsim_header_aliases(tiling/tiling_api.h tiling/${header} adv_api/${header} lib/${header})
  endforeach()
endfunction()

aivsim_api_aliases(activation BOTH geglu gelu logsoftmax reglu sigmoid silu softmax swiglu swish
  KERNEL simplesoftmax softmaxflash softmaxflashv2 softmaxflashv3 softmaxgrad)
aivsim_api_aliases(filter BOTH dropout)
aivsim_api_aliases(index BOTH arithprogression)
aivsim_api_aliases(math BOTH acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc exp floor
  fmod frac lgamma log power round sign sin sinh tan tanh trunc xor)
aivsim_api_aliases(normalization BOTH batchnorm deepnorm groupnorm layernorm normalize rmsnorm welfordfinalize
  KERNEL layernormgrad layernormgradbeta HOST layernorm_grad layernorm_grad_beta)
aivsim_api_aliases(pad BOTH broadcast pad KERNEL kernel_operator_pad_intf)
aivsim_api_aliases(quantization BOTH ascend_antiquant ascend_dequant ascend_quant)
aivsim_api_aliases(reduce BOTH mean reduce reduce_xor_sum sum)
aivsim_api_aliases(select BOTH selectwithbytesmask)
aivsim_api_aliases(sort BOTH topk KERNEL sort)
aivsim_api_aliases(transpose BOTH confusion_transpose transdata)

aivsim_header_aliases(kernel_operator.h adv_api/kernel_api.h lib/kernel_api.h
  adv_api/utils/init_global_memory.h lib/utils/init_global_memory.h)
aivsim_header_aliases(tiling/tiling_api.h adv_api/tiling_api.h lib/tiling_api.h tiling/broadcast/broadcast_tiling.h
  tiling/sort/sort_tiling_intf.h adv_api/sort/sort_tiling_intf.h lib/sort/sort_tiling_intf.h)
