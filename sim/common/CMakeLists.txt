aivsim_runtime_part(common)
