aivsim_runtime_part(report)
