aivsim_part(exec IN tool COLD USES command aclnn project driver host_runtime report source common models isa)
aivsim_embed(exec toolkit_files toolkit)
