aivsim_runtime_part(models)
