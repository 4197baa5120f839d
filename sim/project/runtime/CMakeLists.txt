aivsim_part(op_host IN runtime USES host_runtime isa)
