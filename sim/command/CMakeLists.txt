aivsim_part(command IN tool COLD USES driver host_runtime common models isa)
